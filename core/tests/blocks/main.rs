//! The colliding blocks, against answers that are worked out in other ways.

mod counting;
mod floats;
mod numbers;
mod oracle;
mod reversal;

use retrograde_core::blocks::{BlockRun, Pair, Setup, SetupError};

/// Reads `m,M v,V x,X`.
fn setup(text: &str) -> Result<Setup, SetupError> {
    let mut numbers = text.split([' ', ',']).map(|number| number.parse().unwrap());
    let mut pair = || Pair::new(numbers.next().unwrap(), numbers.next().unwrap());
    Setup::new(pair(), pair(), pair())
}

fn run(text: &str) -> BlockRun {
    BlockRun::new(setup(text).unwrap())
}

fn digits(digits: u32) -> BlockRun {
    BlockRun::new(Setup::digits(digits).unwrap())
}
