//! Flags as people type them.

use serde_json::Value;

use crate::harness::Sandbox;

#[test]
fn tracks_are_named_one_by_one_or_in_ranges() {
    let sandbox = Sandbox::new();
    sandbox.write("trio.ron", r#"(ending: Tune(voices: ["C4", "E4", "G4"]))"#);
    let pitches = |flags: &[&str]| {
        let said = sandbox.expect(0, &[&["solve", "trio.ron", "-o", "-"], flags].concat()).stdout;
        let take: Value = serde_json::from_str(&said).unwrap();
        let marbles = take["marbles"].as_array().unwrap().iter();
        let target = |marble: &Value| &take["targets"][marble["target"].as_u64().unwrap() as usize];
        let mut pitches: Vec<_> = marbles.map(|it| target(it)["pitch"].as_u64().unwrap()).collect();
        pitches.sort();
        pitches
    };
    assert_eq!(pitches(&["--tracks", "1 - 2"]), [64, 67]);
    assert_eq!(pitches(&["--tracks", "0, 1"]), [60, 64]);
    assert_eq!(pitches(&["--tracks", "0", "--tracks", "2", "--method", "Splice"]), [60, 67]);
    assert!(sandbox.expect(2, &["check", "trio.ron", "--tracks", "2-1"]).stderr.contains("rising"));
}

#[test]
fn a_thousands_separator_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    for (line, says) in [
        ("check picture --marbles 1,000", "no thousands separator: 1000"),
        ("check starter --seed 1.000.000", "no thousands separator: 1000000"),
        ("blocks --digits 2,500", "no thousands separator: 2500"),
        ("check picture --marbles 1.5", "a whole number"),
    ] {
        let said = sandbox.expect(2, &line.split(' ').collect::<Vec<_>>()).stderr;
        assert!(said.contains(says), "{line}: {said}");
    }
}

#[test]
fn a_file_needs_no_subcommand_and_a_frame_may_go_by_its_usual_name() {
    let sandbox = Sandbox::new();
    sandbox.write("note.ron", r#"(ending: Tune(voices: ["C4"]))"#);
    sandbox.expect(0, &["note.ron", "--size", "720P", "-o", "still.png"]);
    assert_eq!(image::image_dimensions(sandbox.path("still.png")).unwrap(), (1280, 720));
    assert!(sandbox.expect(0, &["note.ron", "--help"]).stdout.contains("play it in a window"));

    sandbox.write("list", "a file with a subcommand's name");
    assert!(sandbox.expect(0, &["list"]).stdout.contains("starter"));
}
