//! What makes the piano one, and the bass of every instrument.

use retrograde_show::output::Instrument::{self, Glockenspiel, Marimba, Piano, Vibraphone};
use retrograde_sound::Frame;

use crate::ear::*;

fn played(instrument: Instrument, pitch: u8, held: f64, seconds: f64) -> Vec<Frame> {
    let mut show = tune(&[note(0.0, held, pitch, 100)]);
    show.presentation.sound.instrument = instrument;
    listen(&show, 0.0, 1.0, seconds)
}

#[test]
fn the_partials_of_middle_c_are_stretched_as_a_stiff_string_has_them() {
    let sound = played(Piano, 60, 1.0, 0.5);
    let at = |cents: i32| strength(&sound, 2_616.26 * (f64::from(cents) / 1200.0).exp2());
    let cents = (-10..60).max_by(|a, b| at(*a).total_cmp(&at(*b))).unwrap();
    // A stiffness of 2 to 4 in 10,000, as pianos have there, puts the tenth 17 to 34 cents sharp.
    assert!((17..=34).contains(&cents), "{cents}");
}

#[test]
fn a_held_note_falls_quickly_and_then_rings_on() {
    let sound = played(Piano, 60, 9.0, 5.2);
    let at = |time: f64| level(between(&sound, time, time + 0.2));
    let (prompt, after) = (at(0.0) - at(1.0), (at(2.0) - at(5.0)) / 3.0);
    assert!(after > 1.0 && prompt > 2.0 * after, "{prompt} and then {after} dB a second");
}

#[test]
fn the_strings_of_a_key_beat() {
    let sound = played(Piano, 69, 9.0, 4.2);
    let tenth = |tenth: u32| {
        strength(between(&sound, 0.1 * f64::from(tenth), 0.1 * f64::from(tenth + 1)), 880.5)
    };
    let strengths: Vec<f64> = (5..40).map(tenth).collect();
    assert!(strengths.windows(4).any(|run| run[3] > 1.1 * run[0]), "it only ever falls");
}

#[test]
fn only_the_top_keys_have_no_dampers() {
    let lost = |pitch| {
        let [held, let_go] = [2.0, 0.1].map(|held| played(Piano, pitch, held, 0.6));
        let fall = |sound| level(between(sound, 0.0, 0.08)) - level(between(sound, 0.5, 0.6));
        fall(&let_go) - fall(&held)
    };
    assert!(lost(60) > 30.0 && lost(96).abs() < 3.0, "{} and {}", lost(60), lost(96));
}

/// What a phone's loudspeaker leaves of a sound: 24 dB an octave less below about 400 Hz.
fn on_a_phone(sound: &[Frame]) -> Vec<Frame> {
    let mut lows = [0.0_f32; 4];
    let mut pass = |sample| {
        lows.iter_mut().fold(sample, |sample, low| {
            *low += 0.03 * (sample - *low);
            sample - *low
        })
    };
    sound.iter().map(|[left, right]| [pass(left + right); 2]).collect()
}

#[test]
fn bass_notes_carry_on_a_phone() {
    for instrument in [Piano, Vibraphone, Marimba, Glockenspiel] {
        let pitches = [72, 24, 33, 40, 48];
        let notes = (0..).zip(pitches).map(|(at, pitch)| note(f64::from(at), 0.3, pitch, 80));
        let mut show = tune(&notes.collect::<Vec<_>>());
        show.presentation.sound.instrument = instrument;
        show.presentation.sound.loudness = -30.0;
        let sound = on_a_phone(&listen(&show, 0.0, 1.0, 4.3));
        let at = |time: u32| level(between(&sound, time.into(), f64::from(time) + 0.3));
        for (time, pitch) in (0..).zip(pitches) {
            assert!(at(0) - at(time) < 10.0, "{instrument:?} {pitch}: {}", at(0) - at(time));
        }
    }
}
