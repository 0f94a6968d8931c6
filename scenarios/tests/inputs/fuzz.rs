//! Seeded fuzzing. No input may panic, and whatever is accepted must keep the format's promises.
//!
//! `RETROGRADE_FUZZ_CASES` sets how many cases each test tries, and `RETROGRADE_FUZZ_SEED` the seed
//! of the first. A failure prints the seed that repeats it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;
use retrograde_scenarios::{Job, MidiFile, Overrides, Scene, SceneError, SceneSource, gallery};
use retrograde_show::output::Timeline;
use retrograde_show::{Show, Subject};
use serde_json::{Value, json};

use crate::fixtures::{ending, midi, open_file, open_files, open_ron};
use crate::scores;

/// Runs `case` on each seed. It returns whether its input was accepted.
fn fuzz(case: impl Fn(&mut Rng) -> bool) {
    fuzz_cases(1500, case);
}

/// The same for a case that lays out a whole scene, and so takes ten times as long.
fn fuzz_scenes(case: impl Fn(&mut Rng) -> bool) {
    fuzz_cases(150, case);
}

fn fuzz_cases(usual: u64, case: impl Fn(&mut Rng) -> bool) {
    let setting = |name, default| std::env::var(name).map_or(default, |n| n.parse().unwrap());
    let (first, cases): (u64, u64) =
        (setting("RETROGRADE_FUZZ_SEED", 0), setting("RETROGRADE_FUZZ_CASES", usual));
    let run = |&seed: &u64| {
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut Rng::seed_from_u64(seed))));
        outcome.unwrap_or_else(|_| panic!("failed with RETROGRADE_FUZZ_SEED={seed}"))
    };
    let accepted = (first..first + cases).filter(run).count() as u64;
    println!("{accepted} of {cases} cases were accepted");
    assert!(cases < 100 || (cases / 20..cases - cases / 20).contains(&accepted), "too one-sided");
}

/// Makes a few random edits: drops a run, copies one, or puts one of `parts` in or over a place.
fn mutate<T: Clone>(items: &mut Vec<T>, parts: &[Vec<T>], rng: &mut Rng) {
    for _ in 0..rng.random_range(1..=4) {
        let at = rng.random_range(0..=items.len());
        let run = at..items.len().min(at + rng.random_range(1..12));
        let part = parts.choose(rng).unwrap().clone();
        let (replaced, with) = match rng.random_range(0..16) {
            0 => (at..items.len(), Vec::new()),
            1..4 => (run, Vec::new()),
            4..7 => (at..at, items[run].to_vec()),
            7..11 => (at..at, part),
            _ => (at..items.len().min(at + part.len()), part),
        };
        items.splice(replaced, with);
    }
}

fn mutate_text(text: &str, parts: &str, rng: &mut Rng) -> String {
    let parts: Vec<Vec<char>> = parts.split('¦').map(|part| part.chars().collect()).collect();
    let mut characters = text.chars().collect();
    mutate(&mut characters, &parts, rng);
    characters.into_iter().collect()
}

/// A song's notes are in order, and each is the goal of its own key at its own time.
fn check_song(scene: &Scene) {
    let (notes, ending) = (&scene.presentation.score.notes, ending(scene));
    assert_eq!(notes.len(), ending.goals().len());
    assert!(notes.is_sorted_by_key(|note| note.time));
    for (note, goal) in notes.iter().zip(ending.goals()) {
        assert_eq!((ending.targets()[goal.target].pitch, goal.time), (Some(note.pitch), note.time));
        assert!((21..=108).contains(&note.pitch) && (0.0..=600.0).contains(&note.length));
    }
    let performance = scene.presentation.score.performance();
    for tone in &performance.tones {
        assert!(tone.note.time <= tone.released && tone.note.time <= performance.damping(tone));
        assert!((0.0..=1.0).contains(&performance.level(tone)));
    }
}

/// A mistake in a scenario has a place inside it, and a message of a readable length.
fn check_mistake(error: &SceneError, text: &str) {
    assert!(error.position().unwrap().0 <= text.split('\n').count(), "{error}");
    assert!(error.to_string().len() < 2000, "{error}");
}

