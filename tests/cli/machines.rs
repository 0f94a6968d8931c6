//! The closed box and the solo, through the command.

use serde_json::Value;

use crate::harness::Sandbox;
use crate::render::{assert_near, heard, midi, onsets, render};

const TUNE: &str = r#"(ending: Tune(tempo: 120, voices: ["E5 D C D E E E:2", "C3:2 G2 C3 G2"]))"#;

/// Runs a command line that has no spaces within its words, and gives what it said on both streams.
#[track_caller]
fn run(sandbox: &Sandbox, status: i32, line: &str) -> (String, String) {
    let outcome = sandbox.expect(status, &line.split(' ').collect::<Vec<_>>());
    (outcome.stdout, outcome.stderr)
}

fn json(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_str(&run(sandbox, 0, line).0).unwrap()
}

fn with_tune() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", TUNE);
    sandbox
}

#[test]
fn the_bundled_machines_are_lawful_and_their_boxes_strike_every_note() {
    let sandbox = Sandbox::new();
    for name in ["box", "crab-canon"] {
        let audit = json(&sandbox, &format!("check {name} --json --strict"));
        assert!(audit["missed_goals"] == 0 && audit["collisions"] != 0, "{name}: {audit}");
        assert_eq!(audit["return_error"].is_number(), name == "crab-canon");
    }
    for (name, marbles) in [("solo", 1), ("duet", 2)] {
        let audit = json(&sandbox, &format!("check {name} --json"));
        assert!(audit["missed_goals"] == 0 && audit["marbles"] == marbles, "{name}: {audit}");
    }
}

#[test]
fn a_saved_machine_names_the_wall_of_each_target_and_fails_if_its_song_is_changed() {
    let sandbox = with_tune();
    for machine in ["box", "solo"] {
        let mut take = json(&sandbox, &format!("solve tune.ron --machine {machine} -o -"));
        assert_eq!(take["targets"][3]["wall"], 3);
        sandbox.write("take.json", take.to_string());
        run(&sandbox, 0, "check take.json");
        take["score"]["notes"][0]["pitch"] = 49.into();
        sandbox.write("take.json", take.to_string());
        run(&sandbox, 1, "check take.json");
    }
}

#[test]
fn backing_an_octave_under_a_solo_is_not_taken_for_its_tune() {
    let sandbox = Sandbox::new();
    sandbox.write("octaves.mid", midi(&[(0, 0, 48), (0, 0, 60), (500, 0, 50), (500, 0, 62)]));
    let audit = json(&sandbox, "check octaves.mid --machine solo --json");
    assert!(audit["goals"] == 2 && audit["unstruck_notes"] == 2, "{audit}");
}

#[test]
fn a_machine_is_the_same_at_any_thread_count() {
    let sandbox = with_tune();
    for machine in ["box", "solo"] {
        let [one, three] = ["1", "3"].map(|threads| {
            let mut command =
                sandbox.command(&["solve", "tune.ron", "--machine", machine, "-o", "-"]);
            command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
        });
        assert!(!one.is_empty() && one == three, "{machine}");
    }
}

#[test]
fn a_box_with_too_few_marbles_says_what_is_backing() {
    let (_, said) = run(&with_tune(), 0, "solve tune.ron --machine box --marbles 1 -o take.json");
    assert!(said.contains("of 11 notes are played as backing"), "{said}");
}

#[test]
fn every_strike_is_heard_and_a_box_that_turns_round_is_heard_backwards() {
    let sandbox = Sandbox::new();
    sandbox.write("song.mid", midi(&[(0, 0, 60), (2000, 0, 64), (5000, 0, 67)]));
    for (flags, gaps) in [
        ("--machine solo", &[2.0, 3.0][..]),
        ("--machine box", &[2.0, 3.0]),
        // The last note and its image are 0.2 s apart, and so are counted as one sound.
        ("--machine box --turn-round", &[2.0, 3.0, 3.2, 2.0]),
    ] {
        run(&sandbox, 0, &format!("solve song.mid {flags} -o take.json"));
        render(&sandbox, 0, "--sounds keys --instrument marimba -o out.wav");
        let onsets = onsets(&heard(&sandbox, "out.wav"));
        assert_near(&Vec::from_iter(onsets.windows(2).map(|two| two[1] - two[0])), gaps, 0.003);
    }
}

#[test]
fn the_marble_of_a_solo_is_always_in_the_frame() {
    let sandbox = with_tune();
    run(&sandbox, 0, "solve tune.ron --machine solo --size 270x480 -o take.json");
    for at in [0.0, 1.1, 2.3, 3.4] {
        render(&sandbox, 0, &format!("--layers marbles --at {at} -o frame.png"));
        let frame = image::open(sandbox.path("frame.png")).unwrap().into_rgba8();
        let ground = *frame.get_pixel(0, 0);
        let area = frame.pixels().filter(|&&pixel| pixel != ground).count();
        // A disc a twentieth of the frame's width across covers 143 pixels.
        assert!(area >= 130, "{area} at {at}");
    }
}

#[test]
fn what_cannot_apply_is_refused_with_the_reason() {
    let sandbox = with_tune();
    for (line, says) in [
        ("valley --machine box", "this is not a song"),
        ("tune.ron --marbles 3", "each note has its own marble"),
        ("tune.ron --machine box --spouts 2", "its own few marbles, board and laws"),
        ("tune.ron --machine solo --turn-round", "only a box loses no energy"),
        ("tune.ron --machine solo --nudge 0.001", "a solo has only bars"),
        ("tune.ron --machine solo --marbles 4", "at most 3 marbles"),
        ("tune.ron --machine solo --marbles 3", "there are not 3 voices"),
    ] {
        let (_, said) = run(&sandbox, 2, &format!("check {line}"));
        assert!(said.contains(says), "{line}: {said}");
    }
}
