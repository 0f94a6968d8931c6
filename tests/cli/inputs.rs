//! `notes`, `tracks` and `new`, and what `solve` does with bad input.

use std::process::Stdio;

use crate::harness::Sandbox;

/// A MIDI file of one track, "Piano", in which C4, E4, G4 and C5 repeat half a second apart.
pub fn song(notes: usize) -> Vec<u8> {
    let note = |&pitch: &u8| [0, 0x90, pitch, 80, 96, 0x80, pitch, 0];
    let mut track = b"\0\xFF\x03\x05Piano".to_vec();
    track.extend([60, 64, 67, 72].iter().cycle().take(notes).flat_map(note));
    track.extend([0, 0xFF, 0x2F, 0]);
    [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk", &(track.len() as u32).to_be_bytes()[..], &track]
        .concat()
}

#[test]
fn notes_prints_csv_and_keeps_its_warnings_apart() {
    let (sandbox, whole) = (Sandbox::new(), song(2));
    sandbox.write("cut.mid", &whole[..whole.len() - 4]);
    let outcome = sandbox.expect(0, &["notes", "cut.mid"]);
    let rows = "time,pitch,velocity,track,channel\n0.000000,60,80,0,1\n0.500000,64,80,0,1\n";
    assert_eq!(outcome.stdout, rows);
    assert!(outcome.stderr.contains("warning: cut.mid: a track has no end marker"), "{outcome:?}");
}

#[test]
fn notes_ends_quietly_when_its_reader_goes_away() {
    let sandbox = Sandbox::new();
    sandbox.write("long.mid", song(50_000));
    let mut command = sandbox.command(&["notes", "long.mid"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn tracks_lists_names_and_note_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("song.mid", song(7));
    let table = concat!(
        "track   notes  channels  instrument   range  tune    name\n",
        "    0       7  1         Grand piano  C4-C5  likely  Piano\n"
    );
    assert_eq!(sandbox.expect(0, &["tracks", "song.mid"]).stdout, table);
}

#[test]
fn new_writes_a_scenario_that_runs_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &["new", "mine.ron"]);
    sandbox.expect(0, &["check", "mine.ron", "--strict"]);
    sandbox.write("mine.ron", "my work");
    assert!(sandbox.expect(2, &["new", "mine.ron"]).stderr.contains("mine.ron: this file exists"));
    assert_eq!(sandbox.read("mine.ron"), b"my work");

    assert!(sandbox.expect(2, &["new", "b.ron", "--from", "vally"]).stderr.contains("`valley`"));
    sandbox.expect(2, &["new", "nowhere/c.ron"]);
    sandbox.expect(2, &["new", "song.mid"]);
    assert_eq!(sandbox.names(), ["mine.ron"]);
}

#[test]
fn new_brings_a_scenarios_picture_along_but_spares_one_of_the_same_name() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &["new", "a.ron", "--from", "picture"]);
    sandbox.expect(0, &["new", "b.ron", "--from", "picture"]);
    sandbox.expect(0, &["solve", "b.ron", "--marbles", "20", "-o", "b.json"]);
    sandbox.write("mountains.png", "my photo");
    sandbox.expect(2, &["new", "c.ron", "--from", "picture"]);
    assert_eq!(sandbox.names(), ["a.ron", "b.json", "b.ron", "mountains.png"]);
    assert_eq!(sandbox.read("mountains.png"), b"my photo");
}

#[test]
fn bad_input_of_every_kind_exits_2_names_the_file_and_spares_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.json", "earlier work");
    let cases: [(_, &[u8], _); 6] = [
        ("a.ron", b"(ending: Tune(", "a.ron:1:14: this `(` is never closed"),
        ("a.mid", b"<html>", "a.mid: this is a web page"),
        ("b.mid", &song(0), "b.mid: it has no notes"),
        ("a.png", b"text", "a.png: this is not a PNG, JPEG"),
        ("a.json", b"{\"format\": 7}", "a.json: this take is in format 7"),
        ("a.mp3", b"ID3", "a.mp3: it is cut off before its sound begins"),
    ];
    for (name, content, words) in cases {
        sandbox.write(name, content);
        let outcome = sandbox.expect(2, &["solve", name, "-o", "kept.json"]);
        assert!(outcome.stderr.contains(words), "{outcome:?}");
    }
    for flag in ["--size=0x0", "--marbles=0", "--tracks=9"] {
        sandbox.expect(2, &["solve", "starter", flag, "-o", "kept.json"]);
    }
    assert_eq!(sandbox.read("kept.json"), b"earlier work");
}

#[test]
fn a_drawing_that_seals_keys_off_is_refused_with_a_picture_that_marks_them() {
    let sandbox = Sandbox::new();
    let roof = r#"<path id="solid" d="M0 10L50 50H0Z" fill="teal"/>"#;
    sandbox.write(
        "roof.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">{roof}</svg>"#),
    );
    sandbox.write("tune.ron", r#"(ending: Tune(voices: ["C2 C6"]), board: (file: "roof.svg"))"#);
    let refusal = sandbox.expect(1, &["solve", "tune.ron", "-o", "take.json"]).stderr;
    let (cause, path) = refusal.split_once("This picture shows it: ").expect(&refusal);
    assert!(cause.contains("no marble can reach the key C2"), "{cause}");
    let picture = image::open(path.trim()).unwrap().into_rgb8();
    std::fs::remove_file(path.trim()).unwrap();
    let count = |colour: [u8; 3], columns: std::ops::Range<u32>| {
        picture
            .enumerate_pixels()
            .filter(|(x, _, it)| it.0 == colour && columns.contains(x))
            .count()
    };
    let (left, right) = (0..picture.width() / 2, picture.width() / 2..picture.width());
    assert!(count([0, 128, 128], left.clone()) > 10_000);
    assert!(count([255, 77, 77], left) > 300 && count([255, 77, 77], right) == 0);
    assert_eq!(sandbox.names(), ["roof.svg", "tune.ron"]);
}