#[test]
fn midi_files() {
    let conductor = b"\0\xFF\x03\x02hi\0\xFF\x51\x03\x07\xA1\x20\x60\xFF\x51\x03\x03\0\0";
    let piano =
        b"\0\xC0\x01\0\xB0\x40\x7F\0\x90\x3C\x40\x81\x10\x3C\0\0\xF0\x02\x01\xF7\x05\x7F\x7F";
    let band =
        b"\0\x99\x24\x40\x10\x91\x05\x40\x01\x05\x41\x20\xE1\0\x40\x20\x81\x05\0\0\xB1\x7B\0";
    // A port, an XG reset, a GS drum part, a master volume, coarse tuning, the other two pedals.
    let module = b"\0\xFF\x21\x01\x01\0\xF0\x08\x43\x10\x4C\0\0\x7E\0\xF7\
        \0\xF0\x0A\x41\x10\x42\x12\x40\x12\x15\x01\x18\xF7\0\xF0\x07\x7F\x7F\x04\x01\0\x50\xF7\
        \0\xB0\x65\0\0\x64\x02\0\x06\x46\0\x90\x30\x40\x01\xB0\x42\x7F\0\x43\x7F\x09\x80\x30\0";
    let words: [&[u8]; 6] =
        [b"MTrk", b"MThd", b"\xFF\x2F\0", b"\xFF\xFF\xFF\x7F", b"\0\0\0\0", b"\xFF\x51\x03"];
    let parts: Vec<_> = (0..=255)
        .map(|byte| vec![byte])
        .chain(words.repeat(20).iter().map(|w| w.to_vec()))
        .collect();
    fuzz(|rng| {
        let mut bytes = midi(rng.random_range(0..3), &[conductor, piano, band, module]);
        if rng.random_bool(0.2) {
            bytes =
                [b"RIFF\0\0\0\0RMIDdata", &(bytes.len() as u32).to_le_bytes()[..], &bytes].concat();
        }
        mutate(&mut bytes, &parts, rng);
        let Ok(file) = MidiFile::parse(&bytes) else { return false };
        assert!(file.events.is_sorted_by_key(|event| event.0));
        assert!(file.events.iter().all(|event| event.0.is_finite() && event.2 | event.3 < 128));
        let starts = file.events.iter().filter(|event| event.1 & 0xF0 == 0x90 && event.3 > 0);
        assert_eq!(starts.count(), file.notes.len());
        open_file("fuzz.mid", &bytes).inspect(check_song).is_ok()
    });
}

#[test]
fn musicxml_scores() {
    let sounds = ["dacapo", "dalsegno", "segno", "tocoda", "coda", "fine", "tempo", "dynamics"];
    let signs =
        ["<coda/>", "<pedal type='start'/>", "<wedge type='crescendo'/>", "<wedge type='stop'/>"];
    let extras = [
        "",
        "<chord/>",
        "<grace/>",
        "<tie type='start'/>",
        "<tie type='stop'/>",
        "<staff>3</staff>",
    ];
    let mut parts = vec!["</measure><measure>".to_owned(); 12];
    parts.extend(sounds.map(|name| scores::direction("", &format!("{name}='1'"))));
    parts.extend(signs.map(|sign| scores::direction(sign, "")));
    parts.extend(extras.map(|extra| scores::note("C4", 7, extra)));
    parts.extend(["1", "2", "1-3", "", "0"].map(scores::ending));
    parts.extend(
        [scores::OPEN, scores::CLOSE, "<backup><duration>30</duration></backup>"].map(Into::into),
    );
    parts.extend([scores::note("C4", u32::MAX, ""), scores::note("H4", 1, "")]);
    fuzz(|rng| {
        let bars: String = (0..30).map(|_| parts.choose(rng).unwrap().as_str()).collect();
        let score = scores::score(&[&[bars], &[scores::note("G4", 24, "")]]);
        open_file("fuzz.musicxml", score.as_bytes()).inspect(check_song).is_ok()
    });
}

