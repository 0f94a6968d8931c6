//! Recordings as songs, with no network, and songs that follow their recordings.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;
use retrograde_scenarios::{MidiFile, Overrides, Scene, SceneError};
use retrograde_show::{Files, Note};

use crate::fixtures::{assert_says, chunk, header, track};

const RATE: u32 = 16_000;

/// A WAV of plucked notes, each a time and a pitch.
pub fn recording(notes: &[(f64, u8)], seconds: f64) -> Vec<u8> {
    let mut samples = vec![0.0; (seconds * f64::from(RATE)) as usize];
    for &(time, pitch) in notes {
        let hertz = 440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2();
        let rung = samples.iter_mut().skip((time * f64::from(RATE)) as usize).take(RATE as usize);
        for (n, sample) in rung.enumerate() {
            let age = n as f64 / f64::from(RATE);
            let turn = TAU * hertz * age;
            *sample += 6000.0 * (turn.sin() + 0.4 * (2.0 * turn).sin()) * (-8.0 * age).exp();
        }
    }
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let format = [0x1_0001, RATE, 2 * RATE, 0x10_0002].map(u32::to_le_bytes);
    let data: Vec<u8> = samples.iter().flat_map(|&sample| (sample as i16).to_le_bytes()).collect();
    let wave = [b"WAVE".to_vec(), chunk(b"fmt ", format.as_flattened()), chunk(b"data", &data)];
    chunk(b"RIFF", &wave.concat())
}

/// So many notes of C major, a quarter or a half of a second apart.
fn melody(seed: u64, count: usize) -> Vec<(f64, u8)> {
    let (mut rng, mut time) = (Rng::seed_from_u64(seed), 0.0);
    let mut note = || {
        let pitch = [60, 62, 64, 65, 67, 69, 71, 72, 74, 76][rng.random_range(0..10)];
        let next = time + 0.25 * f64::from(rng.random_range(1..=2));
        (std::mem::replace(&mut time, next), pitch)
    };
    (0..count).map(|_| note()).collect()
}

/// The melody as a MIDI file, in which a tick is a quarter of a second.
fn midi_of(notes: &[(f64, u8)]) -> Vec<u8> {
    let ends = notes.iter().skip(1).map(|note| note.0).chain([f64::INFINITY]);
    let events = notes.iter().zip(ends).flat_map(|(&(time, pitch), end)| {
        [0, 0x90, pitch, 90, (4.0 * (end - time)).min(2.0) as u8, 0x80, pitch, 0]
    });
    [header(0, 1, 2), track(&Vec::from_iter(events))].concat()
}

/// Opens a scenario beside `a.wav` and `a.mid`.
fn open(scenario: &str, wav: &[u8], midi: &[u8]) -> Result<Scene, SceneError> {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with("a.wav", wav).with("a.mid", midi);
    Scene::from_bytes("a.ron".as_ref(), scenario.as_bytes(), &overrides)
}

#[track_caller]
fn assert_struck(notes: &[Note], wanted: &[(f64, u8)], within: f64) {
    assert_eq!(notes.len(), wanted.len(), "{notes:?}");
    for (note, &(time, pitch)) in notes.iter().zip(wanted) {
        assert!(
            (note.time - time).abs() <= within && note.pitch == pitch,
            "{note:?} is not {pitch} at {time}"
        );
    }
}

const FOLLOWING: &str = r#"(ending: Midi(file: "a.mid"), sound: (soundtrack: "a.wav"))"#;

