//! `render` to PNG and WAV, which need no other program.

use std::f64::consts::TAU;

use crate::harness::Sandbox;

pub const RATE: usize = 48_000;
const FONT: &str = "/usr/share/sounds/sf2/TimGM6mb.sf2";

/// A MIDI file of `(milliseconds, channel from 0, pitch)` notes, each 100 ms long.
pub fn midi(notes: &[(u32, u8, u8)]) -> Vec<u8> {
    let both = |&(time, channel, pitch): &(u32, u8, u8)| {
        [(time, [0x90 | channel, pitch, 100]), (time + 100, [0x80 | channel, pitch, 0])]
    };
    let mut events: Vec<_> = notes.iter().flat_map(both).collect();
    events.sort();
    let (mut track, mut now) = (Vec::new(), 0);
    for (time, message) in events {
        let wait = time - std::mem::replace(&mut now, time);
        track.extend([0x80 | (wait >> 14) as u8, 0x80 | (wait >> 7) as u8, wait as u8 & 0x7F]);
        track.extend(message);
    }
    track.extend(b"\0\xFF\x2F\0");
    [b"MThd\0\0\0\x06\0\0\0\x01\x01\xF4MTrk", &(track.len() as u32).to_be_bytes()[..], &track]
        .concat()
}

/// A folder in which `take.json` plays these notes, and the take's lead-in.
pub fn solved(notes: &[(u32, u8, u8)]) -> (Sandbox, f64) {
    let sandbox = Sandbox::new();
    sandbox.write("song.mid", midi(notes));
    sandbox.expect(0, &["solve", "song.mid", "--size", "160x90", "-o", "take.json"]);
    let take: serde_json::Value = serde_json::from_slice(&sandbox.read("take.json")).unwrap();
    (sandbox, take["lead_in"].as_f64().unwrap())
}

/// Renders `take.json` with flags that hold no spaces, and returns what was said on stderr.
#[track_caller]
pub fn render(sandbox: &Sandbox, status: i32, flags: &str) -> String {
    let args: Vec<_> =
        ["render", "take.json"].into_iter().chain(flags.split_whitespace()).collect();
    sandbox.expect(status, &args).stderr
}

/// The left channel of a WAV file that `render` wrote.
pub fn heard(sandbox: &Sandbox, name: &str) -> Vec<f32> {
    let reader = hound::WavReader::open(sandbox.path(name)).unwrap();
    let spec = reader.spec();
    assert_eq!((spec.channels, spec.bits_per_sample, spec.sample_rate as usize), (2, 16, RATE));
    reader
        .into_samples::<i16>()
        .step_by(2)
        .map(|sample| f32::from(sample.unwrap()) / 32_768.0)
        .collect()
}

/// The seconds at which sounds begin, after half a second of quiet.
pub fn onsets(sound: &[f32]) -> Vec<f64> {
    let loud: Vec<usize> = (0..sound.len()).filter(|&n| sound[n].abs() > 0.03).collect();
    loud.chunk_by(|a, b| b - a < RATE / 2).map(|run| run[0] as f64 / RATE as f64).collect()
}

#[track_caller]
pub fn assert_near(got: &[f64], wanted: &[f64], within: f64) {
    let near = got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= within);
    assert!(near && got.len() == wanted.len(), "{got:?} is not {wanted:?}");
}

/// Writes a mono recording at 44.1 kHz: three seconds, silent but for a beep from 2 s to 2.1 s.
pub fn write_beep(sandbox: &Sandbox, name: &str) {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 44_100, bits_per_sample: 16, sample_format };
    let mut file = hound::WavWriter::create(sandbox.path(name), spec).unwrap();
    for time in (0..3 * 44_100).map(|n| f64::from(n) / 44_100.0) {
        let amplitude = if (2.0..2.1).contains(&time) { 16_000.0 } else { 0.0 };
        file.write_sample((amplitude * (TAU * 1_000.0 * time).sin()) as i16).unwrap();
    }
    file.finalize().unwrap();
}

pub const TWO_NOTES: [(u32, u8, u8); 2] = [(500, 0, 60), (2_500, 0, 72)];

