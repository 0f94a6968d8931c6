//! From a MIDI file's notes to strikes on a keyboard.

use retrograde_core::Progress;
use retrograde_scenarios::{Overrides, Scene, SceneError};
use retrograde_show::{MidiEvent, Subject};

use crate::fixtures::{
    assert_says, ending, header, midi, open_file, open_files, plain_take, track,
};

/// Track 0 plays C4, E4 and G4 a second apart under the pedal. Track 1 plays C3 and a drum.
fn duet() -> Vec<u8> {
    let melody = [
        &[0, 0xC0, 5, 0, 0xB0, 64, 127][..],
        &[0, 0x90, 60, 64, 100, 60, 0, 0, 64, 64, 100, 64, 0, 0, 67, 64, 100, 67, 0],
        &[0, 0xB0, 64, 0],
    ];
    midi(1, &[&melody.concat(), &[50, 0x91, 48, 64, 0, 0x99, 36, 64, 50, 0x81, 48, 0]])
}

fn arranged(fields: &str) -> Result<Scene, SceneError> {
    let scenario = format!(r#"(ending: Midi(file: "music/duet.mid", {fields}))"#);
    let files = [("my/scene.ron", scenario.as_bytes()), ("my/music/duet.mid", &duet())];
    open_files(&files, &Overrides::default())
}

/// The time of each goal, and the pitch of its key.
fn strikes(scene: &Scene) -> Vec<(f64, u8)> {
    let ending = ending(scene);
    ending.goals().iter().map(|g| (g.time, ending.targets()[g.target].pitch.unwrap())).collect()
}

fn keys(scene: &Scene) -> Vec<u8> {
    ending(scene).targets().iter().filter_map(|key| key.pitch).collect()
}

#[test]
fn drums_are_left_out_far_notes_move_and_near_repeats_merge_in_one_line() {
    let events =
        [0, 0x99, 36, 9, 0, 0x90, 5, 10, 0, 120, 10, 3, 108, 99, 1, 108, 10, 9, 0xB0, 123, 0];
    let scene = open_file("SONG.MID", &midi(0, &[&events])).unwrap();
    assert_eq!(strikes(&scene), [(0.0, 29), (0.0, 108), (0.04, 108)]);
    assert_eq!(scene.presentation.score.notes[1].velocity, 99);
    let line = "1 note left out as drums; 2 notes moved by octaves onto the keyboard; \
                1 note merged with a strike of the same key";
    assert_eq!(scene.warnings, [line]);
}

#[test]
fn the_keyboard_fits_the_song_and_is_padded_to_fill_the_frame() {
    let portrait = Overrides::default().with("size", "1080x1920").unwrap();
    let narrow = open_files(&[("duet.mid", &duet())], &portrait).unwrap();
    assert_eq!(keys(&narrow), Vec::from_iter(48..=67));
    let wide = keys(&open_file("duet.mid", &duet()).unwrap());
    assert!(
        (33..=35).contains(&wide.len()) && wide.contains(&48) && wide.contains(&67),
        "{wide:?}"
    );
}

#[test]
fn a_scenario_chooses_tracks_channels_a_part_a_key_and_a_speed() {
    let cases: [(_, &[_]); 6] = [
        ("tracks: [1]", &[(0.5, 48)]),
        ("channels: [2, 10]", &[(0.5, 48), (0.5, 36)]),
        ("from: 0.5, to: 2", &[(0.0, 48), (0.5, 64)]),
        ("from: 1, transpose: -2", &[(0.0, 62), (1.0, 65)]),
        ("tracks: [0], speed: 2", &[(0.0, 60), (0.5, 64), (1.0, 67)]),
        (r#"keys: ("F3", 64)"#, &[(0.0, 60), (0.5, 60), (1.0, 64), (2.0, 55)]),
    ];
    for (fields, wanted) in cases {
        assert_eq!(strikes(&arranged(fields).unwrap()), wanted, "{fields}");
    }
    assert_eq!(keys(&arranged(r#"keys: ("F3", 64)"#).unwrap()), Vec::from_iter(53..=64));
}

#[test]
fn the_performance_keeps_every_track_and_follows_the_arrangement() {
    let scene = arranged("tracks: [0], from: 0.5, to: 1.5, transpose: 1, speed: 0.5").unwrap();
    let score = scene.presentation.score;
    let started = score.midi.iter().filter(|event| event.1 & 0xF0 == 0x90 && event.3 > 0);
    let started: Vec<_> = started.map(|event| (event.0, event.2)).collect();
    assert_eq!(started, [(0.0, 49), (0.0, 36), (1.0, 65)]);
    assert_eq!(score.midi[0], MidiEvent(0.0, 0xC0, 5, 0));
    assert_eq!(score.pedal, [(1, 0.0, 2.0)]);
    assert_eq!((score.notes[0].time, score.notes[0].length), (1.0, 1.0));
}

#[test]
fn a_track_with_no_notes_may_be_chosen_beside_others_but_not_alone() {
    let file = midi(1, &[&[], &[0, 0x90, 60, 64]]);
    let with_tracks = |tracks: &[u16]| {
        let mut overrides = Overrides::default();
        overrides.set_ron("ending.tracks", &format!("{tracks:?}")).unwrap();
        Scene::from_bytes("a.mid".as_ref(), &file, &overrides)
    };
    assert_eq!(strikes(&with_tracks(&[0, 1]).unwrap()), [(0.0, 60)]);
    assert_says(with_tracks(&[0]).unwrap_err(), "track 0 has no notes");
    assert_says(with_tracks(&[1, 2]).unwrap_err(), "track 2 has no notes");
}

#[test]
fn a_choice_that_leaves_nothing_says_why() {
    assert_says(
        arranged("tracks: [4]").unwrap_err(),
        "track 4 has no notes; these tracks have: 0, 1",
    );
    assert_says(arranged("channels: [7]").unwrap_err(), "chosen tracks and channels");
    assert_says(arranged("from: 60").unwrap_err(), "the last starts at 0:02");
    assert_says(arranged("from: 2, to: 1").unwrap_err(), "`to` must come after `from`");
    assert_says(open_file("a.mid", &midi(0, &[&[]])).unwrap_err(), "a.mid: it has no notes");
    assert_says(open_file("a.mid", &midi(0, &[&[0, 0x99, 36, 9]])).unwrap_err(), "drums");
}

#[test]
fn songs_past_the_limits_are_refused() {
    let late = [header(0, 1, 1), track(&[0xFF, 0xFF, 0xFF, 0x7F, 0x90, 60, 64])].concat();
    assert_says(open_file("late.mid", &late).unwrap_err(), "the limit of 4 hours");
    let crowd = [&[0, 0x90, 60, 64], &[4, 60, 64].repeat(200_000)[..]].concat();
    assert_says(open_file("crowd.mid", &midi(0, &[&crowd])).unwrap_err(), "for 200001 notes");
    assert_says(open_file("big.mid", &vec![0; 16_000_001]).unwrap_err(), "at most 16 MB");
}

#[test]
fn a_note_with_no_marble_fails_the_scene_unless_that_is_accepted() {
    let present = |flag, missed: &[usize]| {
        let overrides = Overrides::default().with(flag, "true").unwrap();
        let (scene, mut take) = (open_files(&[("duet.mid", &duet())], &overrides), plain_take(2));
        take.missed = missed.to_vec();
        scene.unwrap().present(Subject::Marbles(take), &Progress::default())
    };
    let line = "2 of 4 notes got no marble: E4 at 1.000 s, G4 at 2.000 s of the song";
    assert_eq!(present("partial", &[2, 3]).unwrap().warnings, [line]);
    assert!(present("note-names", &[]).unwrap().warnings.is_empty());
    let refusal = present("note-names", &[2, 3]).unwrap_err();
    for words in [line, "too crowded", "--partial"] {
        assert_says(&refusal, words);
    }
}
