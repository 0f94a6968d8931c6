//! Choosing whole numbers long enough that rounding cannot change a run's order of events.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;

use super::stepper::{Blocks, Retrace};
use super::{Arithmetic, Reversal};
use crate::Progress;
use crate::blocks::setup::over_denominator;
use crate::blocks::{BlockRun, CollisionCounts, Contact, MAX_STEPPED, Pair, Reading};

/// The longest value that is stepped in an `i128`, which leaves room for twice a difference.
const NARROW_BITS: usize = 124;
/// Covers a kick's error of four units, and keeps the drift to a sixty-fourth of the clearance.
const MARGIN_BITS: i32 = 10;
/// A run is stepped with no rounding if its fractions grow by no more bits than this.
const MOST_FRACTION_BITS: u64 = 1 << 16;
/// The most products of machine words spent on each way in long numbers: about a minute's worth.
const MOST_LONG_WORK: f64 = 2e10;
/// What one collision in long numbers costs apart from its products, in the same unit.
const LONG_OVERHEAD: f64 = 200.0;

/// The start of a run in whole numbers.
pub(super) struct Grid {
    start: Blocks<IBig>,
    arithmetic: Arithmetic,
    collisions: u64,
}

impl Grid {
    /// A grid for a run, unless stepping it would take too long.
    pub fn fitting(run: &BlockRun) -> Option<Self> {
        let collisions = u64::try_from(run.count()).ok().filter(|&count| count <= MAX_STEPPED)?;
        let masses = run.setup().whole_masses();
        let total = &masses.small + &masses.large;
        let growth = (collisions / 2 + 1) * total.bit_len() as u64;
        let rounded = bits_needed(run).filter(|_| growth > MOST_FRACTION_BITS);
        let pairs =
            [&run.setup().velocities, &run.setup().positions].map(|pair| Line::of(run, pair));
        let longest = pairs[0].bits.max(pairs[1].bits);
        let bits =
            rounded.map_or(longest + growth as usize, |bits| bits.max(longest).max(NARROW_BITS));
        let words = |bits: usize| bits.div_ceil(64) as f64;
        let work = collisions as f64 * (LONG_OVERHEAD + 4.0 * words(bits) * words(total.bit_len()));
        if bits > NARROW_BITS && work > MOST_LONG_WORK {
            return None;
        }
        // With a factor of m + M for every block hit, no division leaves a remainder.
        let [velocities, intercepts] = pairs.map(|line| match rounded {
            Some(_) => line.start.map(|value| value << (bits - line.bits)),
            None => line.start.map(|value| value * total.pow(collisions as usize / 2 + 1)),
        });
        let arithmetic = match rounded {
            Some(_) => Arithmetic::Grid { bits: bits + (128 - NARROW_BITS) },
            None => Arithmetic::Fractions,
        };
        Some(Self { start: Blocks { velocities, intercepts }, arithmetic, collisions })
    }

    pub fn retrace(self, run: &BlockRun, progress: &Progress) -> Reversal {
        let masses = run.setup().whole_masses();
        let (above, below) = (2u8 * &masses.small, &masses.small + &masses.large);
        let share = u128::try_from((&above << 127) / &below);
        let retrace = match (self.narrow(), share) {
            (Some(start), Ok(share)) => {
                start.retrace(|gap| narrow_kick(gap, share), self.collisions, progress)
            }
            _ => self.start.retrace(|gap| gap * &above / &below, self.collisions, progress),
        };
        self.judge(retrace, run)
    }

    fn narrow(&self) -> Option<Blocks<i128>> {
        let narrow = |pair: &Pair<IBig>| {
            Some(Pair::new(i128::try_from(&pair.small).ok()?, i128::try_from(&pair.large).ok()?))
        };
        if self.arithmetic != (Arithmetic::Grid { bits: 128 }) {
            return None;
        }
        Some(Blocks {
            velocities: narrow(&self.start.velocities)?,
            intercepts: narrow(&self.start.intercepts)?,
        })
    }

    fn judge(&self, retrace: Retrace, run: &BlockRun) -> Reversal {
        Reversal {
            arithmetic: self.arithmetic.clone(),
            model_time: run.parted_by(),
            matches_proof: retrace.forward == CollisionCounts::alternating(run.first, run.count()),
            forward: retrace.forward,
            reverse: retrace.reverse,
            mirrored: retrace.mirrored,
            returned_exactly: retrace.returned,
        }
    }
}

/// The start velocities or positions as whole numbers.
struct Line {
    start: Pair<IBig>,
    /// The length of the largest value that collisions can make of them: all the energy in the
    /// lighter block.
    bits: usize,
}

