//! What sound scenarios mean, however they are saved.

use std::ffi::OsStr;

use retrograde_core::{Finish, Method, Restitution};
use retrograde_scenarios::{Job, Overrides, Scene, SceneSource, gallery};
use retrograde_show::look::Theme;

use crate::fixtures::{assert_says, ending, midi, open_file, open_files, open_ron};

pub const VERSION_1: &str = include_str!("version-1.ron");

#[test]
fn the_frozen_scenario_of_format_1_keeps_its_meaning() {
    let scene = open_ron(VERSION_1).unwrap();
    let score = &scene.presentation.score;
    let notes: Vec<_> =
        score.notes.iter().map(|n| (n.time, n.length, n.pitch, n.velocity)).collect();
    let wanted = [
        (0.0, 0.5, 62, 48),
        (0.0, 2.5, 50, 80),
        (0.5, 0.5, 65, 48),
        (1.0, 0.5, 62, 48),
        (1.5, 0.5, 65, 48),
        (2.0, 0.75, 68, 100),
        (2.0, 0.75, 83, 100),
        (2.5, 0.5, 57, 80),
    ];
    assert_eq!(notes, wanted);
    assert_eq!(score.pedal, [(1, 0.0, 2.5), (2, 0.0, 2.5)]);

    let Job::Solve { ending, settings } = &scene.job else { panic!() };
    let chosen = (settings.method, settings.tolerance, settings.seed, settings.collisions);
    assert_eq!(chosen, (Method::Samples, 1e-6, 7, Some(1.5)));
    let physics = ending.board().physics();
    assert_eq!((physics.gravity, physics.marble_radius), (50.0, 0.35));
    assert_eq!(physics.restitution, Restitution { peg: 0.75, wall: 0.9, marble: 0.95 });
    assert_eq!((ending.targets().len(), ending.targets()[0].right), (37, 1.25));
    assert_eq!(scene.presentation.look.theme, Theme::Light);
    assert_eq!(scene.presentation.export.size, (1280, 720));
}

#[test]
fn a_scenario_means_the_same_however_an_editor_saves_it() {
    let windows = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    let saved = [
        ("Mön morceau.RON", windows.clone().into_bytes()),
        ("unicode.ron", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("notepad.ron.txt", windows.into_bytes()),
        ("tabs.ron", VERSION_1.replace("    ", "\t").trim_end().into()),
        ("web.ron", VERSION_1.replace("    ", "\u{A0}\u{A0}").into()),
        ("mac.ron", VERSION_1.replace('\n', "\r").into()),
    ];
    let clean = open_ron(VERSION_1).unwrap();
    for (name, bytes) in saved {
        let scene = open_file(name, &bytes).unwrap_or_else(|error| panic!("{error}"));
        assert!(scene.job == clean.job && scene.warnings == clean.warnings, "{name}");
    }
}

#[test]
fn a_scenario_in_a_legacy_encoding_runs_with_a_warning() {
    let scene = open_file("a.ron", b"// F\xFCr Elise\n(ending: Bins(counts: [1]))").unwrap();
    assert_says(&scene.warnings[0], "save the scenario as UTF-8");
}

#[test]
fn paths_are_relative_to_the_scenario_with_either_slash_and_are_watched() {
    let scenario = br#"(ending: Midi(file: "..\\songs\\a.mid"),
        sound: (soundtrack: "a.wav", soundtrack_start: 0))"#;
    let song = midi(0, &[&[0, 0x90, 60, 64]]);
    let files = [("scenes/a.ron", &scenario[..]), ("songs/a.mid", &song)];
    let scene = open_files(&files, &Overrides::default()).unwrap();
    let folder = scene.files[0].parent().unwrap();
    assert_eq!(scene.files, ["a.ron", "../songs/a.mid", "a.wav"].map(|name| folder.join(name)));
    assert_eq!(scene.presentation.sound.soundtrack, Some(folder.join("a.wav")));
}

#[test]
fn a_missing_file_gets_the_near_name() {
    let files = [("a.ron", &br#"(ending: Midi(file: "Sonata.mid"))"#[..]), ("sonata 2.mid", b"")];
    assert_says(
        open_files(&files, &Overrides::default()).unwrap_err(),
        "did you mean `sonata 2.mid`?",
    );
}

#[test]
fn overrides_win_over_the_scenario() {
    let mut overrides = Overrides::default();
    for (name, value) in [("method", "drop"), ("tolerance", "0.1"), ("seed", "9"), ("tracks", "1")]
    {
        overrides.set(name, value).unwrap();
    }
    let scene = Scene::from_ron(VERSION_1, "".as_ref(), &overrides).unwrap();
    let Job::Solve { ending, settings } = &scene.job else { panic!() };
    assert_eq!((settings.method, settings.tolerance, settings.seed), (Method::Drop, 0.1, 9));
    assert_eq!(ending.goals().len(), 2);
}

#[test]
fn a_change_of_look_or_sound_leaves_the_job_alone() {
    let job = |from, to| open_ron(&VERSION_1.replace(from, to)).unwrap().job;
    assert!(job("Light", "Dark") == job("Marimba", "Vibraphone"));
    assert!(job("Light", "Dark") != job("seed: 7", "seed: 8"));
}

#[test]
fn raw_targets_give_goals_in_order_of_time_with_their_notes() {
    let places = r#"(left: 0, right: 2, note: "A4", times: [3, 1]),
                    (left: 8, right: 9, y: 1.5, note: 60, times: [2])"#;
    let scene = open_ron(&format!("(ending: Targets(places: [{places}]))")).unwrap();
    let goals: Vec<_> = ending(&scene).goals().iter().map(|g| (g.time, g.target)).collect();
    assert_eq!(goals, [(1.0, 0), (2.0, 1), (3.0, 0)]);
    assert_eq!(ending(&scene).targets()[1].y, 1.5);
    let pitches: Vec<_> = scene.presentation.score.notes.iter().map(|note| note.pitch).collect();
    assert_eq!(pitches, [69, 60, 69]);
}

#[test]
fn words_on_their_own_are_the_formation_that_spells_them() {
    let words = Scene::open(&SceneSource::Text("Hi".into()), &Overrides::default()).unwrap();
    assert_eq!(ending(&words).finish(), Finish::Formation);
    assert!(words.job == open_ron(r#"(ending: Formation(text: "Hi"))"#).unwrap().job);
}

#[test]
fn every_bundled_scenario_opens_by_its_name_without_a_warning() {
    for bundled in gallery() {
        let scene = Scene::open(&SceneSource::Bundled(bundled.name.into()), &Overrides::default());
        assert_eq!(scene.unwrap_or_else(|error| panic!("{error}")).warnings, [""; 0]);
    }
    let slip = Scene::open(&SceneSource::named(OsStr::new("minuett")), &Overrides::default());
    assert_says(slip.unwrap_err(), "did you mean `minuet`?");
}

#[test]
fn the_bundled_pieces_last_at_least_30_seconds() {
    for name in ["prelude", "minuet", "fur-elise"] {
        let scene = Scene::open(&SceneSource::Bundled(name.into()), &Overrides::default()).unwrap();
        assert!(ending(&scene).goals().last().unwrap().time >= 30.0, "{name}");
    }
}
