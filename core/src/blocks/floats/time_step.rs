//! The fixed time step of a simple animation.

use super::{BATCH, Blocks};

/// Takes `steps` steps, and returns the wall hits and the block hits.
///
/// Each step bounces whatever overlaps, then moves both blocks. It sees a collision only after the
/// blocks have sunk into it, and sees it again if one step does not carry them out.
pub(super) fn run(
    start: &mut Blocks,
    step: f64,
    steps: u64,
    report: &mut dyn FnMut(u64),
) -> [u64; 2] {
    let (mut blocks, mut walls, mut hits) = (*start, 0, 0);
    for done in 0..steps {
        if blocks.positions.small >= blocks.positions.large {
            blocks.bounce();
            hits += 1;
        }
        if blocks.positions.small <= 0.0 {
            blocks.velocities.small = -blocks.velocities.small;
            walls += 1;
        }
        blocks.advance(step);
        if done % BATCH == 0 {
            report(done);
        }
    }
    *start = blocks;
    [walls, hits]
}
