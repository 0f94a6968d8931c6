//! The deepest overlap in a take. It measures closest approaches, and so shares no root finder
//! with the engine whose work it judges.

use rayon::prelude::*;

use crate::board::fixtures::{Fixture, Fixtures, grown_box, tree_of};
use crate::{Flight, Marble, Physics, Vec2, Wall};

/// Halvings of a flight's span in the search for a closest approach. The distance is flat at its
/// least, so it comes out twice as precise as the time.
const HALVINGS: usize = 32;

/// The fewest flights that are indexed together in the sweep through time.
const LEAST_BATCH: usize = 256;

#[derive(Clone, Copy)]
struct Stretch {
    marble: usize,
    flight: Flight,
    end: f64,
}

impl Stretch {
    fn span(&self) -> f64 {
        self.end - self.flight.time
    }

    /// The least distance to a fixed point. Its square is a quartic, whose slope is monotonic
    /// between the roots of a quadratic.
    fn distance_to_point(&self, point: Vec2, gravity: f64) -> f64 {
        let relative = Flight { position: self.flight.position - point, ..self.flight };
        let state = |time: f64| relative.after(time, gravity);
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
                let point = self.flight.after(time, gravity).position;
                (wall.nearest(point) - point).norm()
            });
        let tips = [wall.from, wall.to].map(|tip| self.distance_to_point(tip, gravity));
        beside.chain(tips).fold(f64::INFINITY, f64::min)
    }

    /// The least distance to another marble while both flights last.
    fn distance_to_marble(&self, other: &Self, gravity: f64) -> Option<f64> {
        let (from, to) = (self.flight.time.max(other.flight.time), self.end.min(other.end));
        (from < to && self.marble != other.marble).then(|| {
            let (a, b) = (self.flight.at(from, gravity), other.flight.at(from, gravity));
            let (offset, velocity) = (a.position - b.position, a.velocity - b.velocity);
            let closest =
                (-offset.dot(&velocity) / velocity.norm_squared()).max(0.0).min(to - from);
            (offset + velocity * closest).norm()
        })
    }
}

/// The furthest that any marble sinks into a peg, a wall or another marble, in marble radii.
pub(super) fn deepest(marbles: &[Marble], fixtures: &Fixtures, physics: &Physics) -> f64 {
    let Physics { gravity, marble_radius: radius, .. } = *physics;
    let mut stretches = Vec::new();
    for (marble, path) in marbles.iter().enumerate() {
        stretches.extend(path.spans().map(|(&flight, end)| Stretch { marble, flight, end }));
    }
    stretches.par_sort_by(|a, b| a.flight.time.total_cmp(&b.flight.time));
    let swept =
        |stretch: &Stretch| grown_box(stretch.flight.bounds(stretch.span(), gravity), radius);

    let into_fixtures = stretches.par_iter().map(|stretch| {
        let region = swept(stretch);
        let depths = fixtures.within(&region).map(|fixture| match fixture {
            Fixture::Peg(_, peg) => {
                peg.radius + radius - stretch.distance_to_point(peg.centre, gravity)
            }
            Fixture::Wall(_, wall) => radius - stretch.distance_to_wall(wall, gravity),
        });
        depths.fold(0.0, f64::max)
    });
    let mut deepest = into_fixtures.reduce(|| 0.0, f64::max);

    let (mut live, mut waiting) = (Vec::<Stretch>::new(), stretches.as_slice());
    while let Some(next) = waiting.first() {
        live.retain(|stretch| stretch.end > next.flight.time);
        let (batch, rest) = waiting.split_at(live.len().max(LEAST_BATCH).min(waiting.len()));
        live.extend(batch);
        let tree = tree_of(&live.iter().map(swept).collect::<Vec<_>>());
        for stretch in batch {
            for other in tree.intersect_aabb(&swept(stretch)) {
                if let Some(distance) = stretch.distance_to_marble(&live[other as usize], gravity) {
                    deepest = deepest.max(2.0 * radius - distance);
                }
            }
        }
        waiting = rest;
    }
    deepest / radius
}