#[test]
fn a_wav_strikes_on_the_takes_times_and_a_range_is_cut_from_it() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    render(&sandbox, 0, "--sounds keys -o whole.WAV");
    assert_near(&onsets(&heard(&sandbox, "whole.WAV")), &[lead_in + 0.5, lead_in + 2.5], 0.001);

    render(
        &sandbox,
        0,
        &format!("--sounds keys --from {} --to {} -o part.wav", lead_in + 2.0, lead_in + 3.0),
    );
    let part = heard(&sandbox, "part.wav");
    assert_eq!(part.len(), RATE);
    assert_near(&onsets(&part), &[0.5], 0.001);
}

#[test]
fn a_long_opening_rest_is_kept_and_pointed_out() {
    let (sandbox, lead_in) = solved(&[(20_000, 0, 60)]);
    assert!(render(&sandbox, 0, "--sounds keys -o late.wav").contains("skips the wait"));
    assert_near(&onsets(&heard(&sandbox, "late.wav")), &[lead_in + 20.0], 0.001);
}

#[test]
fn the_stems_add_up_to_the_mix_and_the_collisions_sit_under_the_music() {
    let (sandbox, _) =
        solved(&(0..24).map(|k| (150 * k, 0, 60 + (k * 5 % 12) as u8)).collect::<Vec<_>>());
    let [mix, keys, pegs, marbles, floor] =
        ["keys,pegs,marbles,floor", "keys", "pegs", "marbles", "floor"].map(|stems| {
            render(&sandbox, 0, &format!("--sounds {stems} -o stem.wav"));
            heard(&sandbox, "stem.wav")
        });
    let energy = |sound: &[f32]| sound.iter().map(|sample| sample * sample).sum::<f32>();
    for stem in [&pegs, &marbles, &floor] {
        assert!((1e-5..0.03).contains(&(energy(stem) / energy(&keys))));
    }
    let rest: Vec<_> =
        (0..mix.len()).map(|n| mix[n] - keys[n] - pegs[n] - marbles[n] - floor[n]).collect();
    assert!(energy(&rest) < energy(&pegs) / 10.0);
}

#[test]
fn a_still_and_a_sequence_show_the_same_instant_at_any_thread_count() {
    let (sandbox, _) = solved(&TWO_NOTES);
    render(&sandbox, 0, "--from 2 --to 0:02.3 --fps 10 --threads 3 -o f%02d.png");
    render(&sandbox, 0, "--at 2.2 --threads 1 -o still.png");
    assert_eq!(
        sandbox.names(),
        ["f00.png", "f01.png", "f02.png", "song.mid", "still.png", "take.json"]
    );
    let picture = |name| image::open(sandbox.path(name)).unwrap().into_rgba8();
    assert_eq!(picture("still.png").dimensions(), (160, 90));
    assert!(picture("still.png") == picture("f02.png") && picture("f00.png") != picture("f02.png"));

    render(&sandbox, 0, "--transparent --size 33x47 -o clear.png");
    let clear = picture("clear.png");
    assert_eq!((clear.dimensions(), clear[(0, 0)][3]), ((33, 47), 0));
    assert_eq!(picture("still.png")[(0, 0)][3], 255);
}

#[test]
fn flags_change_the_look_of_a_saved_take() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    let [plain, green, hands, titled] = ["", "--theme green", "--colour-by hand", "--title Hi"]
        .map(|flag| {
            render(&sandbox, 0, &format!("{flag} --at {} -o still.png", lead_in + 0.55));
            image::open(sandbox.path("still.png")).unwrap().into_rgb8()
        });
    let [red, corner, blue] = green[(0, 0)].0;
    assert!(corner > 150 && red < 80 && blue < 80);
    assert!(hands != plain && titled != plain);
}

#[test]
#[cfg(unix)]
fn an_output_that_is_a_link_stays_a_link() {
    let (sandbox, _) = solved(&[(0, 0, 60)]);
    sandbox.write("real.png", "earlier");
    std::os::unix::fs::symlink("real.png", sandbox.path("link.png")).unwrap();
    render(&sandbox, 0, "-o link.png");
    assert!(
        sandbox.path("link.png").is_symlink() && sandbox.read("real.png").starts_with(b"\x89PNG")
    );
}

