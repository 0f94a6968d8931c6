//! Finds the further digits of a cluster's releases.
//!
//! Each round measures every bounce's error in long numbers, scales those errors up into floats, and
//! takes them out with the least correction, which was factored once. That gains some ten digits. A
//! bounce drops out as soon as its error is too small to matter, so late ones cost little.

use std::f64::consts::LOG10_2;

use rayon::prelude::*;
use retrograde_core::precise::{Decimal, ExactBoard, Fixed, Laws, MOST_DIGITS, State};
use retrograde_core::{Physics, Progress, Struck};

use super::clusters::Cluster;
use super::growth;
use crate::refine::least_correction::{Change, LeastCorrection, first_flights};
use crate::refine::path::Start;
use crate::refine::straighten;

/// Rounding one number of a release may move later flights by two to minus this power, in radii.
const RELEASE_BITS: isize = 32;

/// The same for the error that is left in one bounce. There are many more of those.
const BOUNCE_BITS: isize = 40;

/// The bits that a flight keeps beyond those which it needs.
const GUARD_BITS: isize = 64;

/// The bits that a round works with beyond those which were right in the last: as many as it can
/// have gained, and a float's worth of the error that is left.
const ROUND_BITS: isize = 112;

/// The significant digits that a simulator needs besides those after the point: five for a time of
/// some hours, and as many for its own rounding.
const SPARE_DIGITS: u32 = 10;

/// Rounds in a row that may gain nothing before a cluster is given up.
const MOST_STALLS: usize = 8;

/// Bounces that one thread takes at a time.
const BATCH: usize = 256;

/// The releases of a cluster, exact as a whole.
pub(super) struct Lengthened {
    /// The place and the velocity of each.
    pub releases: Vec<[Decimal; 4]>,
    /// The significant digits that a simulator must work to.
    pub digits: u32,
}

/// Why a cluster has no such releases.
pub(super) enum Failure {
    /// No exact path with the same contacts was found.
    NoPath,
    TooManyDigits(u32),
    Cancelled,
}

/// A bounce whose error still matters. Flights are numbered path by path.
struct Bounce {
    /// The flight that it starts.
    flight: usize,
    struck: Struck,
    /// In a collision, the flight that the other marble ends.
    theirs: usize,
    /// When it was last found to be.
    time: Fixed,
}

impl Bounce {
    /// The lawful state less the flight's own, at its starting time.
    fn error(&mut self, states: &[State], laws: &Laws, bits: usize) -> Option<[Fixed; 4]> {
        let own = &states[self.flight];
        let bits = bits.min(own.time.bits());
        let (before, guess) = (states[self.flight - 1].with_bits(bits), self.time.with_bits(bits));
        let after = match self.struck {
            Struck::Peg(peg) => laws.off_peg(&before, peg, &guess)?,
            Struck::Wall(wall) => laws.off_wall(&before, wall, &guess)?,
            _ => {
                let theirs = states[self.theirs].with_bits(bits);
                let [after, _] = laws.collision([&before, &theirs], &guess)?;
                after
            }
        };
        let lawful = after.at(&own.time, laws.gravity());
        self.time = after.time;
        Some(std::array::from_fn(|part| lawful.parts()[part] - own.parts()[part]))
    }
}

fn places(bits: isize) -> u32 {
    (bits as f64 * LOG10_2).ceil() as u32
}

impl Cluster {
    /// `times` are those of its releases, which stay as they are.
    pub fn lengthen<'a>(
        mut self,
        times: impl Iterator<Item = &'a Decimal>,
        (board, physics): (&ExactBoard, &Physics),
        progress: &Progress,
    ) -> Result<Lengthened, Failure> {
        straighten(&mut self.paths, physics).map_err(|_| Failure::NoPath)?;
        let doublings = growth::doublings(&self.paths, physics).ok_or(Failure::NoPath)?;
        let need = |parts: &[isize; 4]| parts.iter().copied().fold(0, isize::max) + BOUNCE_BITS;
        let needs: Vec<_> = doublings.iter().map(need).collect();
        let most = needs.iter().copied().fold(0, isize::max);
        let digits = places(most) + SPARE_DIGITS;
        if digits > MOST_DIGITS {
            return Err(Failure::TooManyDigits(digits));
        }

        let flights = self.paths.iter().flat_map(|path| &path.flights).zip(&needs);
        let mut states: Vec<_> = flights
            .map(|(flight, need)| State::new(flight, (need + GUARD_BITS) as usize))
            .collect();
        let firsts = first_flights(&self.paths);
        for (&first, time) in firsts.iter().zip(times) {
            let bits = states[first].time.bits();
            states[first].time = time.to_fixed(bits) - &Fixed::new(self.origin, bits);
        }
        let system = LeastCorrection::new(&self.paths, physics).ok_or(Failure::NoPath)?;
        let laws = Laws::new(board, (most + GUARD_BITS) as usize);
        correct(self.bounces(&states), &mut states, &needs, (&system, &laws), progress)?;

        let release = |&first: &usize| {
            std::array::from_fn(|part| {
                let places = places(doublings[first][part] + RELEASE_BITS);
                Decimal::of_fixed(states[first].parts()[part], places)
            })
        };
        Ok(Lengthened {
            releases: firsts[..self.paths.len()].iter().map(release).collect(),
            digits,
        })
    }

    fn bounces(&self, states: &[State]) -> Vec<Bounce> {
        let firsts = first_flights(&self.paths);
        let mut bounces = Vec::with_capacity(states.len());
        for ((path, struck), first) in self.paths.iter().zip(&self.struck).zip(&firsts) {
            for ((start, &struck), flight) in path.starts[1..].iter().zip(struck).zip(first + 1..) {
                let theirs = match *start {
                    Start::Marble { other, flight } => firsts[other] + flight - 1,
                    _ => 0,
                };
                bounces.push(Bounce { flight, struck, theirs, time: states[flight].time.clone() });
            }
        }
        bounces
    }
}

/// Changes `states` until each of `bounces` is right to as many bits as its flight `needs`.
fn correct(
    mut bounces: Vec<Bounce>,
    states: &mut [State],
    needs: &[isize],
    (system, laws): (&LeastCorrection, &Laws),
    progress: &Progress,
) -> Result<(), Failure> {
    let (mut best, mut stalls) = (0, 0);
    while stalls < MOST_STALLS {
        if progress.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        let error = |bounce: &mut Bounce| bounce.error(states, laws, (best + ROUND_BITS) as usize);
        let errors: Option<Vec<_>> =
            bounces.par_iter_mut().with_min_len(BATCH).map(error).collect();
        let errors = errors.ok_or(Failure::NoPath)?;
        let right = -errors.iter().flatten().map(Fixed::magnitude).max().unwrap_or(0);
        let mut scaled = vec![Change::zeros(); states.len()];
        for (bounce, error) in bounces.iter().zip(errors) {
            scaled[bounce.flight] = error.map(|part| part.to_f64_scaled(right)).into();
        }
        bounces.retain(|bounce| needs[bounce.flight] > right);
        if bounces.is_empty() {
            return Ok(());
        }
        let changes = states.par_iter_mut().zip(system.solve(&scaled)).with_min_len(BATCH);
        changes.filter(|(state, _)| state.time.bits() as isize > right).for_each(
            |(state, change)| {
                for (part, &change) in state.parts_mut().into_iter().zip(&change) {
                    *part = Fixed::scaled(change, -right, part.bits()) + part;
                }
            },
        );
        stalls = if right > best { 0 } else { stalls + 1 };
        best = best.max(right);
    }
    Err(Failure::NoPath)
}
