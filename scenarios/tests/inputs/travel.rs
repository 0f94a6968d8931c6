//! What a take holds when it is sent on, and what someone else's scene may read.

use std::path::Path;

use image::{Rgb, RgbImage};
use retrograde_reverse::Progress;
use retrograde_scenarios::{Overrides, Scene, SceneSource};
use retrograde_show::Presentation;
use retrograde_show::look::Background;

use crate::fixtures::{assert_says, midi, open_file, open_files};
use crate::lettering::FONT;
use crate::pictures::png;

fn take_of(scene: &Scene) -> String {
    let mut text = Vec::new();
    scene.solve(&Progress::default()).unwrap().show.write_take(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_take_holds_its_pictures_and_its_font_and_no_name_of_a_folder() {
    let scenario = br#"(ending: Tune(voices: ["C4 G4"]), sound: (soundfont: "secret/a.sf2"),
        look: (logo: "secret/a.svg", background: "secret/b.png", font: "secret/c.ttf"))"#;
    let logo =
        br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 1"><path d="M0 0H9V1Z"/></svg>"#;
    let ground = png(RgbImage::from_fn(3, 2, |x, y| Rgb([x as u8, y as u8, 9])));
    let files = [
        ("a.ron", &scenario[..]),
        ("secret/a.svg", logo),
        ("secret/b.png", &ground),
        ("secret/c.ttf", FONT),
    ];
    let scene = open_files(&files, &Overrides::default()).unwrap();
    let take = take_of(&scene);
    assert!(!take.contains("secret") && take.contains(r#""soundfont":"a.sf2""#));

    let moved = open_file("take.json", take.as_bytes()).unwrap();
    assert_eq!(moved.warnings, [""; 0]);
    let pictures = |scene: &Scene| {
        let look = scene.presentation.look.clone();
        assert!(look.font.unwrap().content.is_some());
        let Some(Background::Picture(ground)) = look.background else { panic!() };
        [look.logo.unwrap().content.unwrap(), ground.content.unwrap()]
    };
    assert_eq!(pictures(&moved), pictures(&scene));
    let damaged = take.replace(r#""logo":"iVB"#, r#""logo":"AAA"#);
    assert_says(
        open_file("take.json", damaged.as_bytes()).unwrap_err(),
        "`embedded.logo` is damaged",
    );
}

#[test]
fn a_take_holds_only_the_notes_that_are_heard_and_they_sound_as_they_did() {
    // A note a second, under a pedal, a fading volume and a bend of an octave's range.
    let line = |channel: u8| {
        let range = [0, 0xB0 + channel, 101, 0, 0, 100, 0, 0, 6, 12, 0, 0xE0 + channel, 0, 0];
        let second = |n: u8| {
            let pedal = 127 * u8::from(n % 4 == 1);
            [
                0,
                0xB0 + channel,
                7,
                120 - n,
                0,
                64,
                pedal,
                0,
                0x90 + channel,
                60 + n % 9,
                99,
                100,
                60 + n % 9,
                0,
            ]
        };
        range.into_iter().chain((0..60).flat_map(second)).collect::<Vec<u8>>()
    };
    let song = midi(1, &[&line(0), &line(1)]);
    let heard = |Presentation { score, .. }: &Presentation| {
        let all = score.performance();
        let sound = |it: &_| (all.heard_pitch(it), all.level(it), all.damping(it), it.note);
        all.tones.iter().map(sound).collect::<Vec<_>>()
    };
    for (soundfont, tracks) in [(None, 1), (Some("a.sf2"), 2)] {
        let mut overrides =
            Overrides::default().with("clip", "20-23").unwrap().with("tracks", "0").unwrap();
        soundfont.inspect(|font| overrides.set("soundfont", font).unwrap());
        let scene = Scene::from_bytes(Path::new("a.mid"), &song, &overrides).unwrap();
        let saved = open_file("take.json", take_of(&scene).as_bytes()).unwrap().presentation;
        let mut wanted = heard(&scene.presentation);
        wanted.retain(|(.., note)| (20.0..23.0).contains(&note.time) && note.track < tracks);
        assert_eq!((heard(&saved), wanted.len()), (wanted.clone(), 3 * usize::from(tracks)));
        assert!(saved.score.midi.len() < 50 * usize::from(tracks), "{}", saved.score.midi.len());
        assert_eq!(saved.score.lacks_backing, soundfont.is_none());
    }
}

#[test]
fn a_takes_soundfont_is_found_by_its_name() {
    let scenario = br#"(ending: Tune(voices: ["C4 G4"]), sound: (soundfont: "far/a.sf2"))"#;
    let take = take_of(&open_file("a.ron", scenario).unwrap());
    for place in ["a.sf2", "fonts/a.sf2"] {
        let scene =
            open_files(&[("take.json", take.as_bytes()), (place, b"")], &Overrides::default());
        assert!(scene.unwrap().presentation.sound.soundfont.unwrap().ends_with(place));
    }
}

#[test]
fn files_from_outside_a_scenarios_folder_are_listed_and_replaced_ones_are_remembered() {
    let scenario =
        br#"(ending: Tune(voices: ["C"]), look: (logo: "../a.png", background: "in/b.png"))"#;
    let picture = png(RgbImage::new(1, 1));
    let files =
        [("theirs/a.ron", &scenario[..]), ("a.png", &picture), ("theirs/in/b.png", &picture)];
    let [warning] = &open_files(&files, &Overrides::default()).unwrap().warnings[..] else {
        panic!()
    };
    assert_says(warning, "a.png, from outside its folder");
    let replaced = open_files(&files, &Overrides::default().with("background", "navy").unwrap());
    assert!(replaced.unwrap().files.iter().any(|path| path.ends_with("in/b.png")));
}

#[test]
#[cfg(unix)]
fn a_scenario_that_names_a_socket_or_a_pipe_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(folder.path().join("a.png")).unwrap();
    let path = folder.path().join("a.ron");
    std::fs::write(&path, r#"(ending: Picture(file: "a.png"))"#).unwrap();
    let refusal = Scene::open(&SceneSource::Path(path), &Overrides::default()).unwrap_err();
    assert_says(refusal, "a pipe or a device");
}
