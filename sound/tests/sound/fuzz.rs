//! Seeded fuzzing. No font and no song may panic, clip, or make a sample that is not a number.
//!
//! `RETROGRADE_FUZZ_CASES` sets how many cases each test tries, and `RETROGRADE_FUZZ_SEED` the seed
//! of the first. A failure prints the seed that repeats it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;
use retrograde_show::output::{Clip, Instrument};
use retrograde_show::performance::{Body, Message, Standard};
use retrograde_show::{Files, Show};
use retrograde_sound::Soundscape;

use crate::band::{at, band, font};

/// Plays a moment of the show of each seed, and returns the share that could be played.
fn fuzz(show_of: impl Fn(&mut Rng) -> Show) -> f64 {
    let setting = |name, default| std::env::var(name).map_or(default, |n| n.parse().unwrap());
    let (first, cases): (u64, u64) =
        (setting("RETROGRADE_FUZZ_SEED", 0), setting("RETROGRADE_FUZZ_CASES", 60));
    let case = |rng: &mut Rng| {
        let Ok(sounds) = Soundscape::of(&show_of(rng)) else { return false };
        let speed = *[1.0, 1.0, 4.0, -1.0].choose(rng).unwrap();
        let frames = sounds.play(rng.random_range(0.0..0.6), speed).take(10_000);
        assert!(frames.flatten().all(|sample| sample.abs() < 1.0));
        true
    };
    let run = |&seed: &u64| {
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut Rng::seed_from_u64(seed))));
        outcome.unwrap_or_else(|_| panic!("failed with RETROGRADE_FUZZ_SEED={seed}"))
    };
    (first..first + cases).filter(run).count() as f64 / cases as f64
}

/// A data byte, often at an edge.
fn byte(rng: &mut Rng) -> u8 {
    let any = rng.random_range(0..128);
    *[0, 1, 2, 64, 127, any, any, any].choose(rng).unwrap()
}

#[test]
fn soundfonts() {
    let tables = font().windows(4).position(|name| name == b"pdta").unwrap();
    let played = fuzz(|rng| {
        let mut bytes = font();
        for _ in 0..rng.random_range(1..=6) {
            let from = if rng.random_bool(0.9) { tables } else { 0 };
            let place = rng.random_range(from..bytes.len());
            bytes[place] = byte(rng) + 128 * u8::from(rng.random_bool(0.3));
        }
        let mut show =
            band(&[at(0.0, 0x90, byte(rng), 99), at(0.1, 0x99, 40, 99), at(0.4, 0xB0, 123, 0)]);
        show.presentation.files = Files::in_memory().with("tiny.sf2", bytes);
        show
    });
    assert!(played > 0.0);
}

fn message(rng: &mut Rng) -> Message {
    const CONTROLLERS: [u8; 14] = [0, 1, 6, 7, 10, 11, 38, 64, 66, 100, 101, 120, 121, 123];
    let (channel, value) = (*[0, 0, 9].choose(rng).unwrap(), byte(rng));
    let body = match rng.random_range(0..20) {
        0..6 => Body::Channel(0x90 + channel, byte(rng), value),
        6..12 => Body::Channel(0xB0 + channel, *CONTROLLERS.choose(rng).unwrap(), value),
        12..15 => Body::Channel(rng.random_range(0x80..0xF0), byte(rng), value),
        15 => Body::Reset(Standard::Xg),
        16 => Body::Drums(rng.random(), rng.random()),
        17 => Body::KeyShift(channel + 1, rng.random()),
        18 => Body::MasterTune(rng.random()),
        _ => Body::MasterVolume(rng.random()),
    };
    let time = f64::from(rng.random_range(0..6)) / 10.0;
    Message { time, track: rng.random_range(0..2), port: u8::from(rng.random_bool(0.1)), body }
}

#[test]
fn songs() {
    let played = fuzz(|rng| {
        let first = at(0.0, 0x90, byte(rng), 99);
        let messages = std::iter::once(first).chain((0..40).map(|_| message(rng)));
        let mut show = band(&messages.collect::<Vec<_>>());
        let sound = &mut show.presentation.sound;
        sound.instrument =
            *[Instrument::Auto, Instrument::Piano, Instrument::Marimba].choose(rng).unwrap();
        sound.soundfont.take_if(|_| rng.random_bool(0.3));
        sound.track_levels.insert(1, *[0.0, 1.0, 10.0].choose(rng).unwrap());
        show.presentation.clip = Clip::new(0.0, 0.3).ok().filter(|_| rng.random_bool(0.3));
        show
    });
    assert_eq!(played, 1.0);
}
