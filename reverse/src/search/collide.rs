//! Where collisions are made.
//!
//! Marbles that meet collide, so collisions come where and as often as chance brings them together.
//! They dodge instead if the touch is a graze, if they have had the hits that were asked for, or if
//! so many marbles would hang on each other that none could be steered. If that leaves the sweep
//! short of its aim, marbles are steered into others that they pass close by.

use rand::RngExt;

use super::events::Happening;
use super::spacetime_index::LegId;
use super::sweep::Sweep;
use super::way::reached;
use crate::trace::Course;
use crate::trace::leg::Leg;
use crate::tuning::{
    FINISH_COST, MOST_ENTANGLED, MOST_UNDONE, PATIENCE, STEERING_LAG, TAIL_PATIENCE, UNDONE_COST,
    UNSTEERED_LEGS,
};

/// What two marbles that meet should do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    /// Collide, at this time.
    Collide(f64),
    Dodge,
    /// Nothing: one is a tail, which will be cut short.
    Pass,
}

impl<C: Course> Sweep<'_, C> {
    /// The leg from which a marble would be steered, were it in trouble on the leg `id`.
    fn steered_from(&self, id: LegId) -> LegId {
        let way = &self.ways[id.marble];
        let leg = way.leg_behind(id.leg).min(way.legs.len().saturating_sub(1));
        LegId { leg: leg.saturating_sub(STEERING_LAG), ..id }
    }

    /// What is to be done when `leg`, which is or would be `own`, meets the `other`.
    pub fn verdict(&self, (own, leg): (LegId, &Leg), other: LegId) -> Verdict {
        let setbacks =
            |id: LegId| self.troubles.get(id.marble).map_or(0, |trouble| trouble.setbacks);
        if own.is_tail() || other.is_tail() {
            let is_hard = setbacks(own).max(setbacks(other)) >= TAIL_PATIENCE || self.strain > 1.0;
            return if is_hard && self.course.tails_give_way() {
                Verdict::Pass
            } else {
                Verdict::Dodge
            };
        }
        let track = self.course.track();
        let collision = track.collision(leg, self.leg(other)).filter(|&time| {
            self.course.may_collide_at(leg.flight.at(time, track.physics().gravity).position)
        });
        let is_fixed = other.marble >= self.troubles.len();
        collision
            .filter(|&time| !is_fixed && self.wants_collision([own, other], time))
            .map_or(Verdict::Dodge, Verdict::Collide)
    }

    /// Whether a marble has bounced often enough by the leg `id` for a bend to move it.
    fn can_dodge(&self, id: LegId) -> bool {
        self.course.has_free_start() || id.leg >= UNSTEERED_LEGS
    }

    fn wants_collision(&self, pair: [LegId; 2], time: f64) -> bool {
        // A collision so near a pin could not be straightened.
        if !pair.into_iter().all(|id| self.can_dodge(id)) {
            return false;
        }
        if !self.aim.allows(self.now, pair.map(|id| self.ways[id.marble].hits())) {
            return false;
        }
        let mends = pair.map(|id| f64::from(self.troubles[id.marble].mends));
        if mends[0].max(mends[1]) > PATIENCE {
            return false;
        }
        let most = (MOST_ENTANGLED / self.strain.max(1.0).powi(2)).max(2.0) as usize;
        let mut found = Vec::new();
        reached(&self.ways, &pair.map(|id| self.steered_from(id)), most, &mut found)
            && self.undone(&found[1..], time).max(self.undone(&found[..1], time)) <= MOST_UNDONE
    }

    /// The flights between `time` and now, which some marbles would have to find again.
    pub fn undone(&self, marbles: &[LegId], time: f64) -> f64 {
        let settled = |id: &LegId| self.troubles[id.marble].settled;
        marbles.iter().map(|id| (settled(id) - time).max(0.0)).sum::<f64>()
            / self.course.mean_flight()
    }

    /// Deals with two legs that meet at `time`.
    pub fn meet(&mut self, pair: [LegId; 2], time: f64, happening: Happening) {
        match self.verdict((pair[0], self.leg(pair[0])), pair[1]) {
            Verdict::Collide(time) => {
                let mut retrace = self.spare.pop().unwrap_or_default();
                reached(&self.ways, &pair, usize::MAX, &mut retrace.reached);
                let first = Some((*self.leg(pair[0]), None));
                retrace.start(&self.ways, first, self.course, &mut self.tracer);
                retrace.collide([0, 1], time, self.course, &mut self.tracer);
                self.commit(retrace, time);
            }
            Verdict::Dodge => {
                let [one, two] = pair.map(|id| self.cost_of_moving(id));
                self.mend(pair[usize::from(two < one)], time, happening);
            }
            Verdict::Pass => {}
        }
    }

    /// How hard it is for a marble to get out of the way, with a little chance thrown in so that the
    /// same one is not asked for ever.
    fn cost_of_moving(&mut self, id: LegId) -> f64 {
        let Some(trouble) = self.troubles.get(id.marble) else { return f64::INFINITY };
        if !self.can_dodge(id) {
            return f64::MAX * self.random.random::<f64>();
        }
        let from = self.steered_from(id);
        reached(&self.ways, &[from], 4 * MOST_ENTANGLED as usize, &mut self.near);
        let behind = UNDONE_COST * self.undone(&self.near, self.leg(id).flight.time);
        let finished = self.near.iter().filter(|id| !self.ways[id.marble].is_stuck).count();
        self.near.len() as f64
            + FINISH_COST * finished as f64 * self.course.worth_of_finishing()
            + behind
            + f64::from(trouble.setbacks)
            + 1.5 * self.random.random::<f64>()
    }
}
