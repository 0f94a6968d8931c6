//! How fast a tiny error grows: a take's marbles are let go twice, a hair apart, and compared.

use std::ops::RangeInclusive;

use retrograde_core::precise::{ExactBoard, TwinRuns};
use retrograde_core::{Finish, Flight, Path, Progress, Take};

use super::landings::floor_of;

/// The hairs that twins can be given, in marble radii.
pub const TWIN_HAIRS: RangeInclusive<f64> = 1e-60..=0.1;

/// Distances measured in each second.
const SAMPLE_RATE: f64 = 30.0;

/// The seconds of the first try, and of the last. Each is twice the one before.
const TRIES: RangeInclusive<f64> = 4.0..=128.0;

/// How much longer the twins are followed once they have parted, as a share of the time until then.
const AFTERWARDS: f64 = 0.4;

/// Two runs that start a hair apart.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Twins {
    /// Each marble's path, in the first run and in its twin. Both start at time 0.
    pub paths: [Vec<Path>; 2],
    /// How long they are followed.
    pub seconds: f64,
    /// Times, each with the greatest distance between a marble and its twin, in marble radii.
    pub distances: Vec<(f64, f64)>,
    /// When that first passes a radius, which is when an eye sees two. `None` if it never does.
    pub parting: Option<f64>,
    /// The slope of the distance's logarithm, by least squares, from the first bounce until then.
    pub digits_a_second: f64,
    /// That slope over the number of bounces that a marble makes in a second.
    pub digits_a_bounce: f64,
}

impl Twins {
    /// In a closed scene all the marbles run, and the first is moved by the `hair`. In any other, the
    /// first marble falls alone. `None` if there is none, or if `progress` is cancelled.
    pub fn of(take: &Take, hair: f64, progress: &Progress) -> Option<Self> {
        let is_closed = matches!(take.finish, Finish::Swarm { .. } | Finish::Box { .. });
        let releases = take.marbles.iter().filter_map(|marble| marble.flights.first());
        let starts = releases.map(|&start| Flight { time: 0.0, ..start });
        let starts: Vec<_> = starts.take(if is_closed { usize::MAX } else { 1 }).collect();
        let height = starts.first()?.position.y;
        let floor = match is_closed {
            true => height - take.gravity * TRIES.end().powi(2),
            false => floor_of(take) + take.marble_radius,
        };
        let board = ExactBoard::new(&take.physics(), &take.pegs, &take.walls);
        let shift = hair.clamp(*TWIN_HAIRS.start(), *TWIN_HAIRS.end()) * take.marble_radius;
        let mut until = *TRIES.start();
        loop {
            let runs = TwinRuns::new(&board, &starts, shift, (floor, until), progress)?;
            let twins = Self::measured(runs, until, take.marble_radius);
            if twins.seconds < until || until >= *TRIES.end() {
                return Some(twins);
            }
            until *= 2.0;
        }
    }

    fn measured(runs: TwinRuns, until: f64, radius: f64) -> Self {
        let exits = runs.paths.iter().flatten().filter_map(|path| Some(path.exit?.0));
        let end = exits.fold(until, f64::min);
        let times = (0..).map(|step| f64::from(step) / SAMPLE_RATE).take_while(|&time| time <= end);
        let mut distances: Vec<_> =
            times.map(|time| (time, runs.distance(time) / radius)).collect();
        let together = distances.iter().take_while(|(_, radii)| *radii < 1.0).count();
        let parting = distances.get(together).map(|&(time, _)| time);
        let span = parting.unwrap_or(end);

        // Until the moved marble first bounces, the distance has no cause to grow.
        let first_bounce = runs.paths[0][0].flights.get(1).map_or(0.0, |it| it.time);
        let is_growing = |time: f64| (first_bounce..=span).contains(&time);
        let growing = distances.iter().copied().filter(|&(time, _)| is_growing(time));
        let digits_a_second = slope(&Vec::from_iter(growing));
        let bounces = runs.paths[0].iter().flat_map(|path| &path.flights[1..]);
        let each =
            bounces.filter(|it| is_growing(it.time)).count() as f64 / runs.paths[0].len() as f64;
        let digits_a_bounce =
            if each > 0.0 { digits_a_second * (span - first_bounce) / each } else { 0.0 };
        let seconds = end.min(span * (1.0 + AFTERWARDS) + 1.0);
        distances.retain(|&(time, _)| time <= seconds);
        Self { paths: runs.paths, seconds, distances, parting, digits_a_second, digits_a_bounce }
    }
}

/// The least-squares slope of log₁₀ of the distance against time. 0 for a single sample.
fn slope(distances: &[(f64, f64)]) -> f64 {
    let middle = distances.iter().map(|&(time, _)| time).sum::<f64>() / distances.len() as f64;
    let (rise, spread) = distances.iter().fold((0.0, 0.0), |(rise, spread), &(time, radii)| {
        let lead = time - middle;
        (rise + lead * libm::log10(radii.max(f64::MIN_POSITIVE)), spread + lead * lead)
    });
    if spread > 0.0 { rise / spread } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distance_that_grows_a_hundredfold_each_second_loses_two_digits_in_one() {
        let distances: Vec<_> = (0..5).map(|at| (f64::from(at), 1e-12 * 100f64.powi(at))).collect();
        assert!((slope(&distances) - 2.0).abs() < 1e-12);
    }
}
