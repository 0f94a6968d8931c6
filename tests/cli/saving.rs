//! Where a take may be saved, and that nothing is lost on the way.

use std::fs;

use serde_json::Value;

use crate::harness::Sandbox;

fn with_tune() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tune.ron", r#"(ending: Tune(voices: ["C4 G4"]))"#);
    sandbox
}

#[test]
fn a_take_is_not_saved_under_the_name_of_another_kind_of_file() {
    let sandbox = with_tune();
    sandbox.write("other.MID", "a song");
    for (name, says) in [
        ("other.MID", "did you mean other.json?"),
        ("tune.mp4", "`retrograde render` makes a .mp4"),
        ("nowhere/tune.json", "its folder does not exist"),
    ] {
        let said = sandbox.expect(2, &["solve", "tune.ron", "-o", name]).stderr;
        assert!(said.contains(says), "{said}");
    }
    assert_eq!(sandbox.names(), ["other.MID", "tune.ron"]);
    assert_eq!(sandbox.read("other.MID"), b"a song");
}

#[test]
fn a_dash_is_standard_output() {
    let sandbox = with_tune();
    let printed = sandbox.expect(0, &["solve", "tune.ron", "-o", "-"]).stdout;
    assert_eq!(sandbox.names(), ["tune.ron"]);
    sandbox.expect(0, &["solve", "tune.ron", "-o", "take.json"]);
    assert!(printed.as_bytes() == sandbox.read("take.json"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_not_blamed_on_the_input() {
    let said = with_tune().expect(1, &["solve", "tune.ron", "-o", "/dev/full"]).stderr;
    assert!(said.contains("No space left"), "{said}");
}

#[test]
fn a_take_moves_with_the_files_that_it_names_and_opens_past_fields_added_later() {
    let sandbox = with_tune();
    fs::create_dir_all(sandbox.path("here/sound")).unwrap();
    crate::render::write_beep(&sandbox, "here/sound/beep.wav");
    let ending = r#"ending: Tune(voices: ["C4 G4"])"#;
    sandbox.write("tune.ron", format!(r#"({ending}, sound: (soundtrack: "here/sound/beep.wav"))"#));
    sandbox.expect(0, &["solve", "tune.ron", "-o", "here/take.json"]);
    fs::rename(sandbox.path("here"), sandbox.path("there")).unwrap();

    let mut take: Value = serde_json::from_slice(&sandbox.read("there/take.json")).unwrap();
    assert_eq!(take["sound"]["soundtrack"], "beep.wav");
    take["look"]["added_later"] = 1.into();
    for path in ["beep.wav".into(), "sound/beep.wav".into(), sandbox.path("there/sound/beep.wav")] {
        take["sound"]["soundtrack"] = path.to_str().into();
        sandbox.write("there/take.json", take.to_string());
        sandbox.expect(0, &["render", "there/take.json", "--to", "1", "-o", "heard.wav"]);
    }
}
