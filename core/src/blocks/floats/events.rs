//! From collision to collision in floats. Both loops return the wall hits, then the block hits.

use super::state::Blocks;
use crate::blocks::step_progress::StepProgress;
use crate::blocks::{Contact, Pair};

/// Where a loop gives up, since rounding could keep the blocks rattling for ever.
fn most(progress: &StepProgress) -> u64 {
    2 * progress.steps + StepProgress::BATCH
}

/// Runs for a model time.
pub(super) fn run(start: &mut Blocks, time: f64, progress: &StepProgress) -> [u64; 2] {
    let (mut blocks, mut left, mut walls, mut hits) = (*start, time, 0, 0);
    for _ in (0..most(progress)).take_while(|&done| progress.allows(done)) {
        let (x, v) = (blocks.positions, blocks.velocities);
        let to_wall = if v.small < 0.0 { x.small / -v.small } else { f64::INFINITY };
        let to_block = if v.small > v.large {
            (x.large - x.small) / (v.small - v.large)
        } else {
            f64::INFINITY
        };
        if to_wall < to_block && to_wall < left {
            blocks.advance(to_wall);
            blocks.velocities.small = -v.small;
            (left, walls) = (left - to_wall, walls + 1);
        } else if to_block < left {
            blocks.advance(to_block);
            blocks.bounce();
            (left, hits) = (left - to_block, hits + 1);
        } else {
            break;
        }
    }
    blocks.advance(left);
    *start = blocks;
    [walls, hits]
}

/// Counts until the blocks part. After the first contact the velocities alone
/// decide, so it leaves the positions behind and takes a block hit and a wall hit in one map.
pub(super) fn count(blocks: &mut Blocks, first: Contact, progress: &StepProgress) -> [u64; 2] {
    let (kicks, Pair { mut small, mut large }) = (blocks.kicks, blocks.velocities);
    let keep = 1.0 - kicks.small;
    let wall_first = u64::from(first == Contact::Wall);
    if first == Contact::Wall {
        small = -small;
    }
    let mut rounds = 0;
    let mut missed_wall = false;
    'parted: while 2 * rounds < most(progress) && progress.allows(2 * rounds) {
        for _ in 0..StepProgress::BATCH {
            if small <= large {
                break 'parted;
            }
            (small, large) =
                (keep * small - kicks.large * large, kicks.small * small + keep * large);
            rounds += 1;
            if small <= 0.0 {
                (small, missed_wall) = (small.abs(), true);
                break 'parted;
            }
        }
    }
    blocks.velocities = Pair::new(small, large);
    [wall_first + rounds - u64::from(missed_wall), rounds]
}
