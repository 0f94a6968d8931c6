//! A marble's way through a sweep, and the other marbles that hang on it.

use super::spacetime_index::LegId;
use crate::refine::path::Start;
use crate::trace::leg::Leg;

/// A marble's way so far. One that has not started, or was given up, has no legs.
#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    pub legs: Vec<Leg>,
    /// What it does beyond its legs.
    pub tail: Vec<Leg>,
    /// Whether the last leg comes to a dead end. Otherwise it comes to the finish.
    pub is_stuck: bool,
}

impl Way {
    #[inline]
    pub fn get(&self, leg: usize) -> Option<&Leg> {
        if leg >= LegId::TAIL { self.tail.get(leg - LegId::TAIL) } else { self.legs.get(leg) }
    }

    /// The index of the leg that must change when this `leg`, which may be in the tail, is in trouble.
    pub fn leg_behind(&self, leg: usize) -> usize {
        match self.tail.first().zip(self.legs.first()) {
            _ if leg < LegId::TAIL => leg,
            Some((tail, first)) if tail.flight.time > first.flight.time => self.legs.len() - 1,
            _ => 0,
        }
    }

    /// Its hits on other marbles.
    pub fn hits(&self) -> usize {
        self.legs.iter().filter(|leg| leg.follows_a_collision()).count()
    }
}

/// Every marble that a change to the legs `seeds` reaches through collisions, each with the first
/// of its legs that it reaches. False, and unfinished, if they are more than `most`.
pub(super) fn reached(ways: &[Way], seeds: &[LegId], most: usize, found: &mut Vec<LegId>) -> bool {
    found.clear();
    found.extend(seeds);
    let mut next = 0;
    while let Some(&LegId { marble, leg }) = found.get(next).filter(|_| found.len() <= most) {
        next += 1;
        for later in ways[marble].legs.iter().skip(leg + 1) {
            let Start::Marble { other, flight } = later.start else { continue };
            match found.iter().position(|known| known.marble == other) {
                None => found.push(LegId { marble: other, leg: flight - 1 }),
                Some(known) if flight - 1 < found[known].leg => {
                    found[known].leg = flight - 1;
                    next = next.min(known);
                }
                Some(_) => {}
            }
        }
    }
    found.len() <= most
}
