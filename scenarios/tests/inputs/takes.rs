//! Saving a take, and reading one back.

use retrograde_scenarios::{Job, Overrides};
use retrograde_show::{SaveError, Show};
use serde_json::{Value, json};

use crate::fixtures::{assert_says, open_file, open_files, open_ron, plain_take};

fn show() -> Show {
    let scenario = r#"(ending: Tune(voices: ["pedal=down C:1/3 D E"]), look: (title: "Thrée"))"#;
    open_ron(scenario).unwrap().show(plain_take(3))
}

/// The JSON of a small take with music.
pub fn saved() -> String {
    let folder = tempfile::tempdir().unwrap();
    show().save(&folder.path().join("take.json")).unwrap();
    std::fs::read_to_string(folder.path().join("take.json")).unwrap()
}

#[test]
fn a_saved_take_reads_back_to_the_bit_under_any_name() {
    let Show { subject, presentation } = show();
    for (name, mark) in [("take.json", ""), ("TAKE.JSON", "\u{FEFF}"), ("take", "")] {
        let scene = open_file(name, (mark.to_owned() + &saved()).as_bytes()).unwrap();
        assert_eq!(scene.job, Job::Ready(subject.clone()));
        assert_eq!(json!(scene.presentation), json!(presentation));
    }
}

#[test]
fn a_take_from_another_program_needs_no_presentation() {
    let json = serde_json::to_vec(&plain_take(1)).unwrap();
    let presentation = open_file("take.json", &json).unwrap().presentation;
    assert_eq!(json!(presentation), json!(retrograde_show::Presentation::default()));
}

#[test]
fn wild_indexes_and_numbers_are_refused_by_name() {
    let cases = [
        ("/format", json!(999), "format 999"),
        ("/marbles/1/target", json!(7), "marbles[1]"),
        ("/marbles/1/goal", json!(3), "goal 3"),
        ("/gravity", json!(1e300), "gravity"),
        ("/score/notes/2/pitch", json!(200), "item 2 of `score.notes`"),
        ("/score/notes/2/time", json!(0), "item 2 of `score.notes`"),
        ("/score/pedal/0/2", json!(1e300), "item 0 of `score.pedal`"),
        ("/score/midi/1/1", json!(5), "item 1 of `score.midi`"),
        ("/export/size/0", json!(4_000_000), "out of range"),
        ("/pegs", json!("none"), "at line 1 column"),
    ];
    for (pointer, wild, words) in cases {
        let mut take: Value = serde_json::from_str(&saved()).unwrap();
        *take.pointer_mut(pointer).unwrap() = wild;
        assert_says(open_file("take.json", take.to_string().as_bytes()).unwrap_err(), words);
    }
    assert_says(open_file("next.json", br#"{"format": 2, "pegs": {}}"#).unwrap_err(), "format 2");
}

#[test]
fn a_take_can_be_resized_and_not_solved_again() {
    let open = |name, value| {
        let overrides = Overrides::default().with(name, value).unwrap();
        open_files(&[("take.json", saved().as_bytes())], &overrides)
    };
    let refusal = open("seed", "2").unwrap_err().to_string();
    assert!(refusal.contains("`seed` would have no effect, since a take is already solved"));
    let scene = open("size", "640x360").unwrap();
    assert_eq!(scene.presentation.export.size, (640, 360));
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken.json");
    std::fs::create_dir(&taken).unwrap();
    assert!(matches!(show().save(&taken), Err(SaveError::Io(_))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
