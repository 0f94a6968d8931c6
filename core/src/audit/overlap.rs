//! The deepest overlap in a take. It measures closest approaches, and so shares no root finder
//! with the engine whose work it judges.

use rayon::prelude::*;

use super::laws::{Motion, fall, fall_until, foot_on, swept};
use crate::board::boxes::{grown_box, tree_of};
use crate::board::fixtures::{Fixture, Fixtures};
use crate::{Flight, Physics, Vec2, Wall};

/// Halvings of a flight's span in the search for a closest approach. The distance is flat at its
/// least, so it comes out twice as precise as the time.
const HALVINGS: usize = 32;

/// The fewest flights that are indexed together in the sweep through time.
const LEAST_BATCH: usize = 256;

/// A flight, with its marble and the time at which it ends.
#[derive(Clone, Copy)]
pub(super) struct Parabola {
    marble: usize,
    pub flight: Flight,
    pub end: f64,
}

impl Parabola {
    /// The flights that one marble makes before `until`.
    pub fn all<'a>(
        marble: usize,
        flights: impl Iterator<Item = &'a Flight> + Clone,
        until: f64,
    ) -> impl Iterator<Item = Self> {
        let ends = flights.clone().skip(1).map(|next| next.time).chain([until]);
        let begun = flights.zip(ends).take_while(move |(flight, _)| flight.time <= until);
        begun.map(move |(&flight, end)| Self { marble, flight, end: end.min(until) })
    }

    /// The part of it from `time` on.
    pub fn since(&self, time: f64, gravity: f64) -> Self {
        let time = time.max(self.flight.time);
        let Motion { position, velocity } = fall_until(&self.flight, time, gravity);
        Self { flight: Flight::new(time, position, velocity), ..*self }
    }

    fn span(&self) -> f64 {
        self.end - self.flight.time
    }

    /// The least distance to a fixed point. Its square is a quartic, whose slope is monotonic
    /// between the roots of a quadratic.
    pub fn distance_to_point(&self, point: Vec2, gravity: f64) -> f64 {
        let relative = Flight { position: self.flight.position - point, ..self.flight };
        let state = |time: f64| fall(&relative, time, gravity);
        let slope = |time: f64| state(time).position.dot(&state(time).velocity);
        let apex = state(relative.velocity.y / gravity);
        let bend = (gravity * apex.position.y - apex.velocity.x.powi(2)).max(0.0);
        let half = (bend / 1.5).sqrt() / gravity;
        let turn =
            |side: f64| (relative.velocity.y / gravity + side * half).max(0.0).min(self.span());
        let mut least = state(0.0).position.norm().min(state(self.span()).position.norm());
        for (mut early, mut late) in [(0.0, turn(-1.0)), (turn(1.0), self.span())] {
            if slope(early) <= 0.0 && slope(late) >= 0.0 {
                for _ in 0..HALVINGS {
                    let middle = 0.5 * (early + late);
                    *(if slope(middle) < 0.0 { &mut early } else { &mut late }) = middle;
                }
                least = least.min(state(early).position.norm());
            }
        }
        least
    }

    /// The least distance to a wall: at a tip, at an end of the flight, where the flight runs
    /// parallel to the wall, or where it crosses the wall's line.
    fn distance_to_wall(&self, wall: &Wall, gravity: f64) -> f64 {
        let normal = Vec2::new(wall.from.y - wall.to.y, wall.to.x - wall.from.x);
        let height = (self.flight.position - wall.from).dot(&normal);
        let (speed, pull) = (self.flight.velocity.dot(&normal), -gravity * normal.y);
        let root = (speed * speed - 2.0 * pull * height).sqrt();
        let sum = -(speed + root.copysign(speed));
        let times = [0.0, self.span(), -speed / pull, sum / pull, 2.0 * height / sum];
        let beside =
            times.into_iter().filter(|time| (0.0..=self.span()).contains(time)).map(|time| {
                let point = fall(&self.flight, time, gravity).position;
                (foot_on(wall, point) - point).norm()
            });
        let tips = [wall.from, wall.to].map(|tip| self.distance_to_point(tip, gravity));
        beside.chain(tips).fold(f64::INFINITY, f64::min)
    }

    /// The least distance to another marble while both flights last.
    fn distance_to_marble(&self, other: &Self, gravity: f64) -> Option<f64> {
        let (from, to) = (self.flight.time.max(other.flight.time), self.end.min(other.end));
        (from < to && self.marble != other.marble).then(|| {
            let [a, b] = [self, other].map(|arc| fall_until(&arc.flight, from, gravity));
            let (offset, velocity) = (a.position - b.position, a.velocity - b.velocity);
            let closest =
                (-offset.dot(&velocity) / velocity.norm_squared()).max(0.0).min(to - from);
            (offset + velocity * closest).norm()
        })
    }
}

/// The furthest that a marble sinks into a peg or a wall, in marble radii.
pub(super) fn into_fixtures(arcs: &[Parabola], fixtures: &Fixtures, physics: &Physics) -> f64 {
    let Physics { gravity, marble_radius: radius, .. } = *physics;
    let deepest = arcs.par_iter().map(|arc| {
        let region = grown_box(swept(&arc.flight, arc.span(), gravity), radius);
        let depths = fixtures.within(&region).map(|fixture| match fixture {
            Fixture::Peg(_, peg) => {
                peg.radius + radius - arc.distance_to_point(peg.centre, gravity)
            }
            Fixture::Wall(_, wall) => radius - arc.distance_to_wall(wall, gravity),
        });
        depths.fold(0.0, f64::max)
    });
    deepest.reduce(|| 0.0, f64::max) / radius
}

/// The furthest that a marble sinks into another, in marble radii. It sweeps through time, and
/// indexes only the flights that are under way.
pub(super) fn between_marbles(mut arcs: Vec<Parabola>, physics: &Physics) -> f64 {
    let Physics { gravity, marble_radius: radius, .. } = *physics;
    arcs.par_sort_by(|a, b| a.flight.time.total_cmp(&b.flight.time));
    let region = |arc: &Parabola| grown_box(swept(&arc.flight, arc.span(), gravity), radius);
    let (mut live, mut waiting) = (Vec::<Parabola>::new(), arcs.as_slice());
    let mut least = 2.0 * radius;
    while let Some(next) = waiting.first() {
        live.retain(|arc| arc.end > next.flight.time);
        let (batch, rest) = waiting.split_at(live.len().max(LEAST_BATCH).min(waiting.len()));
        live.extend(batch);
        let tree = tree_of(&live.iter().map(region).collect::<Vec<_>>());
        let nearest = batch.par_iter().with_min_len(LEAST_BATCH / 2).map(|arc| {
            let region = region(arc);
            let others = tree.intersect_aabb(&region).map(|other| &live[other as usize]);
            others.filter_map(|other| arc.distance_to_marble(other, gravity)).fold(least, f64::min)
        });
        least = nearest.reduce(|| least, f64::min);
        waiting = rest;
    }
    2.0 - least / radius
}
