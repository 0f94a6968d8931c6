//! The hits that a sweep should have made as time goes on, and those that it has.

use crate::trace::Problem;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{
    AIM_RAMP, BAND_PATIENCE, BAND_PULL, HIT_WORTH, LEAST_HITS, MOST_HIT_WORTH, SEEK_DEBT,
    SEEK_STRAIN, SURPLUS,
};

/// The parts of a board's height in which hits are counted apart.
pub(super) const BANDS: usize = 3;

/// The band of the pegs, which stand between `low` and `high`, that is nearest to `height`.
pub(super) fn band_of(height: f64, (low, high): (f64, f64)) -> usize {
    ((BANDS as f64 * (height - low) / (high - low)) as usize).min(BANDS - 1)
}

pub(super) struct Aim {
    /// When each marble starts, and the sums up to it of hits, and of hits times starts.
    starts: Vec<f64>,
    sums: Vec<(f64, f64)>,
    /// The seconds over which a marble's hits fall due.
    ramp: f64,
    /// Whether there may be no more. Otherwise there may be this share more.
    is_limit: bool,
    surplus: f64,
    peg_heights: (f64, f64),
    /// For each band: the share of its hits that chance has there, and the hits that are made.
    shares: [f64; BANDS],
    made: [f64; BANDS],
}

impl Aim {
    /// `hits` for each marble of the problem, with these `shares` in the bands.
    pub fn new(problem: &impl Problem, hits: &[f64], shares: [f64; BANDS], is_limit: bool) -> Self {
        let mut sums = vec![(0.0, 0.0)];
        for (hits, start) in hits.iter().zip(problem.start_times()) {
            let (before, weighted) = sums[sums.len() - 1];
            sums.push((before + hits, weighted + hits * start));
        }
        Self {
            starts: problem.start_times().to_vec(),
            sums,
            ramp: AIM_RAMP * problem.mean_fall(),
            is_limit,
            // Under a spout, any surplus makes up for the collisions that cannot be made near it.
            surplus: if problem.board().real.spouts().is_empty() { SURPLUS } else { 1.0 },
            peg_heights: problem.board().real.peg_heights(),
            shares,
            made: [0.0; BANDS],
        }
    }

    /// The bands of the hits that start any of `flights`.
    fn bands(&self, flights: &[TracedFlight]) -> impl Iterator<Item = usize> {
        let hits = flights.iter().filter(|flight| flight.follows_a_collision());
        hits.map(|flight| band_of(flight.launch.position.y, self.peg_heights))
    }

    /// Counts the hits of some `new` flights in place of those of some `old` ones.
    pub fn replace(&mut self, old: &[TracedFlight], new: &[TracedFlight]) {
        let mut made = self.made;
        self.bands(old).for_each(|band| made[band] -= 1.0);
        self.bands(new).for_each(|band| made[band] += 1.0);
        self.made = made;
    }

    /// The hits that are due by `time`, less those that are made.
    pub fn owed(&self, time: f64) -> f64 {
        let sums_by = |time: f64| self.sums[self.starts.partition_point(|&start| start <= time)];
        let (whole, whole_weighted) = sums_by(time - self.ramp);
        let (begun, weighted) = sums_by(time);
        let due = whole + (time * (begun - whole) - (weighted - whole_weighted)) / self.ramp;
        due - self.made.iter().sum::<f64>()
    }

    /// The debt that the sweep acts on. Without a limit it waits for chance to pay the first of
    /// it. Under one, no surplus can make up for waiting, so that allowance is added back.
    fn pressing(&self, time: f64) -> f64 {
        self.owed(time) + if self.is_limit { SEEK_DEBT } else { 0.0 }
    }

    /// The mean hits that a marble should have.
    fn each(&self) -> f64 {
        self.sums[self.sums.len() - 1].0 / self.starts.len() as f64
    }

    /// Whether a marble with so many `hits` has its share, which under a limit is a whole number.
    pub fn has_share(&self, hits: usize) -> bool {
        hits as f64 >= if self.is_limit { self.each().round().max(1.0) } else { self.each() }
    }

    /// Whether two marbles that have had so many `hits` may collide at `time`. Under a limit, the
    /// fewer are owed, the more they are kept for marbles that are short of their share.
    pub fn allows(&self, time: f64, hits: [usize; 2]) -> bool {
        let least_owed = if self.is_limit {
            SEEK_DEBT * hits.into_iter().filter(|&hits| self.has_share(hits)).count() as f64
        } else {
            -(SEEK_DEBT + self.surplus * self.made.iter().sum::<f64>())
        };
        self.owed(time) > least_owed
    }

    /// Whether a sweep under this `strain` should steer marbles into others at `time`.
    pub fn is_worth_seeking(&self, time: f64, strain: f64) -> bool {
        let begun = self.starts.partition_point(|&start| start <= time - 0.5 * self.ramp) as f64;
        let is_bare = self.made.iter().sum::<f64>() < LEAST_HITS * begun;
        self.pressing(time) > SEEK_DEBT
            && strain < if self.is_limit || is_bare { 1.0 } else { SEEK_STRAIN }
    }

    /// What collisions are worth at `time`: more as more are owed, and most in a band that is short
    /// of its share. A sweep under `strain` can afford less.
    pub fn worth(&self, time: f64, strain: f64) -> Worth {
        let usual = (HIT_WORTH * self.pressing(time)).clamp(0.0, MOST_HIT_WORTH) / strain.max(1.0);
        let all = self.made.iter().sum::<f64>();
        let in_band = |band: usize| {
            let short = (self.shares[band] * all - self.made[band]) / (all + BAND_PATIENCE);
            usual * (1.0 + BAND_PULL * short).clamp(0.0, 2.0)
        };
        Worth { usual, bands: std::array::from_fn(in_band), peg_heights: self.peg_heights }
    }
}

/// `log2` of how much a change is favoured for each collision that it adds.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub usual: f64,
    bands: [f64; BANDS],
    peg_heights: (f64, f64),
}

impl Worth {
    pub fn at(&self, height: f64) -> f64 {
        self.bands[band_of(height, self.peg_heights)]
    }

    /// That of the hits that start any of `flights`. Each is half a collision.
    pub fn of(&self, flights: &[TracedFlight]) -> f64 {
        let hits = flights.iter().filter(|flight| flight.follows_a_collision());
        0.5 * hits.map(|flight| self.at(flight.launch.position.y)).sum::<f64>()
    }
}
