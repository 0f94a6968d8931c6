//! Runs there and back. The tests with wrong laws are beside the stepper.

use retrograde_core::Progress;
use retrograde_core::blocks::Arithmetic;

use crate::{digits, oracle, run};

#[test]
fn a_short_run_returns_in_fractions() {
    let reversal = digits(4).verify(&Progress::default()).unwrap();
    assert_eq!(reversal.arithmetic, Arithmetic::Fractions);
    assert_eq!(reversal.reverse.total(), 3141u16.into());
    assert!(reversal.holds());
}

#[test]
fn a_long_run_returns_to_the_bit_and_reports_its_progress() {
    let progress = Progress::default();
    let reversal = digits(7).verify(&progress).unwrap();
    assert_eq!(reversal.arithmetic, Arithmetic::Grid { bits: 128 });
    assert_eq!(reversal.reverse.total().to_string(), oracle::pi(7));
    assert!(reversal.holds());
    assert!(progress.fraction() > 0.9);
}

#[test]
fn a_cancelled_run_stops_and_gives_no_verdict() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(digits(11).verify(&progress), None);
}

#[test]
fn long_runs_return_whichever_contact_comes_first() {
    for motion in
        ["-1,-2 1,20", "-1,-2 19,20", "30000,0.5 1,2", "-7,0 0.001,1e6", "1/3,-1/7 1/11,5"]
    {
        let reversal = run(&format!("0.7,1e9 {motion}")).verify(&Progress::default()).unwrap();
        assert_eq!(reversal.arithmetic, Arithmetic::Grid { bits: 128 }, "{motion}");
        assert!(reversal.holds(), "{motion}: {reversal:?}");
    }
}

#[test]
fn a_run_too_fine_for_128_bits_gets_longer_numbers() {
    let nearly_simultaneous = format!("1,1e8 -1,-2 1,2.{}1", "0".repeat(60));
    for text in [&nearly_simultaneous, "1,1e8 1e-90,-1 1,2", "1,1e1000 1e4,1 1,2"] {
        let reversal = run(text).verify(&Progress::default()).unwrap();
        assert!(matches!(reversal.arithmetic, Arithmetic::Grid { bits } if bits > 128), "{text}");
        assert!(reversal.holds(), "{text}: {reversal:?}");
    }
}

#[test]
fn a_run_too_long_to_step_is_verified_by_powers() {
    for length in [12, 40, 762] {
        let reversal = digits(length).verify(&Progress::default()).unwrap();
        assert!(matches!(reversal.arithmetic, Arithmetic::Powers { .. }));
        assert_eq!(reversal.reverse.total().to_string(), oracle::pi(length));
        assert!(reversal.holds(), "{reversal:?}");
    }
}

#[test]
fn powers_find_a_start_that_is_tiny_beside_the_distance_covered() {
    assert!(run("5,4 8e3,5e90 1e-100,7e-100").verify_by_powers().holds());
}
