//! Solves targets of your own: a wave that runs along twelve pads and back.
//!
//! `cargo run --release --example solve_targets`

use retrograde_core::{BoardSpec, Ending, Goal, SolveSettings, Target};
use retrograde_reverse::{Progress, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pad = |index: u8| {
        let left = 2.5 * f64::from(index);
        Target { left, right: left + 1.5, y: 0.0, pitch: None }
    };
    let there_and_back = (0..12).chain((0..11).rev());
    let goals = there_and_back.zip(0..).map(|(pad, beat)| Goal::new(pad, 0.2 * f64::from(beat)));
    let ending = Ending::keys(&BoardSpec::default(), (0..12).map(pad).collect(), goals.collect())?;

    let take = solve(&ending, &SolveSettings::default(), &Progress::default())?;
    for marble in &take.marbles {
        let start = marble.flights[0];
        println!(
            "released at {:5.2} s from x = {:5.2}, it lands on pad {:2} at {:5.2} s",
            start.time, start.position.x, marble.target, marble.arrival
        );
    }
    let audit = take.audit();
    println!(
        "{} collisions; worst bounce error {:.1e}",
        audit.collisions, audit.worst_bounce_error
    );
    Ok(())
}
