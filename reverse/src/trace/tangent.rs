//! The tangent map: how a small change to a flight comes out of a bounce.
//!
//! A marble that is shifted by `δx` touches `δt = −n·δx / n·v` later, at a point `δx + v·δt` along
//! the surface, which turns the normal. Differentiating `v′ = v − k(v·n)n` gives the rest. Between
//! two marbles, `δx` and `v` are the one's less the other's.

use nalgebra::Vector4;
use retrograde_core::{Flight, Physics, Vec2};

/// A small change to a marble's state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tangent {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Tangent {
    pub const ZERO: Self = Self { position: Vec2::new(0.0, 0.0), velocity: Vec2::new(0.0, 0.0) };

    /// The change after `span` seconds of free fall.
    #[inline]
    pub fn after(self, span: f64) -> Self {
        Self { position: self.position + self.velocity * span, ..self }
    }
}

impl From<Vector4<f64>> for Tangent {
    fn from(change: Vector4<f64>) -> Self {
        Self { position: change.xy(), velocity: Vec2::new(change.z, change.w) }
    }
}

impl From<Tangent> for Vector4<f64> {
    fn from(Tangent { position, velocity }: Tangent) -> Self {
        Self::new(position.x, position.y, velocity.x, velocity.y)
    }
}

/// A marble at the instant that it touches something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// The unit normal, pointing at the marble.
    pub normal: Vec2,
    /// The marble's velocity and its downward acceleration, as seen from what it touches.
    pub velocity: Vec2,
    pub gravity: f64,
    /// How fast the normal turns for each unit along the surface.
    pub curvature: f64,
    /// `k`: the marble's change of velocity, for each unit of closing speed.
    pub push: f64,
}

impl Touch {
    /// A touch of a peg or a wall whose restitution is `e`.
    #[inline]
    pub fn fixed(normal: Vec2, velocity: Vec2, curvature: f64, e: f64, gravity: f64) -> Self {
        Self { normal, velocity, gravity, curvature, push: 1.0 + e }
    }

    /// A touch of two marbles, as the first has it.
    #[inline]
    pub fn between(own: &Flight, other: &Flight, physics: &Physics) -> Self {
        let curvature = (2.0 * physics.marble_radius).recip();
        Self {
            normal: (own.position - other.position) * curvature,
            velocity: own.velocity - other.velocity,
            gravity: 0.0,
            curvature,
            push: 0.5 * (1.0 + physics.restitution.marble),
        }
    }

    /// The speed along the normal, which is negative as the marble closes.
    #[inline]
    pub fn closing(&self) -> f64 {
        self.velocity.dot(&self.normal)
    }

    /// The marble's change of velocity.
    #[inline]
    pub fn kick(&self) -> Vec2 {
        self.normal * (-self.push * self.closing())
    }

    /// The marble's change just after the touch, from its `own` just before, and the `other`'s.
    #[inline]
    pub fn carry(&self, own: Tangent, other: Tangent) -> Tangent {
        let Self { normal, velocity, .. } = *self;
        let shift = own.position - other.position;
        let delay = -normal.dot(&shift) / self.closing();
        let turn = (shift + velocity * delay) * self.curvature;
        let change = own.velocity - other.velocity - Vec2::y() * (self.gravity * delay);
        let push = normal * (change.dot(&normal) + velocity.dot(&turn)) + turn * self.closing();
        Tangent {
            position: own.position - self.kick() * delay,
            velocity: own.velocity - push * self.push,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use retrograde_core::{BoardSpec, Ending, collide, marble_contact};

    use super::*;
    use crate::random::{Purpose, Random, stream};

    const STEP: f64 = 1e-7;

    fn vector(random: &mut Random, size: f64) -> Vec2 {
        Vec2::from_fn(|_, _| random.random_range(-size..size))
    }

    fn tangent(random: &mut Random) -> Tangent {
        Tangent { position: vector(random, 1.0), velocity: vector(random, 1.0) }
    }

    fn moved(flight: &Flight, change: Tangent, step: f64) -> Flight {
        let position = flight.position + change.position * step;
        Flight { position, velocity: flight.velocity + change.velocity * step, ..*flight }
    }

    /// Holds `predicted` to the central difference of `outcome`, a flight after a bounce at `time`.
    #[track_caller]
    fn assert_matches(predicted: Tangent, time: f64, outcome: impl Fn(f64) -> Flight) {
        let [more, less] = [STEP, -STEP].map(|step| outcome(step).at(time, 40.0));
        let (position, velocity) = (more.position - less.position, more.velocity - less.velocity);
        let measured = Vector4::from(Tangent { position, velocity }) / (2.0 * STEP);
        let predicted = Vector4::from(predicted);
        assert!((measured - predicted).norm() < 1e-4 * predicted.norm(), "{measured} {predicted}");
    }

    #[test]
    fn the_map_of_pegs_and_walls_matches_finite_differences() {
        let ending = Ending::bins(&BoardSpec::default(), &[1; 12]).unwrap();
        let (board, mut random) = (ending.board(), stream(1, Purpose::Sample, 0, 0));
        let mut kinds = [0, 0];
        for _ in 0..400 {
            let place = Vec2::new(random.random_range(0.4..7.6), board.release_heights().0);
            let flight = Flight::new(0.0, place, vector(&mut random, 9.0) - Vec2::y() * 9.0);
            let (hit, change) = (board.first_hit(&flight, 0.4), tangent(&mut random));
            let Some(hit) = hit else { continue };
            let curvature = hit.peg.map_or(0.0, |_| hit.reach.recip());
            let velocity = flight.after(hit.span, 40.0).velocity;
            let touch = Touch::fixed(hit.normal, velocity, curvature, 0.8, 40.0);
            assert_matches(touch.carry(change.after(hit.span), Tangent::ZERO), hit.span, |step| {
                let flight = moved(&flight, change, step);
                board.bounce(&flight, &board.first_hit(&flight, 1.0).unwrap())
            });
            kinds[usize::from(hit.peg.is_some())] += 1;
        }
        assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
    }

    #[test]
    fn the_map_of_a_collision_matches_finite_differences() {
        let (mut physics, mut random) = (Physics::default(), stream(2, Purpose::Sample, 0, 0));
        physics.restitution.marble = 0.9;
        let meet = |a: Flight, b: Flight| {
            let wait =
                marble_contact(a.position - b.position, a.velocity - b.velocity, 0.6).unwrap();
            (a.after(wait, 40.0), b.after(wait, 40.0))
        };
        for _ in 0..100 {
            let a = Flight::new(
                0.0,
                vector(&mut random, 0.1),
                Vec2::x() * 5.0 + vector(&mut random, 0.2),
            );
            let b = Flight::new(0.0, Vec2::x() * 2.0 + vector(&mut random, 0.2), -Vec2::x() * 3.0);
            let ((own, other), changes) = (meet(a, b), [(); 2].map(|()| tangent(&mut random)));
            let [mine, theirs] = changes.map(|change| change.after(own.time));
            assert_matches(
                Touch::between(&own, &other, &physics).carry(mine, theirs),
                own.time,
                |step| {
                    let (a, b) = meet(moved(&a, changes[0], step), moved(&b, changes[1], step));
                    let velocity =
                        collide(a.velocity, b.velocity, (a.position - b.position) / 0.6, 0.9).0;
                    Flight { velocity, ..a }
                },
            );
        }
    }
}
