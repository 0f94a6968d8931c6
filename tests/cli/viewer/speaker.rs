//! What the window really plays, recorded from a private PulseAudio server.

use std::f64::consts::TAU;
use std::ops::Range;
use std::process::{Command, Stdio};

use super::desktop::{Desktop, Running, SOUND_SERVER, eventually};
use crate::harness::Sandbox;
use crate::render::{RATE, solved};

/// The song rises a semitone every `BEAT` seconds, so the pitch that is heard tells the time.
const PITCHES: Range<u8> = 66..108;
const BEAT: f64 = 0.5;

/// Points a command at the folder's own sound server.
fn private<'a>(command: &'a mut Command, sandbox: &Sandbox) -> &'a mut Command {
    command.env("PULSE_SERVER", format!("unix:{}", sandbox.path(SOUND_SERVER).display()));
    command.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, sandbox.path(""))))
}

/// Starts a sound server, and a recorder of all that it plays.
fn record(sandbox: &Sandbox) -> [Running; 2] {
    let socket = format!("socket={} auth-anonymous=1", sandbox.path(SOUND_SERVER).display());
    let mut server = Command::new("pulseaudio");
    server.args("-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm".split(' '));
    server.args(["-L", "module-null-sink sink_name=ear rate=48000 norewinds=1"]);
    server.args(["-L", &format!("module-native-protocol-unix {socket}")]).stderr(Stdio::null());
    let server = Running(private(&mut server, sandbox).spawn().unwrap());
    eventually("the sound server", || sandbox.path(SOUND_SERVER).exists().then_some(()));
    let mut recorder = Command::new("parec");
    recorder.args(
        "-d ear.monitor --format=float32le --rate=48000 --channels=1 --latency-msec=20".split(' '),
    );
    recorder.stdout(std::fs::File::create(sandbox.path("tape")).unwrap()).stderr(Stdio::null());
    [server, Running(private(&mut recorder, sandbox).spawn().unwrap())]
}

/// Each tenth of a second of the recording.
fn tenths(sandbox: &Sandbox) -> Vec<Vec<f64>> {
    let sample = |bytes: &[u8; 4]| f64::from(f32::from_le_bytes(*bytes));
    let tape = sandbox.read("tape");
    tape.as_chunks()
        .0
        .chunks_exact(RATE / 10)
        .map(|tenth| tenth.iter().map(sample).collect())
        .collect()
}

/// The song time of the note that fills a stretch of sound, if one does.
fn note_in(sound: &[f64]) -> Option<f64> {
    let energy: f64 = sound.iter().map(|sample| sample * sample).sum();
    let holds_most = |pitch: &u8| {
        let twice_cos =
            2.0 * (TAU * 440.0 * ((f64::from(*pitch) - 69.0) / 12.0).exp2() / RATE as f64).cos();
        // Goertzel's recurrence gives the power at one frequency.
        let (a, b) =
            sound.iter().fold((0.0, 0.0), |(a, b), sample| (sample + twice_cos * a - b, a));
        2.0 * (a * a + b * b - twice_cos * a * b) / sound.len() as f64 > 0.4 * energy
    };
    let pitch = PITCHES.clone().filter(|_| energy > 0.1).find(holds_most)?;
    Some(BEAT * f64::from(pitch - PITCHES.start))
}

/// The song times of the notes recorded from the tenth `since` on.
fn notes_since(sandbox: &Sandbox, since: usize) -> Vec<f64> {
    let mut notes: Vec<_> =
        tenths(sandbox)[since..].iter().filter_map(|tenth| note_in(tenth)).collect();
    notes.dedup();
    notes
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn the_sound_keeps_up_with_the_picture_through_pause_seek_reverse_and_a_dead_server() {
    let song: Vec<_> = (0..)
        .step_by((BEAT * 1000.0) as usize)
        .zip(PITCHES)
        .map(|(time, pitch)| (time, 0, pitch))
        .collect();
    let (sandbox, lead_in) = solved(&song);
    let sound = record(&sandbox);
    let start = (lead_in - 0.3).to_string();
    // A piano's overtones and long decay would be heard as other notes.
    let args = ["play", "take.json", "--paused", "--at", &start, "--instrument", "marimba"];
    let desktop = Desktop::open(&sandbox, &args);
    let shown_after = |keys| desktop.after(keys).0 - lead_in;
    // Plays three notes or more, pauses, and returns them once all is silent.
    let heard_after = |keys| {
        let since = tenths(&sandbox).len();
        desktop.xdotool(keys);
        eventually("three notes", || (notes_since(&sandbox, since).len() >= 3).then_some(()));
        desktop.xdotool("key space");
        let is_silent = |tenth: &Vec<f64>| tenth.iter().all(|sample| *sample == 0.0);
        eventually("silence", || {
            tenths(&sandbox).iter().rev().take(8).all(is_silent).then_some(())
        });
        notes_since(&sandbox, since)
    };

    for (seek, play, way) in [
        ("", "key space", 1.0),
        ("", "key space", 1.0),
        ("key Right", "key space", 1.0),
        ("", "key r", -1.0),
    ] {
        let (from, notes, to) = (shown_after(seek), heard_after(play), shown_after(""));
        let story = format!("{from} s to {to} s was shown, and {notes:?} heard");
        assert!(notes.windows(2).all(|pair| way * (pair[1] - pair[0]) > 0.0), "{story}");
        assert!((notes[0] - from).abs() < 2.0 * BEAT, "{story}");
        assert!((-BEAT..2.0 * BEAT).contains(&(way * (to - notes[notes.len() - 1]))), "{story}");
    }

    desktop.xdotool("key space");
    drop(sound);
    let died = shown_after("");
    eventually("the picture to go on", || (shown_after("") < died - 1.0).then_some(()));
    desktop.quit();
}
