//! The approximations that are offered for teaching.

use retrograde_core::Progress;
use retrograde_core::blocks::{Approximation, TrialError};

use crate::{digits, run};

#[test]
fn both_float_loops_find_the_proved_count_and_velocities() {
    for text in [
        "1,1e8 0,-1 1,2",
        "1,1e6 0,-1 1,2",
        "1,100 -1,-2 1,20",
        "1,100 -1,-2 19,20",
        "9,2 -3,1 1,2",
        "1,5 1,2 1,2",
    ] {
        let (run, end) = (run(text), run(text).end());
        for there_and_back in [false, true] {
            let trial = run
                .approximate(Approximation::Events, there_and_back, &Progress::default())
                .unwrap();
            assert_eq!(trial.tally, end.tally, "{text}");
            assert!(
                (trial.velocities.small - end.velocities.small.to_f64()).abs() < 1e-6,
                "{text}"
            );
            assert!(
                (trial.velocities.large - end.velocities.large.to_f64()).abs() < 1e-6,
                "{text}"
            );
        }
    }
}

#[test]
fn floats_land_near_the_start_but_not_on_it() {
    let trial = digits(6).approximate(Approximation::Events, true, &Progress::default()).unwrap();
    let back = trial.back.unwrap();
    assert_eq!(back.tally, trial.tally);
    for miss in [back.position_miss.small, back.velocity_miss.small] {
        assert!(miss > 0.0 && miss < 1e-4, "{miss}");
    }
}

#[test]
fn a_time_step_counts_right_only_when_it_is_short_enough() {
    let count = |step| {
        digits(4)
            .approximate(Approximation::TimeStep(step), false, &Progress::default())
            .unwrap()
            .tally
            .total()
    };
    assert_eq!(count(1e-6), 3141u16.into());
    assert!(count(0.01) < 3141u16.into());
}

#[test]
fn trials_that_cannot_finish_are_refused() {
    let refusal = |length, approximation| {
        digits(length).approximate(approximation, false, &Progress::default()).unwrap_err()
    };
    assert_eq!(refusal(12, Approximation::Events), TrialError::TooManyCollisions);
    assert_eq!(refusal(200, Approximation::TimeStep(0.1)), TrialError::Range);
    assert_eq!(refusal(3, Approximation::TimeStep(0.0)), TrialError::TimeStep(0.0));
    assert!(matches!(refusal(3, Approximation::TimeStep(1e-30)), TrialError::TooManySteps(_)));
}
