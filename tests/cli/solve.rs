//! `solve`, `check` and `completions`.

use serde_json::Value;

use crate::harness::Sandbox;

const WORD: [&str; 2] = ["--text", "HI"];

fn solve(sandbox: &Sandbox, flags: &[&str]) -> Vec<u8> {
    sandbox.expect(0, &[&["solve", "-o", "take.json"], &WORD[..], flags].concat());
    sandbox.read("take.json")
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_another_seed_does_not() {
    let sandbox = Sandbox::new();
    let one = solve(&sandbox, &["--threads", "1"]);
    assert!(one == solve(&sandbox, &["--threads", "5"]));
    assert!(one != solve(&sandbox, &["--seed", "2"]));
    assert_eq!(sandbox.names(), ["take.json"]);
}

#[test]
fn a_take_keeps_the_look_and_sound_of_its_flags() {
    let flags = "--theme light --colour-by hand --title -Op.1- --instrument marimba --sounds keys";
    let line = format!("solve starter --clip 0-2 -o - {flags}");
    let saved = Sandbox::new().expect(0, &line.split(' ').collect::<Vec<_>>()).stdout;
    let Value::Object(take) = serde_json::from_str(&saved).unwrap() else { panic!("no take") };
    let (look, sound) = (&take["look"], &take["sound"]);
    assert_eq!([&look["theme"], &look["colour_by"], &look["title"]], ["Light", "Hand", "-Op.1-"]);
    assert_eq!(sound["instrument"], "Marimba");
    assert_eq!([&sound["levels"]["keys"], &sound["levels"]["pegs"]], [1.0, 0.0]);
}

#[test]
fn check_passes_a_saved_take_and_fails_it_once_a_velocity_is_changed() {
    let sandbox = Sandbox::new();
    let mut take: Value = serde_json::from_slice(&solve(&sandbox, &[])).unwrap();
    let report: Value =
        serde_json::from_str(&sandbox.expect(0, &["check", "take.json", "--json"]).stdout).unwrap();
    assert_eq!(report["lawful"], true);
    assert!(report["worst_bounce_error"].as_f64().unwrap() <= 1e-9);

    let speed = &mut take["marbles"][3]["flights"][2][3];
    *speed = (speed.as_f64().unwrap() + 1e-6).into();
    sandbox.write("spoiled.json", take.to_string());
    let outcome = sandbox.expect(1, &["check", "spoiled.json"]);
    assert!(outcome.stdout.contains("NOT LAWFUL") && outcome.stderr.contains("from the law"));
}

#[test]
fn check_fails_naive_reversal_and_blames_its_speed() {
    let outcome = Sandbox::new().expect(1, &[&["check", "--method", "naive"], &WORD[..]].concat());
    assert!(outcome.stderr.contains("too fast"), "{outcome:?}");
}

#[test]
fn bad_input_and_an_output_that_is_the_input_harm_nothing() {
    let sandbox = Sandbox::new();
    let take = solve(&sandbox, &[]);
    sandbox.write("page.mid", "<!doctype html>");
    assert!(
        sandbox.expect(2, &["solve", "page.mid", "-o", "take.json"]).stderr.contains("page.mid")
    );
    assert!(
        sandbox
            .expect(2, &["solve", "take.json", "-o", "./take.json"])
            .stderr
            .contains("is an input")
    );
    assert!(
        sandbox.expect(2, &["solve", "take.json", "-o", "gone/a.json"]).stderr.contains("a.json")
    );
    assert!(take == sandbox.read("take.json"));
    assert_eq!(sandbox.names(), ["page.mid", "take.json"]);
}

#[test]
#[cfg(unix)]
fn a_take_can_be_written_into_a_named_pipe() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &["new", "mine.ron"]);
    let pipe = sandbox.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| std::fs::read(pipe).unwrap());
    sandbox.expect(0, &["solve", "mine.ron", "-o", "pipe"]);
    assert_eq!(serde_json::from_slice::<Value>(&reader.join().unwrap()).unwrap()["format"], 1);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let output = sandbox.command(&["completions", "bash"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert!(sandbox.expect(0, &["completions", "zsh"]).stdout.contains("--tolerance"));
}

/// Whether everything in `old` is also in `new`, which may have more fields.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(name, value)| keeps(value, &new[name])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn a_frozen_take_of_format_1_opens_whole() {
    let (sandbox, frozen) = (Sandbox::new(), include_str!("version-1.json"));
    sandbox.write("old.json", frozen);
    sandbox.expect(0, &["check", "old.json"]);
    sandbox.expect(0, &["render", "old.json", "--size", "320x180", "--at", "4", "-o", "still.png"]);
    sandbox.expect(0, &["solve", "old.json", "-o", "new.json"]);
    let new = serde_json::from_slice(&sandbox.read("new.json")).unwrap();
    assert!(keeps(&serde_json::from_str(frozen).unwrap(), &new));
}

#[test]
fn check_fails_a_take_whose_music_is_not_what_its_marbles_strike() {
    let sandbox = Sandbox::new();
    sandbox.write("song.mid", crate::inputs::song(8));
    sandbox.expect(0, &["solve", "song.mid", "-o", "take.json"]);
    sandbox.expect(0, &["check", "take.json", "--strict"]);
    let take: Value = serde_json::from_slice(&sandbox.read("take.json")).unwrap();

    let mut doubled = take.clone();
    doubled["score"]["unstruck"] = take["score"]["notes"].clone();
    let mut transposed = take;
    for event in transposed["score"]["midi"].as_array_mut().unwrap() {
        event[2] = (event[2].as_u64().unwrap() + 2).into();
    }
    for (spoiled, counts) in [(doubled, "8 only sound"), (transposed, "")] {
        sandbox.write("spoiled.json", spoiled.to_string());
        let outcome = sandbox.expect(1, &["check", "spoiled.json"]);
        assert!(outcome.stdout.contains(counts), "{}", outcome.stdout);
        assert!(outcome.stderr.contains("8 notes of the score are not in its MIDI performance"));
    }
}
