//! Finds a past in which a marble touches no other.

use crate::random::Random;
use crate::search::Search;
use crate::search::fall_time::Pace;
use crate::trace::Obstacles;
use crate::trace::leg::{Fate, Past};

/// Falls of the lookup that are tried before the longest-lived is steered on demand, and that are
/// tried when there is no steering.
const PROBES: (usize, usize) = (10, 1200);

/// Failed nudges in a row before a climb is given up.
const PATIENCE: usize = 40;

/// Rounds of probing and climbing in one try at a goal.
const ROUNDS: usize = 4;

/// How marbles may find their pasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freedom {
    LookupOnly,
    OnDemand,
}

/// A past for a goal, and the marble that must be lifted to make room, if any.
pub(crate) struct Solo {
    pub past: Past,
    pub lifted: Option<usize>,
}

impl Search<'_> {
    /// One more try at a goal that has had `tries`. After the first, it hurries, and the marble
    /// that blocks its best past may have to make way.
    pub fn find_alone(
        &self,
        marble: usize,
        (freedom, tries): (Freedom, usize),
        random: &mut Random,
    ) -> Option<Solo> {
        let mut everyone = self.obstacles(marble);
        if tries > 0 {
            everyone.pace = Pace::quick(&self.world.board);
        }
        let past = self.best_past(marble, (freedom, tries), everyone, random)?;
        match past.fate {
            Fate::Released => Some(Solo { past, lifted: None }),
            Fate::Blocked(block)
                if tries > 0 && self.crowd.pasts()[block.marble].hits() < tries =>
            {
                let obstacles = Obstacles { ignored: block.marble, ..everyone };
                let past = self.best_past(marble, (freedom, tries), obstacles, random)?;
                past.is_released().then_some(Solo { past, lifted: Some(block.marble) })
            }
            _ => None,
        }
    }

    /// A released past, or failing that the longest-lived that was seen.
    fn best_past(
        &self,
        marble: usize,
        (freedom, tries): (Freedom, usize),
        obstacles: Obstacles,
        random: &mut Random,
    ) -> Option<Past> {
        let fresh = || Past { marble, ..Past::default() };
        let probes = if freedom == Freedom::OnDemand { PROBES.0 } else { PROBES.1 };
        let (mut best, mut trial) = (fresh(), fresh());
        for round in tries * ROUNDS..(tries + 1) * ROUNDS {
            let mut past = fresh();
            for probe in round * probes..(round + 1) * probes {
                if past.is_released() || !self.probe(&mut trial, probe, &obstacles, random) {
                    break;
                }
                if obstacles.pace.prefers(&trial, &past) {
                    std::mem::swap(&mut past, &mut trial);
                }
            }
            if freedom == Freedom::OnDemand && !past.legs.is_empty() {
                self.world.climb(&mut past, obstacles, PATIENCE, random);
            }
            let is_sound = !past.is_released() || self.world.is_clear(&past);
            if is_sound && !past.legs.is_empty() && obstacles.pace.prefers(&past, &best) {
                best = past;
            }
            if best.is_released() {
                break;
            }
        }
        (!best.legs.is_empty()).then_some(best)
    }
}
