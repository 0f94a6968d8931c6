//! Small shows, and measurements of what they sound like.

use std::f64::consts::TAU;

use retrograde_core::{Physics, Take, Target};
use retrograde_show::{Note, Presentation, Show, Subject};
use retrograde_sound::{Frame, SAMPLE_RATE, Soundscape};

pub const RATE: f64 = SAMPLE_RATE as f64;

pub fn note(time: f64, length: f64, pitch: u8, velocity: u8) -> Note {
    Note { time, length, pitch, velocity, track: 0, channel: 1 }
}

/// A show with no room, so that only what is under test is heard.
pub fn dry(take: Take) -> Show {
    let mut presentation = Presentation::default();
    presentation.sound.room = 0.0;
    Show { subject: Subject::Marbles(take), presentation }
}

/// A piano keyboard on which none of `notes` got a marble.
pub fn tune(notes: &[Note]) -> Show {
    let key = |pitch: u8| Target {
        left: pitch.into(),
        right: f64::from(pitch) + 1.0,
        y: 0.0,
        pitch: Some(pitch),
    };
    let mut take = Take::new(Physics::default());
    take.targets = (21..=108).map(key).collect();
    let mut show = dry(take);
    show.presentation.score.notes = notes.to_vec();
    show
}

pub fn listen(show: &Show, from: f64, speed: f64, seconds: f64) -> Vec<Frame> {
    Soundscape::of(show).unwrap().play(from, speed).take((seconds * RATE) as usize).collect()
}

pub fn between(sound: &[Frame], from: f64, to: f64) -> &[Frame] {
    &sound[(from * RATE) as usize..(to * RATE) as usize]
}

pub fn peak(sound: &[Frame]) -> f32 {
    sound.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The root-mean-square level of samples, in decibels from full scale.
fn decibels(samples: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = samples.len() as f64;
    10.0 * (samples.map(|sample| f64::from(sample).powi(2)).sum::<f64>() / count).log10()
}

pub fn level(sound: &[Frame]) -> f64 {
    decibels(sound.as_flattened().iter().copied())
}

/// Decibels by which the right channel is louder than the left.
pub fn lean(sound: &[Frame]) -> f64 {
    decibels(sound.iter().map(|frame| frame[1])) - decibels(sound.iter().map(|frame| frame[0]))
}

/// Decibels by which the slope of the sound is stronger than the sound: more with more treble.
pub fn brightness(sound: &[Frame]) -> f64 {
    decibels(sound.windows(2).map(|pair| pair[1][0] - pair[0][0])) - level(sound)
}

/// When the sound first reaches a tenth of its peak.
pub fn onset(sound: &[Frame]) -> f64 {
    let loud = peak(sound) / 10.0;
    assert!(loud > 1e-5, "it is silent");
    sound.iter().position(|frame| peak(&[*frame]) >= loud).unwrap() as f64 / RATE
}

/// The size of the Fourier component at `hertz`.
pub fn strength(sound: &[Frame], hertz: f64) -> f64 {
    let (sin, cos) = (TAU * hertz / RATE).sin_cos();
    let turn = |(re, im): (f64, f64), [left, right]: &Frame| {
        (re * cos - im * sin + f64::from(left + right), re * sin + im * cos)
    };
    let (re, im) = sound.iter().fold((0.0, 0.0), turn);
    re.hypot(im)
}
