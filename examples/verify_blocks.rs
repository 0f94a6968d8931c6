//! Counts out digits of π with the colliding blocks, then runs them back to their start.
//!
//!     cargo run --release --example verify_blocks -- 7

use std::error::Error;

use retrograde_core::Progress;
use retrograde_core::blocks::{Approximation, BlockRun, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let digits = std::env::args().nth(1).map_or(Ok(6), |digits| digits.parse())?;
    let run = BlockRun::new(Setup::digits(digits)?);
    println!("{} collisions", run.count());

    // Any collision can be had without visiting the ones before it.
    if let Some(middle) = run.collision(&(run.count() / 2u8)) {
        println!("Halfway, the small block's velocity is {:.6}", middle.state.velocities.small);
    }

    let reversal = run.verify(&Progress::default()).ok_or("cancelled")?;
    println!("{} collisions on the way back", reversal.reverse.total());
    println!("In mirrored order: {}", reversal.mirrored);
    println!("Exactly at the start: {}", reversal.returned_exactly);

    // Floats obey the same law, and do not come back. They cannot step the longest runs at all.
    if let Ok(trial) = run.approximate(Approximation::Events, true, &Progress::default())
        && let Some(back) = trial.back
    {
        println!("In f64 the small block misses its start by {:.1e}", back.position_miss.small);
    }

    if reversal.holds() { Ok(()) } else { Err("the run did not retrace itself".into()) }
}
