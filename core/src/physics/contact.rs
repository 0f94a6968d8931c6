//! When a flight first touches something. Each function predicts, and changes nothing.
//!
//! A contact is a touch while closing. A body that starts touching, or overlapping, and is
//! parting has no contact, so nothing is ever pushed out of an overlap.

use crate::{Flight, Vec2, Wall};

/// A step that moves the marble by less than this share of the reach ends the search. The gap
/// then left is about its square, which is rounding error.
pub(crate) const SETTLED_STEP: f64 = 1e-7;

/// Steps after which the search gives up. A sliding graze, the worst case, takes about sixty.
const MOST_STEPS: usize = 400;

/// The first time in `from..=until`, counted from the flight's start, at which its centre closes
/// to within `reach` of the fixed point `centre`.
///
/// With `d` the offset from the point, `f = (d·d − reach²)/2` is a quartic in time, with `f′ = d·v`
/// and `f″ = v·v − g·d.y`. `f″` is least at the flight's highest point, and with that bound `L`,
/// `f + f′h + Lh²/2` never exceeds `f`. Stepping to its first root therefore cannot tunnel.
#[inline(always)]
pub fn disc_contact(
    flight: &Flight,
    gravity: f64,
    centre: Vec2,
    reach: f64,
    during: (f64, f64),
) -> Option<f64> {
    disc_contact_to(SETTLED_STEP, flight, gravity, (centre, reach), during)
}

/// The same, once a step moves the marble by less than the `settled` share of the reach. The time is never late.
#[inline(always)]
pub(crate) fn disc_contact_to(
    settled: f64,
    flight: &Flight,
    gravity: f64,
    (centre, reach): (Vec2, f64),
    (from, until): (f64, f64),
) -> Option<f64> {
    let relative = Flight { position: flight.position - centre, ..*flight };
    let highest = relative.after((flight.velocity.y / gravity).max(from).min(until), gravity);
    let least_curve = highest.velocity.norm_squared() - gravity * highest.position.y;
    let mut time = from;
    for _ in 0..MOST_STEPS {
        let Flight { position: offset, velocity, .. } = relative.after(time, gravity);
        let twice_gap = (offset.norm_squared() - reach * reach).max(0.0);
        let slope = offset.dot(&velocity);
        let discriminant = slope * slope - least_curve * twice_gap;
        if slope < 0.0 {
            if discriminant < 0.0 {
                return None;
            }
            let step = twice_gap / (discriminant.sqrt() - slope);
            time += step;
            if is_settled(settled, step, velocity, gravity, reach) {
                return (time <= until).then_some(time);
            }
        } else if least_curve >= 0.0 {
            return None;
        } else {
            // The least step lets a marble that is exactly tangent find out which way it curves.
            let step = (slope + discriminant.sqrt()) / -least_curve;
            time += step.max(SETTLED_STEP * (reach / gravity).sqrt());
        }
        if time > until {
            return None;
        }
    }
    None
}

/// The same contact, found more quickly where most flights miss. It searches only while the flight
/// is beside the square round the disc, and not at all if it passes over or under that.
#[inline]
pub(crate) fn disc_contact_in_passing(
    flight: &Flight,
    gravity: f64,
    centre: Vec2,
    reach: f64,
    (from, until): (f64, f64),
) -> Option<f64> {
    /// Half the square's side in reaches, with room for rounding.
    const SQUARE: f64 = 1.001;
    let (offset, velocity, half) = (flight.position - centre, flight.velocity, SQUARE * reach);
    let [one, two] = [-half, half].map(|side| (side - offset.x) * velocity.x.recip());
    let (enter, leave) = (from.max(one.min(two)), until.min(one.max(two)));
    let height = |time: f64| offset.y + time * (velocity.y - 0.5 * gravity * time);
    let highest = height((velocity.y / gravity).max(enter).min(leave));
    let passes = (enter <= leave) & (highest >= -half) & (height(enter).min(height(leave)) <= half);
    passes.then(|| disc_contact(flight, gravity, centre, reach, (enter, leave)))?
}