#[test]
fn with_no_network_marbles_land_on_the_onsets_and_the_recording_is_the_sound() {
    let notes = [(0.0, 60), (0.4, 67), (1.64, 64), (1.8, 72), (3.3, 69)];
    let wav = recording(&notes, 4.0);
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory();
    let scene = Scene::from_bytes("Take 1.WAV".as_ref(), &wav, &overrides).unwrap();
    assert_struck(&scene.presentation.score.notes, &notes, 0.012);
    assert_says(&scene.warnings[0], "their keys are a guess");
    assert_eq!(scene.presentation.sound.soundtrack, Some("Take 1.WAV".into()));

    let part = open(r#"(ending: Midi(file: "a.wav", from: 1.5, to: 3))"#, &wav, &[]).unwrap();
    assert_struck(&part.presentation.score.notes, &[(0.14, 64), (0.3, 72)], 0.012);
    assert_eq!(part.presentation.sound.soundtrack_start, Some(1.5));

    let quick = r#"(ending: Midi(file: "a.wav", speed: 2), sound: ())"#;
    assert_says(open(quick, &wav, &[]).unwrap_err(), "a recording keeps its own speed");
    let on_keys = open(&quick.replace("()", "(instrument: Marimba)"), &wav, &[]).unwrap();
    assert_eq!(on_keys.presentation.sound.soundtrack, None);
}

#[test]
fn the_beat_leaves_out_what_falls_between() {
    let beats: Vec<_> = (0..16).map(|beat| (0.3 + 0.55 * f64::from(beat), 60)).collect();
    let between = [2, 5, 9, 12].map(|beat| (beats[beat].0 + 0.2, 76));
    let wav = recording(&[&beats[..], &between].concat(), 9.5);
    let scene = open(r#"(ending: Midi(file: "a.wav", hear: Beat))"#, &wav, &[]).unwrap();
    assert_struck(&scene.presentation.score.notes, &beats, 0.012);
    assert_eq!(scene.warnings, [""; 0]);
}

#[test]
fn what_is_heard_is_saved_as_midi() {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with("a.wav", recording(&melody(1, 12), 5.0));
    let heard = MidiFile::open_with("a.wav".as_ref(), &overrides).unwrap();
    let saved = MidiFile::parse(heard.converted.as_ref().unwrap()).unwrap();
    let wanted: Vec<_> = heard.notes.iter().map(|note| (note.time, note.pitch)).collect();
    assert_struck(&saved.notes, &wanted, 0.0003);
    assert_eq!((saved.tracks, saved.warnings), (heard.tracks, Vec::new()));
}

#[test]
fn a_song_follows_its_recording_through_a_late_start_and_changes_of_tempo() {
    let song = melody(2, 40);
    for (pace, semitones) in [(1.0, 0), (1.7, 2)] {
        let live = |time: f64| 2.3 + pace * (time + 0.4 * (time / 2.0).sin());
        let played: Vec<_> =
            song.iter().map(|&(time, pitch)| (live(time), pitch + semitones)).collect();
        let scene = open(FOLLOWING, &recording(&played, live(18.0)), &midi_of(&song)).unwrap();
        let wanted: Vec<_> = song.iter().map(|&(time, pitch)| (live(time), pitch)).collect();
        assert_struck(&scene.presentation.score.notes, &wanted, 0.03);
        assert_eq!(scene.presentation.sound.soundtrack_start, Some(0.0));
        assert_eq!(scene.warnings.concat().contains("`transpose: 2`"), semitones == 2);
    }
}

#[test]
fn a_recording_of_a_part_gets_only_those_notes() {
    let song = melody(3, 60);
    let played: Vec<_> =
        song[20..45].iter().map(|&(time, pitch)| (time - song[20].0 + 0.1, pitch)).collect();
    let wav = recording(&played, played[24].0 + 0.2);
    let scene = open(FOLLOWING, &wav, &midi_of(&song)).unwrap();
    assert_struck(&scene.presentation.score.notes, &played, 0.03);
    assert_says(&scene.warnings[0], "35 notes are left out");
}

#[test]
fn a_recording_of_another_piece_is_refused_unless_its_start_is_given() {
    let (wav, midi) = (recording(&melody(4, 40), 16.0), midi_of(&melody(5, 40)));
    assert_says(open(FOLLOWING, &wav, &midi).unwrap_err(), "a.wav: the song's notes are not found");
    let fixed = open(&FOLLOWING.replace("wav\"", "wav\", soundtrack_start: 0"), &wav, &midi);
    assert_struck(&fixed.unwrap().presentation.score.notes, &melody(5, 40), 0.0);
}

#[test]
fn a_bad_recording_is_refused_with_its_cause() {
    let whole = recording(&melody(6, 8), 4.0);
    let boxed = |name: &[u8; 4], body: &[u8]| {
        [&(body.len() as u32 + 8).to_be_bytes(), &name[..], body].concat()
    };
    let formats = boxed(b"stsd", &[&[0; 8][..], &boxed(b"drms", &[])].concat());
    let media =
        [boxed(b"hdlr", b"\0\0\0\0\0\0\0\0soun"), boxed(b"minf", &boxed(b"stbl", &formats))];
    let index = boxed(b"moov", &boxed(b"trak", &boxed(b"mdia", &media.concat())));
    let brand = boxed(b"ftyp", b"M4A \0\0\0\0");
    for (bytes, words) in [
        (recording(&[], 3.0), "it is silent"),
        (whole[..whole.len() / 2].to_vec(), "cut off after 2 of its 4 seconds"),
        ([&brand[..], &chunk(b"mdat", b"...")].concat(), "cut off before its sound begins"),
        ([brand, index].concat(), "copy-protected"),
        (b"#EXTM3U\nother.mp3\n".to_vec(), "holds no sound"),
        (Vec::new(), "holds no sound"),
    ] {
        assert_says(open(r#"(ending: Midi(file: "a.wav"))"#, &bytes, &[]).unwrap_err(), words);
    }
}

#[test]
fn listening_can_be_cancelled() {
    let overrides = Overrides::default().with("hear", "beat").unwrap();
    overrides.progress.cancel();
    let opened = Scene::from_bytes("a.wav".as_ref(), &recording(&melody(7, 4), 2.0), &overrides);
    assert_says(opened.unwrap_err(), "cancelled");
}

#[test]
fn no_damage_to_a_header_is_a_panic() {
    let whole = recording(&[(0.0, 60)], 0.1);
    for place in 0..44 {
        for value in [0, 1, 3, 32, 255] {
            let mut bytes = whole.clone();
            bytes[place] = value;
            let files = Files::in_memory().with("a.wav", bytes);
            let frames = files.open_recording("a.wav".as_ref(), 0.0).map(|it| it.frames(8_000));
            assert!(
                frames.into_iter().flatten().flatten().all(f32::is_finite),
                "{value} at {place}"
            );
        }
    }
}
