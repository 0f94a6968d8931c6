//! The law of restitution.
//!
//! A bounce multiplies the closing speed along the normal by `−e`, and leaves the rest alone.
//! Negating the result and bouncing with `1/e` multiplies it by `−1/e` again, which undoes it.

use crate::Vec2;
#[cfg(test)]
use crate::audit::mutants;

/// The velocity after a bounce off something fixed, whose unit `normal` points at the marble.
/// A marble that is already parting keeps its velocity.
#[inline]
pub fn rebound(velocity: Vec2, normal: Vec2, restitution: f64) -> Vec2 {
    #[cfg(test)]
    let restitution = mutants::constant(mutants::Law::Rebound, restitution);
    velocity - normal * ((1.0 + restitution) * velocity.dot(&normal).min(0.0))
}

/// The velocities of two equal marbles after they collide. The unit `normal` points at the first.
#[inline]
pub fn collide(first: Vec2, second: Vec2, normal: Vec2, restitution: f64) -> (Vec2, Vec2) {
    #[cfg(test)]
    let restitution = mutants::constant(mutants::Law::Collision, restitution);
    let push = normal * (0.5 * (1.0 + restitution) * (first - second).dot(&normal).min(0.0));
    (first - push, second + push)
}