#[test]
fn without_ffmpeg_video_says_how_to_get_it_and_png_and_wav_still_work() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    write_beep(&sandbox, "beep.wav");
    let run = |flags: &str| {
        let mut command = sandbox.command(&["render", "take.json"]);
        command.args(flags.split(' ')).env("PATH", sandbox.path("")).output().unwrap()
    };
    let video = run("-o song.mp4");
    assert_eq!(video.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&video.stderr).contains("apt install ffmpeg"));
    assert!(run("-o song.png").status.success());
    assert!(run("--soundtrack beep.wav --sounds keys -o song.wav").status.success());
    assert_near(&onsets(&heard(&sandbox, "song.wav")), &[lead_in + 2.0], 0.001);
}

#[test]
fn a_senseless_request_is_refused_with_its_cure_and_nothing_is_lost() {
    let (sandbox, _) = solved(&TWO_NOTES);
    write_beep(&sandbox, "beep.wav");
    sandbox.write("kept.wav", "earlier work");
    std::fs::create_dir(sandbox.path("folder.png")).unwrap();
    let (names, beep) = (sandbox.names(), sandbox.read("beep.wav"));
    for (flags, says) in [
        ("-o song.avi", ".mp4, .webm"),
        ("-o nowhere/song.png", "create it first"),
        ("-o folder.png", "directory"),
        ("--transparent -o song.mp4", ".webm"),
        ("--at 2 -o kept.wav", ".png"),
        ("--at 9999 -o song.png", "2:46:39 is outside the video, which runs from 0:00 to"),
        ("--to 0 -o kept.wav", "nothing lies from 0:00 to 0:00"),
        ("--from 3 --to 2 -o kept.wav", "after the start"),
        ("--from nan -o kept.wav", "such as 90.5"),
        ("--fps 0 -o song.png", "0.1 to 1000"),
        ("--fps 0/0 -o song.png", "a plain number"),
        ("--size 9000x90 -o song.png", "8192"),
        ("--sounds drums -o kept.wav", "pegs"),
        ("--soundtrack beep.wav -o song.gif", "song.gif has no sound"),
        ("--soundfont song.mid -o kept.wav", "song.mid is not a usable soundfont"),
        ("--soundfont gone.sf2 -o kept.wav", "gone.sf2"),
        ("--soundtrack gone.mp3 -o kept.wav", "gone.mp3"),
        ("--soundtrack beep.wav -o ./beep.wav", "is an input"),
    ] {
        let said = render(&sandbox, 2, flags);
        assert!(said.contains(says), "{flags}: {said}");
    }
    assert_eq!((sandbox.names(), sandbox.read("beep.wav")), (names, beep));
    assert_eq!(sandbox.read("kept.wav"), b"earlier work");
}

#[test]
#[ignore = "needs the timgm6mb-soundfont package"]
fn a_soundfont_plays_the_drums_that_get_no_marble() {
    let (sandbox, lead_in) = solved(&[(500, 0, 60), (3_000, 9, 38), (8_000, 9, 38)]);
    // A take holds the backing only if it is solved with a soundfont.
    sandbox.expect(
        0,
        &["solve", "song.mid", "--size", "160x90", "--soundfont", FONT, "-o", "take.json"],
    );
    render(&sandbox, 0, "--sounds keys -o band.wav");
    let wanted = [0.5, 3.0, 8.0].map(|time| lead_in + time);
    assert_near(&onsets(&heard(&sandbox, "band.wav")), &wanted, 0.01);
}

#[test]
#[ignore = "needs the timgm6mb-soundfont package"]
fn a_damaged_soundfont_is_refused() {
    let (sandbox, _) = solved(&TWO_NOTES);
    let font = std::fs::read(FONT).unwrap();
    sandbox.write("font.sf2", &font[..font.len() / 2]);
    assert!(render(&sandbox, 2, "--soundfont font.sf2 -o band.wav").contains("cut short"));
    // The place of the second record's index in each table.
    for (table, index) in [(b"phdr", 62), (b"pbag", 4), (b"inst", 42), (b"ibag", 4)] {
        let mut font = font.clone();
        let at = font.windows(4).rposition(|name| name == table).unwrap() + 8 + index;
        font[at..at + 2].fill(0xFF);
        sandbox.write("font.sf2", font);
        assert!(render(&sandbox, 2, "--soundfont font.sf2 -o band.wav").contains("damaged"));
    }
}
