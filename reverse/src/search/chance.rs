//! What chance would give some goals: their marbles are let go as if for them, and left to fall.

use retrograde_core::{Exit, Flight, Run, Vec2};

use super::aim::{BANDS, band_of};
use crate::random::Random;
use crate::trace::to_release::World;
use crate::tuning::{CHANCE_FALLS, CHANCE_NUDGE, CHANCE_TRIES, MOST_CHANCE_TRIALS, SLOWEST_CHANCE};

pub(super) struct Chance {
    /// For each goal, its marble's hits on others, in the places where the search can make any.
    pub hits: Vec<f64>,
    /// The share of those in each band of the board.
    pub shares: [f64; BANDS],
    /// The mean seconds from release to arrival, which collisions lengthen.
    pub mean_fall: f64,
}

impl Chance {
    /// The mean of some trials. A few marbles get more of them, since their hits vary widely.
    pub fn of(world: &World, goals: &[usize], random: &mut Random) -> Self {
        let count = CHANCE_FALLS.div_ceil(goals.len().max(1)).min(MOST_CHANCE_TRIALS);
        let trials: Vec<_> = (0..count).map(|_| Self::trial(world, goals, random)).collect();
        let mean = |of: &dyn Fn(&Self) -> f64| trials.iter().map(of).sum::<f64>() / count as f64;
        Self {
            hits: (0..goals.len()).map(|place| mean(&|trial| trial.hits[place])).collect(),
            shares: std::array::from_fn(|band| mean(&|trial| trial.shares[band])),
            mean_fall: mean(&|trial| trial.mean_fall),
        }
    }

    fn trial(world: &World, goals: &[usize], random: &mut Random) -> Self {
        let World { ending, lookup, .. } = world;
        let (board, radius) = (ending.board(), ending.board().physics().marble_radius);
        let mut release = |place: usize| {
            let goal = ending.goals()[goals[place]];
            let landing =
                lookup.landings.on(board, &ending.targets()[goal.target], None, 0, random)?;
            let position = landing.release.position + Vec2::x() * (CHANCE_NUDGE * radius);
            Some(Flight::new(goal.time - landing.arrival.time, position, landing.release.velocity))
        };
        let mut times: Vec<_> =
            (0..goals.len()).filter_map(|place| Some((release(place)?.time, place))).collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut run = Run::new(board, ending.lowest() + radius);
        let mut places = Vec::new();
        for (time, place) in times {
            run.advance(time);
            let mut releases = (0..CHANCE_TRIES).filter_map(|_| release(place));
            if let Some(flight) = releases.find(|flight| run.has_room(flight.position, time)) {
                run.release(Flight { time, ..flight });
                places.push(place);
            }
        }
        run.advance(f64::INFINITY);

        // The two flights that a collision starts have the same time, and no others do.
        let paths = run.paths().iter().zip(places);
        let mut bounces: Vec<_> = paths
            .flat_map(|(path, place)| {
                path.flights[1..].iter().map(move |flight| (flight.time, place, flight.position))
            })
            .collect();
        bounces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut hits = vec![0.0; goals.len()];
        // One hit in each band keeps the shares sound when there are few.
        let mut in_bands = [1.0; BANDS];
        for [one, two] in bounces.array_windows() {
            if one.0 == two.0 && one.1 != two.1 && world.may_collide_at(one.2) {
                hits[one.1] += 1.0;
                hits[two.1] += 1.0;
                in_bands[band_of(one.2.y, board.peg_heights())] += 2.0;
            }
        }
        let falls = run.paths().iter().filter_map(|path| match path.exit? {
            (time, Exit::Floor) => Some(time - path.flights[0].time),
            _ => None,
        });
        // One lone fall among them keeps the mean sound when few land.
        let (count, sum) =
            falls.fold((1.0, lookup.mean_fall), |(count, sum), fall| (count + 1.0, sum + fall));
        Self {
            hits,
            shares: in_bands.map(|hits| hits / in_bands.iter().sum::<f64>()),
            mean_fall: (sum / count).clamp(lookup.mean_fall, SLOWEST_CHANCE * lookup.mean_fall),
        }
    }
}