#[test]
fn note_notation() {
    let voice = "!mf C4:1/2 Eb | (tempo=90 [C E G]:1 ~ | (r pedal=down A#3)x2 )x3 // end\n B:.5";
    let parts = " ¦ ¦(¦)x2 ¦)x9999 ¦[¦]¦|¦~¦:¦/¦0¦9¦1e308¦NaN¦-¦#¦b¦♭¦é¦٣¦!¦ r ¦ G9 ¦ Cb0 ¦:999 ¦:0.001 ¦\r\n¦//";
    fuzz(|rng| {
        let voices = [mutate_text(voice, parts, rng), "C:2 | tempo=10 D".into()];
        let bar = ["None", "None", "2"].choose(rng).unwrap();
        let text = format!("(ending: Tune(bar: {bar}, voices: {voices:?}))");
        open_ron(&text).inspect(check_song).inspect_err(|error| check_mistake(error, &text)).is_ok()
    });
}

#[test]
fn scenario_text() {
    let sources: Vec<_> =
        gallery().iter().map(|b| b.source).chain([crate::scenarios::VERSION_1]).collect();
    let parts = " ¦\n¦\r¦\t¦(¦)¦[¦]¦,¦:¦\"¦'¦\\¦\\u{¦r#\"¦//¦/*¦*/¦#![¦Some(¦None¦0¦9¦-¦.¦1e308¦NaN¦é¦猫¦“¦\0";
    fuzz(|rng| {
        let text = mutate_text(sources.choose(rng).unwrap(), parts, rng);
        open_ron(&text).inspect_err(|error| check_mistake(error, &text)).is_ok()
    });
}

#[test]
fn drawn_boards() {
    let parts =
        " ¦\"¦<g>¦</g>¦0¦9¦-¦.¦e9¦e-9¦1e38¦%¦Z¦a9 9 0 1 1 0 1¦c0 0 0 0 0 0¦ rotate(9)¦spout¦none¦é";
    fuzz_scenes(|rng| {
        // Most edits of markup only break it, so these stay within one attribute's value.
        let mut pieces: Vec<_> = crate::boards::INKSCAPE.split('"').map(str::to_owned).collect();
        for _ in 0..rng.random_range(1..=3) {
            let value = 2 * rng.random_range(3..pieces.len() / 2) + 1;
            pieces[value] = mutate_text(&pieces[value], parts, rng);
        }
        let opened = crate::boards::on_drawing("Bins(counts: [1, 2])", &pieces.join("\""));
        opened
            .inspect(|scene| ending(scene).empty_take().board().pegs().for_each(check_peg))
            .is_ok()
    });
}

fn check_peg(peg: retrograde_core::Peg) {
    assert!(peg.centre.norm().is_finite() && peg.radius > 0.0 && peg.radius.is_finite());
}

#[test]
fn words() {
    let parts = " ¦\n¦\r¦\t¦\0¦i¦W¦–¦♥¦\u{308}¦\u{200d}¦\u{202e}¦ש¦م¦Ю¦\u{10fffd}¦…";
    fuzz_scenes(|rng| {
        let source = SceneSource::Text(mutate_text("Zoë", parts, rng));
        let opened = Scene::open(&source, &Overrides::default());
        opened.inspect(|scene| assert!(!ending(scene).goals().is_empty())).is_ok()
    });
}

/// Some value inside `value`, more often a leaf.
fn somewhere<'a>(value: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let size = value.as_array().map(Vec::len).or(value.as_object().map(|map| map.len()));
    let Some(size @ 1..) = size.filter(|_| rng.random_bool(0.95)) else { return value };
    let index = rng.random_range(0..size);
    match value {
        Value::Array(items) => somewhere(&mut items[index], rng),
        Value::Object(map) => somewhere(map.values_mut().nth(index).unwrap(), rng),
        leaf => leaf,
    }
}

