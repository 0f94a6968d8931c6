//! Every change from one flight to the next, and the contact that explains it.

use rayon::prelude::*;

use super::laws::{CONTACT, Motion, fall_until, foot_on, parting, unit_speed};
use crate::board::boxes::grown_box;
use crate::board::fixtures::{Fixture, Fixtures};
use crate::{Flight, Physics, Vec2};

/// Seconds within which two marbles' bounces are one collision.
const SAME_INSTANT: f64 = 1e-9;

/// The most bounces of one instant that are searched for a partner on either side. Even a
/// symmetric scene has far fewer, and a file that has more cannot make the search quadratic.
const MOST_AT_ONCE: usize = 256;

/// What a marble hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Struck {
    /// The peg with this index.
    Peg(usize),
    /// The wall with this index.
    Wall(usize),
    /// The marble with this index.
    Marble(usize),
    /// The key or pad with this index.
    Target(usize),
    /// A bin's floor, or the pile on it.
    Floor,
}

/// What a marble closed on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub struck: Struck,
    /// The unit normal, pointing at the marble.
    pub normal: Vec2,
    pub closing_speed: f64,
    /// Where the other marble's side of a collision is in the list of bounces.
    pub partner: Option<usize>,
}

/// One flight's end and the next one's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounce {
    pub marble: usize,
    pub before: Motion,
    pub after: Flight,
    /// The contact that best explains the change of velocity, if the marble closes on anything.
    pub touch: Option<Touch>,
    /// The distance from the velocity that the law gives, over the marble's speed.
    pub error: f64,
}

/// Every bounce of the marbles that make these flights, in order of time.
pub(crate) fn bounces<'a>(
    marbles: impl Iterator<Item = &'a [Flight]>,
    fixtures: &Fixtures,
    physics: &Physics,
) -> Vec<Bounce> {
    let mut bounces = Vec::new();
    for (marble, flights) in marbles.enumerate() {
        bounces.extend(flights.windows(2).map(|pair| {
            let before = fall_until(&pair[0], pair[1].time, physics.gravity);
            Bounce { marble, before, after: pair[1], touch: None, error: 0.0 }
        }));
    }
    bounces.par_sort_by(|a, b| a.after.time.total_cmp(&b.after.time));
    let explain = |index| explain(index, &bounces, fixtures, physics);
    let explained: Vec<_> = (0..bounces.len()).into_par_iter().map(explain).collect();
    for (bounce, &(touch, error)) in bounces.iter_mut().zip(&explained) {
        (bounce.touch, bounce.error) = (touch, error);
    }
    // A collision binds both marbles, even if something else would explain one of them.
    for (index, (touch, _)) in explained.iter().enumerate() {
        if let Some(partner) = touch.and_then(|touch| touch.partner)
            && let Some((_, error)) = collision(partner, index, &bounces, physics)
        {
            bounces[partner].error = bounces[partner].error.max(error);
        }
    }
    bounces
}

/// The contact of bounce `index` that leaves the least error, and that error.
fn explain(
    index: usize,
    bounces: &[Bounce],
    fixtures: &Fixtures,
    physics: &Physics,
) -> (Option<Touch>, f64) {
    let Physics { marble_radius: radius, restitution, .. } = *physics;
    let bounce = &bounces[index];
    let Motion { position, velocity } = bounce.before;
    let region = grown_box((position, position), radius * (1.0 + CONTACT));
    let fixed = fixtures.within(&region).filter_map(|fixture| {
        let (struck, point, reach, restitution) = match fixture {
            Fixture::Peg(i, peg) => {
                (Struck::Peg(i), peg.centre, peg.radius + radius, restitution.peg)
            }
            Fixture::Wall(i, wall) => {
                (Struck::Wall(i), foot_on(wall, position), radius, restitution.wall)
            }
        };
        let (normal, closing_speed) = contact(position - point, velocity, reach, radius)?;
        let lawful = parting(velocity, Vec2::zeros(), normal, restitution);
        Some((Touch { struck, normal, closing_speed, partner: None }, bounce.miss(lawful, physics)))
    });
    let at_once =
        |&other: &usize| (bounces[other].after.time - bounce.after.time).abs() <= SAME_INSTANT;
    let earlier = (0..index).rev().take(MOST_AT_ONCE).take_while(at_once);
    let later = (index + 1..bounces.len()).take(MOST_AT_ONCE).take_while(at_once);
    let moving = earlier.chain(later).filter_map(|other| collision(index, other, bounces, physics));
    match fixed.chain(moving).min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((touch, error)) => (Some(touch), error),
        None => (None, bounce.miss(velocity, physics)),
    }
}

/// Bounce `index` as a collision with the marble of bounce `other`, if the two touch and close.
fn collision(
    index: usize,
    other: usize,
    bounces: &[Bounce],
    physics: &Physics,
) -> Option<(Touch, f64)> {
    let (own, theirs) = (bounces[index].before, bounces[other].before);
    if bounces[index].marble == bounces[other].marble {
        return None;
    }
    let radius = physics.marble_radius;
    let (offset, velocity) = (own.position - theirs.position, own.velocity - theirs.velocity);
    let (normal, closing_speed) = contact(offset, velocity, 2.0 * radius, radius)?;
    let frame = (own.velocity + theirs.velocity) * 0.5;
    let lawful = parting(own.velocity, frame, normal, physics.restitution.marble);
    let struck = Struck::Marble(bounces[other].marble);
    let touch = Touch { struck, normal, closing_speed, partner: Some(other) };
    Some((touch, bounces[index].miss(lawful, physics)))
}

/// The normal and the closing speed, if a marble at `offset` from a point is at its `reach` and is
/// not parting from it.
fn contact(offset: Vec2, velocity: Vec2, reach: f64, radius: f64) -> Option<(Vec2, f64)> {
    let distance = offset.norm();
    let normal = offset / distance;
    let closing_speed = -velocity.dot(&normal);
    ((distance - reach).abs() <= CONTACT * radius && closing_speed >= 0.0)
        .then_some((normal, closing_speed))
}

impl Bounce {
    pub(super) fn miss(&self, lawful: Vec2, physics: &Physics) -> f64 {
        let speed = self.before.velocity.norm().max(self.after.velocity.norm());
        let least = unit_speed(physics.gravity, physics.marble_radius);
        (self.after.velocity - lawful).norm() / speed.max(least)
    }
}
