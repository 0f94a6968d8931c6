//! The bars, the room and the limiter.

use retrograde_show::Show;
use retrograde_show::output::Instrument::{Glockenspiel, Marimba, Vibraphone};

use crate::ear::*;

#[test]
fn every_instrument_is_on_time_and_in_tune_across_the_piano() {
    for instrument in [Vibraphone, Marimba, Glockenspiel] {
        for (pitch, hertz) in [(21, 27.5), (45, 110.0), (60, 261.626), (69, 440.0), (108, 4186.009)]
        {
            let mut show = tune(&[note(0.1234, 2.0, pitch, 90)]);
            show.presentation.sound.instrument = instrument;
            let sound = listen(&show, 0.0, 1.0, 1.5);
            let late = onset(&sound) - 0.1234;
            assert!((0.0..0.002).contains(&late), "{instrument:?} {pitch} is {late} s late");
            let at = |cents: i32| strength(&sound, hertz * (f64::from(cents) / 1200.0).exp2());
            let tried = (-50..=50).step_by(2).chain([-1200, 1200]);
            let cents = tried.max_by(|a, b| at(*a).total_cmp(&at(*b))).unwrap();
            assert!(cents.abs() <= 4, "{instrument:?} {pitch} is off by {cents} cents");
        }
    }
}

#[test]
fn the_room_and_the_damper_do_not_pull_a_short_note_out_of_tune() {
    for pitch in 21..=96 {
        let mut show = tune(&[note(0.0, 0.15, pitch, 96)]);
        show.presentation.sound = Default::default();
        let sound = listen(&show, 0.0, 1.0, 0.5);
        let at = |cents: i32| {
            strength(
                &sound,
                440.0 * ((f64::from(pitch) - 69.0) / 12.0 + f64::from(cents) / 1200.0).exp2(),
            )
        };
        let cents = (-12..=12).max_by(|a, b| at(*a).total_cmp(&at(*b))).unwrap();
        assert!(cents.abs() <= 4, "{pitch} is off by {cents} cents");
    }
}

#[test]
fn louder_is_brighter() {
    let sound = listen(&tune(&[note(0.0, 0.3, 60, 30), note(2.0, 0.3, 60, 120)]), 0.0, 1.0, 2.2);
    let (soft, hard) = (between(&sound, 0.0, 0.1), between(&sound, 2.0, 2.1));
    assert!(level(hard) > level(soft) + 12.0);
    assert!(brightness(hard) > brightness(soft) + 2.0);
}

#[test]
fn a_bar_is_damped_by_the_later_of_its_key_and_its_own_pedal() {
    let after_a_second = |length, pedal: &[(u8, f64, f64)]| {
        let mut show = tune(&[note(0.0, length, 60, 90)]);
        show.presentation.score.pedal = pedal.to_vec();
        level(between(&listen(&show, 0.0, 1.0, 1.2), 1.0, 1.2))
    };
    let (held, short) = (after_a_second(2.0, &[]), after_a_second(0.2, &[]));
    assert!(short < held - 40.0);
    assert_eq!(after_a_second(0.2, &[(1, 0.1, 2.0)]), held);
    assert_eq!(after_a_second(0.2, &[(2, 0.1, 2.0)]), short, "another channel's pedal");
    assert_eq!(after_a_second(0.2, &[(1, 0.3, 2.0)]), short, "a pedal that comes too late");
}

#[test]
fn low_keys_are_on_the_left_and_high_keys_on_the_right() {
    let lean_of = |pitch| lean(&listen(&tune(&[note(0.0, 1.0, pitch, 90)]), 0.0, 1.0, 0.2));
    assert!(lean_of(28) < -5.0 && lean_of(64).abs() < 0.5 && lean_of(101) > 5.0);
}

#[test]
fn the_whole_keyboard_hammered_at_ten_times_the_level_does_not_clip() {
    let hammered =
        |step: u32| (21..=108).map(move |pitch| note(f64::from(step) * 0.03, 1.0, pitch, 127));
    let mut show = tune(&(0..40).flat_map(hammered).collect::<Vec<_>>());
    (show.presentation.sound.levels.keys, show.presentation.sound.room) = (10.0, 1.0);
    let loudest = peak(&listen(&show, 0.0, 1.0, 1.5));
    assert!((0.8..0.85).contains(&loudest), "{loudest}");
}

fn scale() -> Show {
    tune(
        &(0..12)
            .map(|step| note(0.4 * f64::from(step), 3.0, 60 + step % 7, 70))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn starting_in_the_middle_sounds_as_playing_up_to_it_does() {
    let (whole, part) = (listen(&scale(), 0.0, 1.0, 4.5), listen(&scale(), 3.5, 1.0, 1.0));
    let differences =
        between(&whole, 3.5, 4.5).iter().zip(&part).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]);
    assert!(level(&differences.collect::<Vec<_>>()) < level(&part) - 50.0);
}

#[test]
fn speed_moves_a_strike_and_leaves_its_pitch() {
    let show = tune(&[note(2.0, 1.0, 69, 90)]);
    for (from, speed, heard) in
        [(1.95, 0.05, 1.0), (0.0, 4.0, 0.5), (3.0, -1.0, 1.0), (3.0, -2.0, 0.5)]
    {
        let sound = listen(&show, from, speed, 1.5);
        assert!((onset(&sound) - heard).abs() < 0.002, "at speed {speed}");
        assert!(strength(&sound, 440.0) > 10.0 * strength(&sound, 466.0));
    }
    assert_eq!(peak(&listen(&show, 2.0, 0.0, 0.1)), 0.0);
}

#[test]
fn the_room_rings_on_after_the_bar_and_then_dies_away() {
    let mut show = tune(&[note(0.0, 0.05, 72, 100)]);
    let dry = listen(&show, 0.0, 1.0, 8.0);
    show.presentation.sound.room = 1.0;
    let wet = listen(&show, 0.0, 1.0, 8.0);
    assert!(level(between(&wet, 0.8, 1.0)) > level(between(&dry, 0.8, 1.0)) + 20.0);
    assert!(peak(between(&wet, 7.0, 8.0)) < 1e-5);
}
