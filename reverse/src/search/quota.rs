//! How many collisions a sweep should make, and where and when: as many as chance gives its marbles.

use rand::RngExt;
use retrograde_core::{Board, Flight, Pour, Progress};

use super::crowd::Route;
use super::sweep::Sweep;
use crate::trace::Problem;
use crate::tuning::{CHANCE_FALLS, LAG, LEND, PLENTY, SURPLUS};

/// The bands of the board's height in which collisions are counted apart.
const BANDS: usize = 3;

/// The collisions that a sweep owes as it goes through time, and those that it has made.
pub(super) struct Quota {
    /// For each band, the times at which a part of a collision falls due there, in order.
    due: [Vec<f64>; BANDS],
    /// The part of a collision that each of those times stands for.
    weight: f64,
    made: [f64; BANDS],
    /// The hits that the usual marble has had in an earlier sweep.
    pub had: f64,
    peg_heights: (f64, f64),
}

impl Quota {
    /// The collisions that the marbles of `sweep` have when they are left to fall through `board`, down
    /// to the height `floor`. If so many hits a marble are `asked` for, they are spread along the routes.
    pub fn new<P: Problem>(
        sweep: &mut Sweep<P>,
        (board, floor): (&Board, f64),
        asked: Option<f64>,
    ) -> Self {
        let routes = sweep.crowd.routes().iter().filter(|route| route.is_finished);
        let (samples, weight) = match asked {
            Some(hits) => {
                let flights = routes.clone().flat_map(|route| &route.flights);
                let launches: Vec<_> = flights.map(|flight| flight.launch).collect();
                let weight = 0.5 * hits * routes.count() as f64 / launches.len() as f64;
                (launches, weight)
            }
            None => {
                let trials = CHANCE_FALLS.div_ceil(routes.count().max(1));
                let pour = Pour::new(board, floor);
                (
                    (0..trials).flat_map(|_| by_chance(sweep, &pour)).collect(),
                    SURPLUS / trials as f64,
                )
            }
        };
        let peg_heights = board.peg_heights();
        let mut quota =
            Self { due: Default::default(), weight, made: [0.0; BANDS], had: 0.0, peg_heights };
        // A collision takes some bounces to bring about, so it is due that much before its time.
        let early = LAG as f64 * sweep.problem.mean_flight();
        for sample in samples {
            quota.due[quota.band_of(sample.position.y)].push(sample.time - early);
        }
        quota.due.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        quota
    }

    /// The share of the collisions that are due by `time` which have not been made, when the marbles have
    /// made so many `falls` between them. No more than plenty count as due.
    pub fn shortfall(&self, time: f64, falls: f64) -> f64 {
        let (had, most) = (0.5 * self.had * falls, 0.5 * PLENTY * falls);
        let due: f64 = (0..BANDS).map(|band| self.due_by(time, band)).sum();
        1.0 - (had + self.made.iter().sum::<f64>()) / (had + due).min(most).max(f64::MIN_POSITIVE)
    }

    fn due_by(&self, time: f64, band: usize) -> f64 {
        self.weight * self.due[band].partition_point(|&due| due <= time) as f64
    }

    fn band_of(&self, height: f64) -> usize {
        let (low, high) = self.peg_heights;
        ((BANDS as f64 * (height - low) / (high - low)) as usize).min(BANDS - 1)
    }

    /// Whether another collision should be made at this time and height. A band that has its own share
    /// may take on some of the others' shortfall, as it must under a spout, where few can be made.
    pub fn is_owed(&self, time: f64, height: f64) -> bool {
        let owed: [f64; BANDS] = std::array::from_fn(|it| self.due_by(time, it) - self.made[it]);
        let in_all: f64 = owed.iter().sum();
        in_all > 0.0 && owed[self.band_of(height)] + LEND * in_all > 0.0
    }

    /// Counts a collision that has been made at this height.
    pub fn count(&mut self, height: f64) {
        self.made[self.band_of(height)] += 1.0;
    }
}

/// One marble's state just after each collision, in the sweep's time, when its marbles are left to chance.
/// Each is let go up to a flight early or late, which undoes the dodging that the search has arranged.
fn by_chance<P: Problem>(sweep: &mut Sweep<P>, pour: &Pour) -> Vec<Flight> {
    let (gravity, jitter) = (pour.board.physics().gravity, sweep.problem.mean_flight());
    let release = |route: &Route| {
        let top = if P::IS_BACKWARD {
            route.flights.last()?.reversed(gravity)
        } else {
            *route.flights.first()?
        };
        let time = top.launch.time + sweep.random.random_range(-jitter..jitter);
        Some(Flight { time, ..top.launch })
    };
    let releases: Vec<_> = sweep.crowd.routes().iter().filter_map(release).collect();
    let paths = pour.run(&releases, &Progress::default()).unwrap_or_default();
    let mut bounces: Vec<_> = paths.iter().flat_map(|path| &path.flights[1..]).collect();
    bounces.sort_by(|a, b| a.time.total_cmp(&b.time));
    // The two flights that a collision starts have the same time, and no others do.
    let hits = bounces.array_windows().filter(|[one, two]| one.time == two.time);
    hits.map(|[one, _]| if P::IS_BACKWARD { one.reversed() } else { **one }).collect()
}
