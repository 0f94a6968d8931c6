//! Takes the search's bends out of its paths.
//!
//! The search turns a marble a little at some bounces. Because the board is chaotic, a path with no
//! bend at all lies close beside, and Newton's method finds it.

use retrograde_core::Physics;

use super::least_correction::{Change, LeastCorrection, first_flights};
use super::path::{ContactPath, Pin, groups, lawful_bounce, picked};
use crate::trace::tangent::Tangent;
use crate::tuning::{SLOW_STEP, STRAIGHT, STRAIGHT_ENOUGH, VAIN_STEPS, WILD_MOVE};

/// What is wrong with some paths.
struct Errors {
    /// As [`LeastCorrection::solve`] takes them.
    changes: Vec<Change>,
    /// When each flight should start.
    times: Vec<f64>,
    /// The size of the largest error, in marble radii and unit speeds.
    worst: f64,
    /// The flights whose bounces no longer happen. Their errors count as 0.
    lost: Vec<usize>,
}

/// Flights, by their numbers, that could not be made to start as they should.
pub(crate) struct Unconverged(pub Vec<usize>);

impl Errors {
    fn of(paths: &[ContactPath], physics: &Physics) -> Self {
        let (gravity, radius, speed) =
            (physics.gravity, physics.marble_radius, physics.unit_speed());
        let (mut changes, mut times, mut lost) = (Vec::new(), Vec::new(), Vec::new());
        for (marble, path) in paths.iter().enumerate() {
            let miss = |pin: Pin| {
                (pin.point - path.flights[pin.flight].at(pin.time, gravity).position)
                    .dot(&pin.across)
            };
            let [one, two] = path.pins.map(|pin| pin.map_or(0.0, miss));
            changes.push(Change::new(one, two, 0.0, 0.0));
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
        let sizes = changes.iter().map(|change| change.component_div(&scales).amax());
        let worst = sizes.max_by(f64::total_cmp).unwrap_or(0.0);
        Self { changes, times, worst, lost }
    }
}

/// Moves `paths` as little as it can so that every bounce is lawful, and every pin is kept. It does
/// not look for anything that they then run into.
pub(crate) fn straighten(paths: &mut [ContactPath], physics: &Physics) -> Result<(), Unconverged> {
    let (mut system, mut before) = (None, f64::INFINITY);
    let mut wrong = Errors::of(paths, physics);
    let (mut least, mut vain_steps) = (f64::INFINITY, 0);
    for steps in 0.. {
        let worst = wrong.worst;
        let is_slow = worst > SLOW_STEP * before;
        let is_straight = worst < STRAIGHT || (is_slow && worst < STRAIGHT_ENOUGH);
        if !wrong.lost.is_empty() {
            return Err(Unconverged(wrong.lost));
        } else if is_straight {
            break;
        }
        // The first step takes out the bends, which changes the derivatives most.
        let fresh = || LeastCorrection::new(paths, physics);
        let current =
            system.filter(|_| !is_slow && steps != 1).or_else(fresh).ok_or(Unconverged(vec![0]))?;
        let changes = current.solve(&wrong.changes);
        let is_wild = |change: &Change| change.xy().norm() > WILD_MOVE * physics.marble_radius;
        (least, vain_steps) =
            if worst < 0.5 * least { (worst, 0) } else { (least, vain_steps + 1) };
        if vain_steps == VAIN_STEPS || changes.iter().any(is_wild) {
            return Err(hardest(&current.pulls(&wrong.changes), paths));
        }
        for (flight, change) in paths.iter_mut().flat_map(|path| &mut path.flights).zip(changes) {
            let Tangent { position, velocity } = change.into();
            flight.position += position;
            flight.velocity += velocity;
        }
        (system, before, wrong) = (Some(current), worst, Errors::of(paths, physics));
    }
    for (flight, time) in paths.iter_mut().flat_map(|path| &mut path.flights).zip(wrong.times) {
        *flight = flight.at(time, physics.gravity);
    }
    Ok(())
}

/// The flight that has the hardest of the `pulls` in each path, where that is at least half the hardest of all.
fn hardest(pulls: &[f64], paths: &[ContactPath]) -> Unconverged {
    let most = pulls.iter().copied().fold(0.0, f64::max);
    let firsts = first_flights(paths);
    let in_paths = firsts
        .array_windows()
        .filter_map(|&[first, end]| (first..end).max_by(|&a, &b| pulls[a].total_cmp(&pulls[b])));
    Unconverged(
        in_paths.filter(|&flight| pulls[flight] >= 0.5 * most || pulls[flight].is_nan()).collect(),
    )
}

/// Straightens each group of `paths` that collisions join. Gives the flights to blame for any that it
/// could not, each as the index of its path and its index there.
pub(crate) fn straighten_all(paths: &mut [ContactPath], physics: &Physics) -> Vec<(usize, usize)> {
    let mut blamed = Vec::new();
    for group in groups(paths) {
        let mut own = picked(paths, &group);
        let (outcome, firsts) = (straighten(&mut own, physics), first_flights(&own));
        for flight in outcome.err().into_iter().flat_map(|it| it.0) {
            let path = firsts.partition_point(|&first| first <= flight) - 1;
            blamed.push((group[path], flight - firsts[path]));
        }
        group.iter().zip(own).for_each(|(&marble, path)| paths[marble].flights = path.flights);
    }
    blamed
}
