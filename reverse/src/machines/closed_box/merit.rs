//! Which trials are worth going on with.

use rand::RngExt;

use super::plan::{Note, Step};
use super::trial::{Trial, Trials};
use crate::random::Random;

/// The [hurry](super::pace::Pace::hurry) below which a marble reaches its key with ease, and that above
/// which it cannot. The second is over 1, since a hurry is rough.
const EASY: f64 = 0.3;
const HOPELESS: f64 = 1.1;

/// A marble that has been knocked is left in no more hurry than this, and so many trips from its note.
const KNOCKED_HURRY: f64 = 0.45;
const KNOCKED_TRIPS: f64 = 1.4;

/// The share of the way down the box below which a marble is in the way of others' strikes, and what
/// that costs for each further share.
const LOW: f64 = 0.45;
const LOW_COST: f64 = 0.3;

/// What a collision is worth. Chance would have many, and the search would have none if it could choose.
const COLLISION_WORTH: f64 = 0.2;

/// The most that luck adds to a cost, so that marbles with time to spare wander.
const LUCK: f64 = 0.1;

impl Trials<'_> {
    /// The best of some trials, best first, and at most `width`. No two are alike.
    pub fn best(&self, trials: Vec<Trial>, width: usize, random: &mut Random) -> Vec<Trial> {
        let with_cost = |trial: Trial| (self.cost(&trial) + LUCK * random.random::<f64>(), trial);
        let mut ranked: Vec<_> = trials.into_iter().map(with_cost).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut kept, mut collisions) = (Vec::<Trial>::new(), 0);
        for (_, trial) in ranked {
            // Half of the beam is left for trials with no collision, since any with one may be doomed.
            let has_room = trial.knocked.is_none() || 2 * collisions < width;
            if kept.len() < width && has_room && !kept.iter().any(|it| self.are_alike(it, &trial)) {
                collisions += usize::from(trial.knocked.is_some());
                kept.push(trial);
            }
        }
        kept
    }

    /// Whether two trials end within a radius of each other, with time counted as the way gone in it.
    pub fn are_alike(&self, one: &Trial, other: &Trial) -> bool {
        let (pace, one, other) = (&self.rules.pace, one.last().flight, other.last().flight);
        let apart =
            (one.position - other.position).norm() + (one.time - other.time).abs() * pace.speed;
        apart < pace.physics.marble_radius
    }

    /// Whether the marbles of a trial could still get to their next notes.
    pub fn has_time(&self, trial: &Trial) -> bool {
        let can_aim = |(marble, step): (usize, &Step)| {
            let is_far =
                |note: &Note| note.time - step.flight.time >= KNOCKED_TRIPS * self.rules.pace.trip;
            self.next_note(marble, step).is_none_or(is_far)
                && self.hurry(marble, step) < KNOCKED_HURRY
        };
        self.hurry(self.marble, trial.last()) < HOPELESS && trial.knocked_end().is_none_or(can_aim)
    }

    /// The hurry of a marble that has got as far as this step. It is in none after its last note.
    pub fn hurry(&self, marble: usize, step: &Step) -> f64 {
        self.next_note(marble, step).map_or(0.0, |note| self.rules.pace.hurry(&step.flight, note))
    }

    /// How hard it is to go on from a trial.
    fn cost(&self, trial: &Trial) -> f64 {
        let pace = &self.rules.pace;
        let strain = |(marble, step): (usize, &Step)| {
            let depth = (pace.top - step.flight.position.y) / (pace.top - pace.floor);
            (self.hurry(marble, step) - EASY).max(0.0) + LOW_COST * (depth - LOW).max(0.0)
        };
        let knocked = trial.knocked_end().map_or(0.0, |end| strain(end) - COLLISION_WORTH);
        strain((self.marble, trial.last())) + knocked
    }
}
