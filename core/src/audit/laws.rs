//! The laws of motion, as the audit states them.
//!
//! No verdict calls a formula of the engine: not its flights, its bounces or its
//! contacts. A law that is wrong there is therefore not wrong here too, and the audit fails.

use crate::{Flight, Vec2, Wall};

/// The largest gap, overlap or jump that counts as none, in marble radii.
pub(crate) const CONTACT: f64 = 1e-6;

/// Where a marble is, and how it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// Free fall for `seconds` from the start of a flight. Gravity changes the velocity at a steady
/// rate, so the marble moves by the mean of its first and last velocities.
pub(super) fn fall(flight: &Flight, seconds: f64, gravity: f64) -> Motion {
    let velocity = flight.velocity - Vec2::new(0.0, gravity * seconds);
    Motion { position: flight.position + (flight.velocity + velocity) * (0.5 * seconds), velocity }
}

/// Free fall from the start of a flight until `time`.
pub(super) fn fall_until(flight: &Flight, time: f64, gravity: f64) -> Motion {
    fall(flight, time - flight.time, gravity)
}

/// The corners of the box that holds a flight's first `seconds`.
pub(super) fn swept(flight: &Flight, seconds: f64, gravity: f64) -> (Vec2, Vec2) {
    let (start, end) = (flight.position, fall(flight, seconds, gravity));
    let mut high = start.sup(&end.position);
    if flight.velocity.y > 0.0 && end.velocity.y < 0.0 {
        high.y = start.y + flight.velocity.y * flight.velocity.y / (2.0 * gravity);
    }
    (start.inf(&end.position), high)
}

/// The velocity with which a marble leaves a contact whose unit `normal` points at it.
///
/// `frame` is the velocity of the centre of mass of the two bodies, which no contact changes: zero
/// for a peg or a wall, and the mean of both velocities for two equal marbles. Seen from there, the
/// marble keeps its speed along the surface, and parts at `restitution` times the speed at which it
/// closed.
pub(super) fn parting(velocity: Vec2, frame: Vec2, normal: Vec2, restitution: f64) -> Vec2 {
    let (seen, tangent) = (velocity - frame, Vec2::new(-normal.y, normal.x));
    frame + tangent * seen.dot(&tangent) - normal * (restitution * seen.dot(&normal))
}

/// The point of a wall that is nearest to `point`.
pub(super) fn foot_on(wall: &Wall, point: Vec2) -> Vec2 {
    let run = wall.to - wall.from;
    match (point - wall.from).dot(&run) {
        along if along <= 0.0 => wall.from,
        along if along >= run.norm_squared() => wall.to,
        along => wall.from + run * (along / run.norm_squared()),
    }
}

/// `√(g·r)`: the least speed against which an error in a velocity is measured.
pub(super) fn unit_speed(gravity: f64, radius: f64) -> f64 {
    (gravity * radius).sqrt()
}
