//! Counts the legs that a sweep traces, and remembers those that it would trace again and again.
//!
//! A change frees the marbles that the changed one used to hit. Each then goes on alone from a leg
//! that it already has, and does so in just the same way in every one of some dozens of tries.

use crate::trace::leg::Leg;
use crate::trace::track::Ahead;

/// The ways that are remembered at once. One change frees fewer than a dozen marbles.
const SLOTS: usize = 251;

/// How a marble goes on alone from the leg that has this stamp, as far as that has been traced.
#[derive(Clone, Debug, Default)]
struct LoneWay {
    stamp: u32,
    legs: Vec<(Leg, Ahead)>,
}

#[derive(Debug)]
pub(super) struct Tracer {
    /// Legs that have been asked for, which is the measure of a sweep's effort.
    pub count: u64,
    lone_ways: Vec<LoneWay>,
}

impl Default for Tracer {
    fn default() -> Self {
        Self { count: 0, lone_ways: vec![LoneWay::default(); SLOTS] }
    }
}

impl Tracer {
    /// The leg that `trace` gives, and what ends it. If it is the one at `index` in the lone way from
    /// the leg with the stamp `alone_from`, it may be known already.
    #[inline]
    pub fn leg(
        &mut self,
        alone_from: Option<u32>,
        index: usize,
        trace: impl FnOnce() -> (Leg, Ahead),
    ) -> (Leg, Ahead) {
        self.count += 1;
        let way = alone_from.map(|stamp| {
            let way = &mut self.lone_ways[stamp as usize % SLOTS];
            if way.stamp != stamp {
                way.stamp = stamp;
                way.legs.clear();
            }
            way
        });
        if let Some(&known) = way.as_ref().and_then(|way| way.legs.get(index)) {
            return known;
        }
        let traced = trace();
        if let Some(way) = way.filter(|way| way.legs.len() == index) {
            way.legs.push(traced);
        }
        traced
    }
}
