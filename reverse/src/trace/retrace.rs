//! Retracing a path that has hardly moved.
//!
//! A nudge takes many bounces to grow large enough to matter. Until then the marble hits the same
//! pegs as before and meets no other, so neither is searched for. That is nearly always true, and
//! a finished past is checked in full.

use retrograde_core::{Flight, Source};

use crate::trace::World;
use crate::trace::leg::{Leg, Past};

/// The change in a velocity, as a share of it, below which a leg counts as unmoved.
const UNMOVED: f64 = 1.0 / 64.0;

/// The share of a leg that is searched for a hit that was overlooked. The rest is its own hit.
const SEARCHED: f64 = 1.0 - 1e-6;

impl World {
    /// Traces on from the last leg of `past` for as long as it keeps to `before`, the legs that
    /// it had before it was nudged.
    #[inline]
    pub fn retrace(&self, past: &mut Past, before: &[Leg]) {
        let mut leg = *past.last();
        let first = past.legs.len() - 1;
        for (index, [was, then]) in before.array_windows().enumerate().skip(first) {
            let hit = match then.peg {
                Some(peg) => self.board.hit_near(&leg.flight, peg, was.span),
                None if then.partner.is_some() => None,
                None => self.fly(&mut leg, true).0.filter(|hit| hit.peg.is_none()),
            };
            let Some(hit) = hit else { return };
            let next = Flight { source: Source::OnDemand, ..self.board.bounce(&leg.flight, &hit) };
            let change = (next.velocity - then.flight.velocity).norm_squared();
            if change > UNMOVED * UNMOVED * next.velocity.norm_squared() {
                return;
            }
            past.legs[index].span = hit.span;
            leg = then.moved_to(next);
            past.legs.push(leg);
        }
    }

    /// Whether no leg of `past` passes through a peg or a wall, as a retraced one might.
    pub fn is_clear(&self, past: &Past) -> bool {
        past.legs.iter().all(|leg| self.board.first_hit(&leg.flight, SEARCHED * leg.span).is_none())
    }
}