impl Line {
    fn of(run: &BlockRun, pair: &Pair<RBig>) -> Self {
        let (setup, (start, denominator)) = (run.setup(), over_denominator(pair));
        let lighter = (&setup.masses.small).min(&setup.masses.large);
        let most = (Reading::of(&setup.dot(pair, pair)) / Reading::of(lighter)).sqrt();
        Self {
            start,
            bits: (most * Reading::from(&denominator)).bits().unwrap_or(0).max(0) as usize,
        }
    }
}

/// `gap` × `share` ÷ 2¹²⁷, less than four units nearer to zero. Three products make the top half.
#[inline(always)]
fn narrow_kick(gap: i128, share: u128) -> i128 {
    let halves = |value: u128| (value >> 64, value & u128::from(u64::MAX));
    let ((gap_high, gap_low), (share_high, share_low)) =
        (halves(gap.unsigned_abs() << 1), halves(share));
    let size =
        gap_high * share_high + ((gap_high * share_low) >> 64) + ((gap_low * share_high) >> 64);
    if gap < 0 { -(size as i128) } else { size as i128 }
}

/// How long the numbers must be, or `None` if no rounding at all is safe.
///
/// A kick that is one unit off turns the unfolded state by at most √((m + M)/lighter) units of the
/// largest value. Reflections do not stretch errors, so they add up. The sum must stay below the
/// clearance: the least angle whose sign decides an event.
fn bits_needed(run: &BlockRun) -> Option<usize> {
    let (turn, wall_first) = (&run.mirrors.turn, run.first == Contact::Wall);
    let (velocity, intercept) = (&run.velocity.direction, &run.intercept.direction);
    let last = velocity.times(&turn.power(&(run.count() - u8::from(wall_first))));
    let first = if wall_first { intercept.clone() } else { intercept.times(turn) };
    let angles = [last.times(turn), last, first, intercept.times(&velocity.conjugate())];
    let clear_bits = angles
        .iter()
        .map(|angle| angle.is_above_axis(1).map(|_| (&angle.im).unsigned_abs().bit_len()));
    let clearance = clear_bits.min()?? as i32 - turn.bits as i32 - 1;
    let lever = run.setup().mass_ratio().sqrt().bits()?.abs() + 1;
    usize::try_from(run.count().bit_len() as i32 + lever - clearance + MARGIN_BITS).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blocks::Setup;

    /// Verifies 314,159 collisions under the law whose kick is `kick`.
    fn verify_with(kick: impl Fn(i128) -> i128) -> Reversal {
        let run = BlockRun::new(Setup::digits(6).unwrap());
        let grid = Grid::fitting(&run).unwrap();
        grid.judge(
            grid.narrow().unwrap().retrace(kick, grid.collisions, &Progress::default()),
            &run,
        )
    }

    /// m + M.
    const TOTAL: i128 = 10_000_000_001;

    #[test]
    fn the_true_law_passes() {
        assert!(verify_with(|gap| 2 * gap / TOTAL).holds());
    }

    #[test]
    fn a_law_that_is_wrong_in_its_last_bit_fails_to_return() {
        let rounding_down = verify_with(|gap| (2 * gap).div_euclid(TOTAL));
        assert!(rounding_down.matches_proof && rounding_down.forward == rounding_down.reverse);
        assert!(!rounding_down.returned_exactly && !rounding_down.holds());
    }

    #[test]
    fn a_law_with_a_memory_fails_to_mirror() {
        let calls = std::cell::Cell::new(0);
        let slipping = verify_with(|gap| {
            2 * gap / TOTAL + i128::from(calls.replace(calls.get() + 1) == 1_000)
        });
        assert!(!slipping.mirrored && !slipping.returned_exactly && slipping.matches_proof);
    }

    #[test]
    fn a_reversible_law_with_the_wrong_mass_fails_on_its_count() {
        let light = verify_with(|gap| 2 * gap / (TOTAL - 1_000_000));
        assert!(light.mirrored && light.returned_exactly);
        assert!(!light.matches_proof && !light.holds());
    }

    #[test]
    fn the_narrow_kick_is_odd_and_within_four_units() {
        for (gap, share) in
            [((1 << 125) - 1, u128::MAX), (0x1234_5678_9abc_def0_1234_5678, 3 << 100), (1, 1)]
        {
            let exact = (IBig::from(gap) * share) >> 127;
            let short = exact - narrow_kick(gap, share);
            assert!(short >= IBig::ZERO && short < IBig::from(4), "{short}");
            assert_eq!(narrow_kick(-gap, share), -narrow_kick(gap, share));
        }
    }
}
