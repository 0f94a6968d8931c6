//! Takes the search's bends out of its paths.
//!
//! The search turns a marble a little at some bounces. Because the board is chaotic, a path with no
//! bend at all lies close beside, and Newton's method finds it.

use retrograde_core::Physics;

use super::least_correction::{Change, LeastCorrection};
use super::path::{ContactPath, lawful_bounce};
use crate::trace::tangent::Tangent;
use crate::tuning::{LEAST_STEP, NEWTON_STEPS, SLOW_STEP, STRAIGHT, STRAIGHT_ENOUGH};

/// What is wrong with some paths.
struct Errors {
    /// As [`LeastCorrection::solve`] takes them.
    changes: Vec<Change>,
    /// When each flight should start.
    times: Vec<f64>,
    /// The largest, in marble radii and unit speeds, and the flight that has it.
    worst: f64,
    worst_flight: usize,
}

/// Flights, by their numbers, that could not be made to start as they should.
pub(crate) struct Unconverged(pub Vec<usize>);

fn errors(paths: &[ContactPath], physics: &Physics) -> Result<Errors, Unconverged> {
    let (gravity, radius, speed) = (physics.gravity, physics.marble_radius, physics.unit_speed());
    let (mut changes, mut times, mut lost) = (Vec::new(), Vec::new(), Vec::new());
    for (marble, path) in paths.iter().enumerate() {
        let rise = path.pin.map_or(0.0, |pin| {
            pin.height - path.flights[pin.flight].at(pin.time, gravity).position.y
        });
        changes.push(Change::y() * rise);
        times.push(path.flights[0].time);
        for (index, flight) in path.flights.iter().enumerate().skip(1) {
            let bounce = lawful_bounce(paths, (marble, index), physics);
            lost.extend(bounce.is_none().then_some(changes.len()));
            let after = bounce.map_or(*flight, |bounce| bounce.after);
            let lawful = after.at(flight.time, gravity);
            let (position, velocity) =
                (lawful.position - flight.position, lawful.velocity - flight.velocity);
            changes.push(Tangent { position, velocity }.into());
            times.push(after.time);
        }
    }
    let scales = Change::new(radius, radius, speed, speed);
    let sizes = changes.iter().map(|change| change.component_div(&scales).amax()).enumerate();
    let (worst_flight, worst) = sizes.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    if lost.is_empty() {
        Ok(Errors { changes, times, worst, worst_flight })
    } else {
        Err(Unconverged(lost))
    }
}

/// Adds `changes` to the flights, or a part of them if the whole would make one miss its contact.
/// Gives what is then wrong.
fn step(
    paths: &mut [ContactPath],
    changes: &[Change],
    physics: &Physics,
) -> Result<Errors, Unconverged> {
    let (mut share, mut taken) = (1.0, 0.0);
    loop {
        for (flight, change) in paths.iter_mut().flat_map(|path| &mut path.flights).zip(changes) {
            let Tangent { position, velocity } = (change * (share - taken)).into();
            flight.position += position;
            flight.velocity += velocity;
        }
        match errors(paths, physics) {
            Err(_) if share > LEAST_STEP => (share, taken) = (0.5 * share, share),
            // The others are only carried along by the one that is asked to move most.
            Err(Unconverged(lost)) => {
                let size = |&flight: &usize| changes[flight].norm();
                let worst = lost.into_iter().max_by(|a, b| size(a).total_cmp(&size(b)));
                return Err(Unconverged(worst.into_iter().collect()));
            }
            sound => return sound,
        }
    }
}

/// Moves `paths` as little as it can so that every bounce is lawful, and every pin is kept. It does
/// not look for anything that they then run into. `ease` is as in [`LeastCorrection::new`].
pub(crate) fn straighten(
    paths: &mut [ContactPath],
    physics: &Physics,
    ease: impl Fn(usize) -> f64,
) -> Result<(), Unconverged> {
    let (mut system, mut before) = (None, f64::INFINITY);
    let mut wrong = errors(paths, physics)?;
    for _ in 0..NEWTON_STEPS {
        let is_slow = wrong.worst > SLOW_STEP * before;
        if wrong.worst < STRAIGHT || (is_slow && wrong.worst < STRAIGHT_ENOUGH) {
            for (flight, time) in
                paths.iter_mut().flat_map(|path| &mut path.flights).zip(wrong.times)
            {
                *flight = flight.at(time, physics.gravity);
            }
            return Ok(());
        }
        let current = match system.filter(|_| !is_slow) {
            Some(current) => current,
            None => LeastCorrection::new(paths, physics, &ease)
                .ok_or(Unconverged(vec![wrong.worst_flight]))?,
        };
        before = wrong.worst;
        wrong = step(paths, &current.solve(&wrong.changes), physics)?;
        system = Some(current);
    }
    Err(Unconverged(vec![wrong.worst_flight]))
}
