//! The description of each setting, and the overrides that follow from it.

use retrograde_scenarios::{Job, Overrides, Scene, SceneError, SceneSource, settings};

use crate::fixtures::assert_says;

fn open(name: &str, flags: &[(&str, &str)]) -> Result<Scene, SceneError> {
    let with = |all: Overrides, (flag, value): &(&str, &str)| all.with(flag, value).unwrap();
    Scene::open(&SceneSource::Bundled(name.into()), &flags.iter().fold(Overrides::default(), with))
}

#[test]
fn every_default_can_be_written_and_reads_back_as_itself() {
    let scene = open("starter", &[]).unwrap();
    for (setting, value) in scene.settings.iter().filter(|(it, _)| it.path.contains('.')) {
        let Some(default) = setting.default.as_ref().filter(|it| *it != "…") else { continue };
        let mut overrides = Overrides::default();
        let ron = setting.default_ron().expect(&setting.path);
        overrides.set_ron(&setting.path, &ron).unwrap();
        if value == default && setting.section() != "finale" {
            let again = Scene::open(&SceneSource::Bundled("starter".into()), &overrides).unwrap();
            assert_eq!(again.setting(&setting.path), Some(default.as_str()), "{}", setting.path);
        }
    }
}

#[test]
fn a_setting_names_only_others_that_exist() {
    for path in settings().iter().flat_map(|setting| setting.replaces) {
        assert!(settings().iter().any(|setting| setting.path == *path), "{path}");
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused_with_the_reason() {
    for (scene, flag, value, reason) in [
        ("minuet", "backing", "red", "no picture is piled up"),
        ("swarm", "spouts", "2", "a swarm's marbles are not let go"),
        ("swarm", "collisions", "2", "a swarm's marbles are not let go"),
        ("naive", "nudge", "0.1", "no releases"),
        ("valley", "floats", "true", "has a way back"),
        ("samples", "collisions", "2", "only the method `Splice`"),
        ("valley", "clip", "1-2", "this is not a song"),
        ("valley", "marbles", "20", "only for these endings: Picture, Formation, Swarm"),
        ("picture", "palette", "red", "the colours of a picture"),
        ("blocks-3", "seed", "2", "the blocks are not marbles"),
        ("sunrise", "board.rows", "9", "a drawn board has its own pegs"),
        ("minuet", "look.logo_size", "2", "`look.logo` is not set"),
    ] {
        let refusal = open(scene, &[(flag, value)]).expect_err(flag).to_string();
        assert_says(&refusal, &format!("`{flag}` would have no effect"));
        assert_says(&refusal, reason);
    }
    open("minuet", &[("backing", "red"), ("finale", "HI")]).unwrap();
}

#[test]
fn a_value_is_refused_in_the_words_that_it_was_typed_in() {
    for (name, value, advice) in [
        ("loudness", "3", "from -40 to -9"),
        ("size", "8x8", "from 16 to 8192"),
        ("theme", "plaid", "choose one of dark, light"),
        ("look.trail", "0,5", "write seconds"),
        ("ending.masses", "1, 16 kg", "not a number"),
        ("clip", "9-3", "must end after it begins"),
        ("look.trial", "1", "did you mean `look.trail`?"),
    ] {
        assert_says(Overrides::default().with(name, value).unwrap_err(), advice);
    }
}

#[test]
fn every_size_of_one_shape_is_the_same_job() {
    let job = |scene, size| -> Job { open(scene, &[("size", size)]).unwrap().job };
    for scene in ["minuet", "hopper", "valley", "word"] {
        for size in ["426x240", "640x360", "854x480", "1280x720", "1366x768", "4k"] {
            assert!(job(scene, size) == job(scene, "1920x1080"), "{scene} at {size}");
        }
        assert!(job(scene, "360x640") == job(scene, "1080x1920"), "{scene}");
    }
}