#[test]
fn saved_takes() {
    let mut sound: Value = serde_json::from_str(&crate::takes::saved()).unwrap();
    sound["walls"] = json!([[0, 0, 0, 9]]);
    sound["missed"] = json!([1]);
    sound["marbles"][1] = json!({
        "flights": [[0, 3, 10.55, 0, 0], [0.5, 3, 5.55, -1, 16, 1], [0.75, 0.5, 9.05, 2, -30, 2]],
        "target": 0, "arrival": 1, "end": 1.1,
        "after": [[1.1, 0.5, 0.3, 0, 4]], "rest": {"time": 1.3, "x": 0.5, "y": 0.3},
    });
    let wild = json!([0, 1, 2, -1, 127, 255, 199_999, u64::MAX, 0.5, 1e-9, 1e-300, 17_000, -17_000,
        1e9, -1e9, 1e300, null, "", [], {"kind": "swarm", "turn": 1}, {"kind": "bins", "floor": -1e9}]);
    fuzz(|rng| {
        let mut json = sound.clone();
        for _ in 0..rng.random_range(1..=3) {
            let part = *["", "", "/marbles", "/marbles", "/score"].choose(rng).unwrap();
            if let Some(part) = json.pointer_mut(part) {
                *somewhere(part, rng) = wild.as_array().unwrap().choose(rng).unwrap().clone();
            }
        }
        let Ok(scene) = open_file("fuzz.json", json.to_string().as_bytes()) else { return false };
        let Job::Ready(Subject::Marbles(take)) = &scene.job else { panic!("a take is ready") };
        take.audit().faults();
        assert!(take.impacts().is_sorted_by_key(|impact| impact.time));
        let show: Show = scene.show(take.clone());
        assert!(Timeline::of(&show).duration().is_finite());
        true
    });
}

#[test]
fn proofs() {
    let mut sound: Value =
        serde_json::from_str(include_str!("../../../tests/cli/proof-1.json")).unwrap();
    // A low board and few marbles keep each run short.
    sound["releases"].as_array_mut().unwrap().truncate(3);
    sound["pegs"].as_array_mut().unwrap().truncate(12);
    let long = format!("0.{}", "37".repeat(900));
    let wild = json!([0, 1, 2, -1, 16, 2001, u64::MAX, 0.5, 1e-9, 1e-300, 17_000, -17_000, 1e9, 1e300,
        null, "", [], "0", "-0.5", "1e-3999", "1e3999", "1e9", "NaN", long, "Drop",
        {"kind": "formation"}, {"kind": "finale", "floor": -9}, {"kind": "bins", "floor": -1e9}]);
    let parts =
        ["", "", "/releases", "/releases", "/pegs", "/walls", "/targets", "/finish", "/floor"];
    fuzz(|rng| {
        let mut json = sound.clone();
        for _ in 0..rng.random_range(1..=3) {
            if let Some(part) = json.pointer_mut(parts.choose(rng).unwrap()) {
                *somewhere(part, rng) = wild.as_array().unwrap().choose(rng).unwrap().clone();
            }
        }
        let text = match rng.random_ratio(1, 8) {
            true => mutate_text(&json.to_string(), "-¦.¦e¦9¦\"¦,¦[¦]¦\\u0031", rng),
            false => json.to_string(),
        };
        let mut overrides = Overrides::default();
        overrides.set("digits", ["0", "0", "1", "16"][rng.random_range(0..4)]).unwrap();
        let Ok(scene) = open_files(&[("fuzz.json", text.as_bytes())], &overrides) else {
            return false;
        };
        let show = scene.solve(&Default::default()).unwrap().show;
        let Subject::Marbles(take) = &show.subject else { panic!("a proof is of marbles") };
        assert_eq!(take.marbles.len(), take.proof.as_ref().unwrap().releases.len());
        // Five of the eight notes have no release.
        assert!(take.control.is_some() || !show.presentation.score.audit(take).faults().is_empty());
        assert!(take.impacts().is_sorted_by_key(|impact| impact.time));
        assert!(Timeline::of(&show).duration().is_finite());
        true
    });
}
