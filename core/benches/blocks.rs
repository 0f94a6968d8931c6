//! Benchmarks of the colliding blocks. Each checks its answer.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use retrograde_core::Progress;
use retrograde_core::blocks::{Approximation, BlockRun, Count, Number, Setup};

/// The run that the steppers take.
const STEPPED_DIGITS: u32 = 8;
const STEPPED_COUNT: u64 = 31_415_926;

fn main() {
    divan::main();
}

fn run(digits: u32) -> BlockRun {
    BlockRun::new(Setup::digits(digits).expect("within the limit"))
}

/// The yardstick: the textbook's update of two velocities, and nothing else.
#[divan::bench(sample_count = 10, counters = [ItemsCount::new(STEPPED_COUNT)])]
fn bare_velocity_loop() {
    let mass = black_box(100f64.powi(STEPPED_DIGITS as i32 - 1));
    let (keep, from_large, from_small) =
        ((mass - 1.0) / (mass + 1.0), 2.0 * mass / (mass + 1.0), 2.0 / (mass + 1.0));
    let (mut small, mut large, mut count) = (0.0, -1.0, 0);
    while small > large {
        (small, large) = (from_large * large - keep * small, from_small * small + keep * large);
        count += 1;
        if small >= 0.0 {
            break;
        }
        small = -small;
        count += 1;
    }
    assert_eq!(count, STEPPED_COUNT);
}

#[divan::bench(sample_count = 10, counters = [ItemsCount::new(STEPPED_COUNT)])]
fn f64_count_only() {
    let trial = run(STEPPED_DIGITS).approximate(Approximation::Events, false, &Progress::default());
    assert_eq!(trial.map(|trial| trial.tally.total()), Ok(STEPPED_COUNT.into()));
}

#[divan::bench(sample_count = 5, counters = [ItemsCount::new(2 * STEPPED_COUNT)])]
fn f64_there_and_back() {
    let trial = run(STEPPED_DIGITS).approximate(Approximation::Events, true, &Progress::default());
    assert_eq!(trial.map(|trial| trial.tally.total()), Ok(STEPPED_COUNT.into()));
}

#[divan::bench(sample_count = 5, counters = [ItemsCount::new(2 * STEPPED_COUNT)])]
fn exact_there_and_back() {
    let reversal = run(STEPPED_DIGITS).verify(&Progress::default()).unwrap();
    assert!(reversal.holds() && reversal.reverse.total() == STEPPED_COUNT.into());
}

/// Each count is checked by the last six of that many digits of π.
#[divan::bench(sample_count = 3, args = [(100, 117_067), (1_000, 420_198), (10_000, 637_567)])]
fn proved_count((digits, ending): (u32, u32)) {
    assert_eq!(run(digits).count() % Count::from(1_000_000u32), ending.into());
}

/// What one frame of the workbench asks for. At time 2 the run is exactly half over.
#[divan::bench(args = [11, 100])]
fn state_at_a_time(bencher: Bencher, digits: u32) {
    let (run, time) = (run(digits), Number::from(2));
    bencher.bench(|| assert_eq!(run.state_at(&time).tally.total(), run.count() >> 1));
}
