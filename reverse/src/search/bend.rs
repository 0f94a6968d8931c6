//! A random change to a marble's way: a slight bend at an earlier bounce, or another landing.

use std::ops::Range;

use rand::RngExt;
use retrograde_core::{Flight, Source, Vec2};

use super::spacetime_index::LegId;
use super::sweep::{Leeway, Sweep};
use crate::lookup::Guide;
use crate::trace::Course;
use crate::trace::leg::{Leg, perpendicular, rough_exp2, rough_log2};
use crate::tuning::{BOLDEST_BEND, FIRST_BEND, FREE_TURN};

/// The bits by which a bend keeps under its limit, since `rough_log2` is rough.
const ROUGHNESS: f64 = 0.1;

/// A new start for one leg.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub at: LegId,
    pub leg: Leg,
    pub guide: Option<Guide<'a>>,
}

impl<'a, C: Course> Sweep<'a, C> {
    /// A random change that turns the leg `id` by 2 to the power of a number in `boldness`, in
    /// radians. Past one radian, that means that it has come true so many bounces earlier.
    pub fn change(&mut self, id: LegId, boldness: Range<f64>) -> Option<Change<'a>> {
        let legs = &self.ways[id.marble].legs;
        let (Some(troubled), Leeway::Kept(leeway) | Leeway::Straightened(leeway)) =
            (legs.get(id.leg), self.leeway)
        else {
            return self.fresh_start(id.marble);
        };
        let wanted = self.random.random_range(boldness);
        let size_at = |leg: &Leg| wanted - troubled.gain + leg.gain;
        // A bend at a collision would bend the other marble's bounce too.
        let is_bendable =
            |leg: &Leg| !leg.follows_a_collision() && size_at(leg) < rough_log2(leeway) - ROUGHNESS;
        let (index, size, most) = match legs[1..=id.leg].iter().rposition(is_bendable) {
            Some(index) => (index + 1, size_at(&legs[index + 1]), leeway),
            None if self.course.has_free_start() => {
                if size_at(&legs[0]) > FREE_TURN {
                    return self.fresh_start(id.marble);
                }
                (0, size_at(&legs[0]), f64::INFINITY)
            }
            // The first flight is given, so it is bent more boldly after each setback.
            None if matches!(self.leeway, Leeway::Straightened(_)) => {
                let setbacks = f64::from(self.troubles[id.marble].setbacks.min(30));
                let most = (leeway * FIRST_BEND * rough_exp2(setbacks)).min(BOLDEST_BEND);
                let within = rough_log2(most) - self.random.random_range(ROUGHNESS..3.0);
                (0, size_at(&legs[0]).min(within), most)
            }
            None => return None,
        };
        let mut leg = legs[index];
        let side = if self.random.random() { 1.0 } else { -1.0 };
        let turn = perpendicular(leg.flight.velocity) * (side * rough_exp2(size));
        let is_within =
            |velocity: &Vec2| (velocity - leg.lawful).norm() <= most * leg.lawful.norm();
        let velocity =
            [leg.flight.velocity + turn, leg.flight.velocity - turn].into_iter().find(is_within)?;
        leg.flight = Flight { velocity, source: Source::OnDemand, ..leg.flight };
        let is_allowed = most.is_finite() || self.course.may_start_as(&leg.flight);
        is_allowed.then_some(Change { at: LegId { leg: index, ..id }, leg, guide: None })
    }

    fn fresh_start(&mut self, marble: usize) -> Option<Change<'a>> {
        let tried = &mut self.troubles[marble].starts;
        *tried += 1;
        let (flight, guide) = self.course.start(marble, *tried - 1, &mut self.random)?;
        Some(Change { at: LegId { marble, leg: 0 }, leg: Leg::new(flight, flight.time), guide })
    }
}