/// The time, close to `guess`, at which the flight's centre closes to within `reach` of `centre`.
///
/// This is Newton's method on the same `f`. It does not look for an earlier contact.
#[inline]
pub fn disc_contact_near(
    flight: &Flight,
    gravity: f64,
    centre: Vec2,
    reach: f64,
    guess: f64,
) -> Option<f64> {
    /// Each step doubles the digits, so a guess that needs more was not close.
    const NEWTON_STEPS: usize = 4;
    let relative = Flight { position: flight.position - centre, ..*flight };
    let mut time = guess;
    for _ in 0..NEWTON_STEPS {
        let Flight { position: offset, velocity, .. } = relative.after(time, gravity);
        let slope = offset.dot(&velocity);
        let step = (reach * reach - offset.norm_squared()) / (2.0 * slope);
        time += step;
        if is_settled(SETTLED_STEP, step, velocity, gravity, reach) {
            return (slope < 0.0 && time > 0.0).then_some(time);
        }
    }
    None
}

#[inline]
fn is_settled(settled: f64, step: f64, velocity: Vec2, gravity: f64, reach: f64) -> bool {
    step * step * (velocity.norm_squared() + gravity * reach) < (settled * reach).powi(2)
}

/// The first time up to `until` at which a marble of this `radius` closes on a wall's side or tip,
/// and the wall's normal there.
pub fn wall_contact(
    flight: &Flight,
    gravity: f64,
    radius: f64,
    wall: &Wall,
    until: f64,
) -> Option<(f64, Vec2)> {
    let run = wall.to - wall.from;
    let across = Vec2::new(-run.y, run.x).try_normalize(0.0).unwrap_or_else(Vec2::x);
    let (mut first, mut until) = (None, until);
    for normal in [across, -across] {
        let (height, speed) =
            ((flight.position - wall.from).dot(&normal), flight.velocity.dot(&normal));
        let is_beside = |time: &f64| {
            let along = (flight.after(*time, gravity).position - wall.from).dot(&run);
            *time <= until && along > 0.0 && along < run.norm_squared()
        };
        if let Some(time) =
            plane_contact(height, speed, -gravity * normal.y, radius).filter(is_beside)
        {
            (first, until) = (Some((time, normal)), time);
        }
    }
    for tip in [wall.from, wall.to] {
        let time = disc_contact_in_passing(flight, gravity, tip, radius, (0.0, until));
        let normal = |time| (flight.after(time, gravity).position - tip).try_normalize(0.0);
        let earlier = time.filter(|&time| first.is_none() || time < until);
        if let Some((time, normal)) = earlier.and_then(|time| Some((time, normal(time)?))) {
            (first, until) = (Some((time, normal)), time);
        }
    }
    first
}

/// When `height + speed·t + pull·t²/2` comes down through `radius`.
fn plane_contact(height: f64, speed: f64, pull: f64, radius: f64) -> Option<f64> {
    /// How far inside the radius, as a share of it, a marble still counts as touching the side: as
    /// it parts from it, and as it closes on it.
    const PARTING: f64 = 1e-6;
    const CLOSING: f64 = 0.5;
    let gap = height - radius;
    let touching = if speed < 0.0 { CLOSING } else { PARTING };
    let gap = if gap > -touching * radius { gap.max(0.0) } else { gap };
    let closing = (speed * speed - 2.0 * pull * gap).sqrt();
    let time = if speed < 0.0 { 2.0 * gap / (closing - speed) } else { (speed + closing) / -pull };
    (time >= 0.0 && time.is_finite()).then_some(time)
}

/// How long until two marbles close to within `reach`, given one's `offset` and `velocity`
/// relative to the other. Both fall alike, so the relative motion is a straight line.
#[inline]
pub fn marble_contact(offset: Vec2, velocity: Vec2, reach: f64) -> Option<f64> {
    let slope = offset.dot(&velocity);
    let twice_gap = (offset.norm_squared() - reach * reach).max(0.0);
    let discriminant = slope * slope - velocity.norm_squared() * twice_gap;
    (slope < 0.0 && discriminant > 0.0).then(|| twice_gap / (discriminant.sqrt() - slope))
}
