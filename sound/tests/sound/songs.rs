//! Whole songs: their loudness, their clips, and what marbles play when they miss.

use ebur128::{EbuR128, Mode};
use retrograde_core::{Flight, Marble, Vec2};
use retrograde_show::output::{Clip, Instrument, Timeline};
use retrograde_show::{Show, Subject};
use retrograde_sound::{Frame, SAMPLE_RATE};

use crate::ear::*;

/// The loudness in LUFS, and the true peak in decibels.
fn metered(sound: &[Frame]) -> (f64, f64) {
    let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::I | Mode::TRUE_PEAK).unwrap();
    meter.add_frames_f32(sound.as_flattened()).unwrap();
    let peak = meter.true_peak(0).unwrap().max(meter.true_peak(1).unwrap());
    (meter.loudness_global().unwrap(), 20.0 * peak.log10())
}

#[test]
fn soft_and_loud_songs_come_out_as_loud_as_was_asked() {
    for (instrument, velocity, seconds, wanted) in [
        (Instrument::Piano, 20, 6, -14.0),
        (Instrument::Glockenspiel, 127, 6, -14.0),
        (Instrument::Marimba, 60, 6, -23.0),
        // Too long to be heard whole, and it swells.
        (Instrument::Vibraphone, 30, 80, -14.0),
    ] {
        let step = |step: u32| {
            let velocity = (velocity + step / 4).min(127) as u8;
            note(0.25 * f64::from(step), 0.3, 48 + (step * 7 % 36) as u8, velocity)
        };
        let mut show = tune(&(0..4 * seconds).map(step).collect::<Vec<_>>());
        (show.presentation.sound.instrument, show.presentation.sound.loudness) =
            (instrument, wanted);
        let (loudness, peak) = metered(&listen(&show, 0.0, 1.0, f64::from(seconds) + 1.0));
        assert!(
            (loudness - wanted).abs() < 0.5 && peak < -1.0,
            "{instrument:?}: {loudness}, {peak}"
        );
    }
}

/// A4 at 1 s, C5 at 2 s and E5 at 3 s, with marbles that land at these times on these keys.
fn landing(arrivals: &[(f64, u8)]) -> Show {
    let mut show = tune(&[note(1.0, 0.2, 69, 80), note(2.0, 0.2, 72, 80), note(3.0, 0.2, 76, 80)]);
    show.presentation.sound.levels.floor = 0.0;
    let Subject::Marbles(take) = &mut show.subject else { unreachable!() };
    for (goal, &(time, pitch)) in arrivals.iter().enumerate() {
        let mut marble = Marble::default();
        marble.flights.push(Flight::new(time - 1.0, Vec2::new(pitch.into(), 9.0), Vec2::zeros()));
        (marble.arrival, marble.end) = (time, time);
        (marble.target, marble.goal) = (usize::from(pitch - 21), Some(goal));
        take.marbles.push(marble);
    }
    show
}

fn is_heard(sound: &[Frame], time: f64, hertz: f64) -> bool {
    let part = between(sound, time, time + 0.1);
    strength(part, hertz) > 0.05 * part.len() as f64
}

#[test]
fn marbles_that_miss_their_notes_sound_the_keys_that_they_strike() {
    let sound = listen(&landing(&[(1.0, 69), (2.4, 81)]), 0.0, 1.0, 3.2);
    assert!(is_heard(&sound, 1.0, 440.0) && is_heard(&sound, 2.4, 880.0));
    assert!(!is_heard(&sound, 2.0, 523.3) && !is_heard(&sound, 3.0, 659.3));
}

#[test]
fn notes_with_no_marble_sound_among_those_that_have_one() {
    let mut show = landing(&[(1.0, 69)]);
    show.presentation.score.unstruck.push(note(2.5, 0.2, 81, 80));
    let sound = listen(&show, 0.0, 1.0, 2.7);
    assert!(is_heard(&sound, 2.0, 523.3) && is_heard(&sound, 2.5, 880.0));
}

#[test]
fn a_clip_plays_only_its_own_notes_and_its_last_rings_into_silence() {
    let mut show = landing(&[(1.0, 69), (2.0, 72), (3.0, 76)]);
    show.presentation.clip = Clip::new(1.5, 2.5).ok();
    let duration = Timeline::of(&show).duration();
    let sound = listen(&show, 0.0, 1.0, duration);
    assert!((onset(&sound) - 0.5).abs() < 0.003);
    assert!(is_heard(&sound, 1.3, 523.3) && !is_heard(&sound, 1.5, 659.3));
    assert!(peak(between(&sound, duration - 0.05, duration)) < 1e-3);
}
