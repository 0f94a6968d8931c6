//! The fixed time step of a simple animation.

use super::state::Blocks;
use crate::blocks::step_progress::StepProgress;

/// Takes the expected steps, and returns the wall hits and the block hits.
///
/// Each step bounces whatever overlaps, then moves both blocks. It sees a collision only after the
/// blocks have sunk into it, and sees it again if one step does not carry them out.
pub(super) fn run(start: &mut Blocks, step: f64, progress: &StepProgress) -> [u64; 2] {
    let (mut blocks, mut walls, mut hits) = (*start, 0, 0);
    for _ in (0..progress.steps).take_while(|&done| progress.allows(done)) {
        if blocks.positions.small >= blocks.positions.large {
            blocks.bounce();
            hits += 1;
        }
        if blocks.positions.small <= 0.0 {
            blocks.velocities.small = -blocks.velocities.small;
            walls += 1;
        }
        blocks.advance(step);
    }
    *start = blocks;
    [walls, hits]
}
