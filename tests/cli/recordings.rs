//! Recordings in every format, heard by the network, and the fetching of that network.
//!
//! `.ci/fetch-network FOLDER` gets the network, and `RETROGRADE_MODELS` must name that folder.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::{env, fs, thread};

use crate::harness::Sandbox;
use crate::render::{assert_near, heard, midi, onsets, render, solved, write_beep};
use crate::video::tool;

/// A tune over a bass: milliseconds, channel and pitch.
const SONG: [(u32, u8, u8); 10] = [
    (0, 0, 72),
    (0, 1, 50),
    (400, 0, 74),
    (800, 0, 76),
    (1200, 0, 77),
    (1200, 1, 48),
    (1600, 0, 79),
    (2000, 0, 76),
    (2400, 0, 72),
    (2400, 1, 55),
];

fn network() -> Vec<u8> {
    let folder = PathBuf::from(env::var_os("RETROGRADE_MODELS").expect("RETROGRADE_MODELS"));
    fs::read(folder.join("nmp.onnx")).unwrap()
}

/// A folder with [`SONG`] on the piano as `song.wav`, and the second of its first note there.
fn recorded() -> (Sandbox, f64) {
    let (sandbox, _) = solved(&SONG);
    // A clip's first note comes at the same time whatever the marbles do.
    render(&sandbox, 0, "--sounds keys --clip 0-5 -o song.wav");
    let first = onsets(&heard(&sandbox, "song.wav"))[0];
    (sandbox, first)
}

/// The time and the pitch of each note that `notes` prints.
fn notes(sandbox: &Sandbox, args: &[&str]) -> Vec<(f64, u8)> {
    let csv = sandbox.expect(0, &[&["notes"], args].concat()).stdout;
    let row = |line: &str| {
        let mut cells = line.split(',');
        Some((cells.next()?.parse().ok()?, cells.next()?.parse().ok()?))
    };
    csv.lines().filter_map(row).collect()
}

#[test]
#[ignore = "needs ffmpeg and the network"]
fn the_notes_of_a_recording_are_heard_and_can_be_corrected_as_midi() {
    let (sandbox, first) = recorded();
    fs::create_dir(sandbox.path("models")).unwrap();
    sandbox.write("models/nmp.onnx", network());
    tool(&sandbox, "ffmpeg -i song.wav song.mp3");
    let all = notes(&sandbox, &["song.mp3"]);
    for (time, _, pitch) in SONG {
        let is_it = |note: &(f64, u8)| {
            note.1 == pitch && (note.0 - first - f64::from(time) / 1e3).abs() < 0.02
        };
        assert!(all.iter().any(is_it), "{pitch} at {time} ms is not in {all:?}");
    }
    // The network can take a strong second harmonic for a note, so a note may be doubled above.
    let is_played = |&(heard, key): &(f64, u8)| {
        SONG.iter().any(|&(time, _, pitch)| {
            [pitch, pitch + 12].contains(&key)
                && (heard - first - f64::from(time) / 1e3).abs() < 0.02
        })
    };
    assert!(all.iter().all(is_played) && all.len() < SONG.len() * 3 / 2, "{all:?}");
    let tune = notes(&sandbox, &["song.mp3", "--hear", "tune"]);
    assert_eq!(Vec::from_iter(tune.iter().map(|note| note.1 % 12)), [0, 2, 4, 5, 7, 4, 0]);

    sandbox.expect(0, &["notes", "song.mp3", "-o", "heard.mid"]);
    assert_eq!(notes(&sandbox, &["heard.mid"]).len(), all.len());
    let takes = ["1", "3"].map(|threads| {
        sandbox.expect(0, &["solve", "song.mp3", "--threads", threads, "-o", "-"]).stdout
    });
    assert_eq!(takes[0], takes[1]);
    sandbox.expect(0, &["check", "heard.mid", "--soundtrack", "song.mp3"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_format_is_decoded_in_step_from_its_start_and_from_its_middle() {
    let (sandbox, _) = solved(&[(0, 0, 60), (3000, 0, 62)]);
    write_beep(&sandbox, "beep.wav");
    let mut beep = None;
    for (name, options) in [
        ("a.wav", "-ac 6 -c:a pcm_f32le"),
        ("a.mp3", ""),
        ("a.flac", "-ar 96000"),
        ("a.ogg", ""),
        ("a.M4A", ""),
        ("b.m4a", "-c:a alac"),
        ("a.aiff", ""),
        ("a.opus", ""),
        ("a.mp4", "-f lavfi -i color=size=16x16:duration=3 -map 1 -map 0"),
    ] {
        tool(&sandbox, &format!("ffmpeg -i beep.wav {options} {name}"));
        let found = notes(&sandbox, &[name]);
        assert!((found[0].0 - 2.0).abs() < 0.015, "{name}: {found:?}");
        render(&sandbox, 0, &format!("--soundtrack {name} --sounds keys -o all.wav"));
        let whole = onsets(&heard(&sandbox, "all.wav"));
        let beep = *beep.get_or_insert(whole[0]);
        assert_near(&whole, &[beep], 0.003);
        let from = beep - 0.25;
        render(
            &sandbox,
            0,
            &format!("--soundtrack {name} --sounds keys --from {from} -o part.wav"),
        );
        assert_near(&onsets(&heard(&sandbox, "part.wav")), &[0.25], 0.003);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_playlist_is_no_recording_and_what_it_lists_is_not_read() {
    let sandbox = Sandbox::new();
    sandbox.write("song.mid", midi(&SONG));
    write_beep(&sandbox, "beep.wav");
    sandbox.write("list.mp3", "ffconcat version 1.0\nfile beep.wav\n");
    for args in [&["notes", "list.mp3"][..], &["check", "song.mid", "--soundtrack", "list.mp3"]] {
        assert!(sandbox.expect(2, args).stderr.contains("list.mp3: it holds no sound"));
    }
}

/// Serves each of these bodies once, on this machine, and returns the address.
fn serve(bodies: Vec<Vec<u8>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/nmp.onnx", listener.local_addr().unwrap());
    thread::spawn(move || {
        for body in bodies {
            let (mut client, _) = listener.accept().unwrap();
            BufReader::new(&client).lines().map(Result::unwrap).find(String::is_empty);
            write!(client, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
            client.write_all(&body).unwrap();
        }
    });
    address
}

#[test]
#[ignore = "needs curl and the network"]
fn the_network_is_fetched_once_and_only_if_its_hash_is_right() {
    let (sandbox, _) = recorded();
    let address = serve(vec![b"<html>".to_vec(), network()]);
    let said = |folder: &str| {
        let mut command = sandbox.command(&["notes", "song.wav"]);
        command
            .envs(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"].map(|it| (it, sandbox.path("home"))));
        command.envs([
            ("RETROGRADE_MODELS", folder),
            ("RETROGRADE_MODEL_URL", &address),
            ("no_proxy", "*"),
        ]);
        let output = command.output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let named = said("empty");
    assert!(named.contains("their keys are a guess") && !named.contains("fetching"), "{named}");
    assert!(said("").contains("could not be fetched (it is not the Basic Pitch network"));
    assert!(!sandbox.path("home").exists());
    let fetched = said("");
    assert!(fetched.starts_with("fetching Spotify's Basic Pitch") && !fetched.contains("warning"));
    assert_eq!(said(""), "");
}
