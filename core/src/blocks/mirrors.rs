//! The unfolded wedge, in which collisions are counted without being visited.
//!
//! Write a pair (x, X) as the complex number √M·X + i√m·x. Lawful positions then fill a wedge of
//! angle θ, where tan θ = √(m/M), and each collision is a reflection in one of its sides. Reflect
//! the wedge instead, and the motion is a straight line through a fan of mirrors θ apart. Turning
//! the plane back by θ brings the next mirror onto the real axis. That turn is a square root of
//! the linear map that a block hit and a wall hit apply together.
//!
//! The fan is laid out with the block's mirror first, at angle θ. A run that meets the wall first
//! is reflected in it, and so starts one mirror further back.

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Pair;
use super::ball::ComplexBall;

/// A side of a mirror counts as known only with this many bits to spare, so that the time of a
/// collision, which divides by the distance from the mirror, is good to a float's last bit.
const SPARE_BITS: usize = 64;
/// Covers the rounding errors of a count, beyond those that grow with its size.
const GUARD_BITS: usize = 64;

/// The fan of mirrors for one pair of masses, at one precision.
#[derive(Clone, Debug)]
pub(super) struct Mirrors {
    masses: Pair<UBig>,
    /// Turns the plane back by one mirror.
    pub turn: ComplexBall,
}

impl Mirrors {
    /// A turn's error grows with the count, and is then compared with the angle of one mirror, so
    /// the precision is at least twice the count's bits: those of the mass ratio.
    pub fn new(masses: Pair<UBig>, extra_bits: usize) -> Self {
        let ratio_bits = masses.large.bit_len().abs_diff(masses.small.bit_len());
        Self::with_bits(masses, ratio_bits + extra_bits + SPARE_BITS + GUARD_BITS)
    }

    fn with_bits(masses: Pair<UBig>, bits: usize) -> Self {
        let turn =
            ComplexBall::from_signed_squares(masses.large.as_ibig(), masses.small.as_ibig(), bits);
        Self { masses, turn: turn.conjugate() }
    }

    /// The same fan, with more bits.
    pub fn finer(&self, more_bits: usize) -> Self {
        Self::with_bits(self.masses.clone(), self.bits() + more_bits)
    }

    pub fn bits(&self) -> usize {
        self.turn.bits
    }

    /// The direction of a pair that is not zero.
    pub fn direction(&self, pair: &Pair<IBig>) -> ComplexBall {
        let squares = pair.zip(&self.masses, |value, mass| value * value.unsigned_abs() * mass);
        ComplexBall::from_signed_squares(&squares.large, &squares.small, self.bits())
    }

    /// How many mirrors lie strictly before the direction of `pair`, and a fan precise enough to
    /// tell. For velocities that is every collision to come, and for positions those so far.
    pub fn count(&self, pair: &Pair<IBig>) -> (UBig, Self) {
        let mut mirrors = self.clone();
        if pair.small <= pair.large {
            return (UBig::ZERO, mirrors);
        }
        loop {
            let undecided = match mirrors.count_with_bounds(pair) {
                Ok(count) => return (count, mirrors),
                Err(undecided) => undecided,
            };
            // No bound settles a direction that lies exactly along a mirror. Whole numbers do, and
            // they take over once they would be no longer than the bounds, so the loop ends.
            let growth = (&self.masses.small + &self.masses.large).bit_len();
            if &undecided * growth <= UBig::from(mirrors.bits())
                && let Some(count) = self.count_if_tied(pair, &undecided)
            {
                return (count, mirrors);
            }
            mirrors = mirrors.finer(mirrors.bits());
        }
    }

    /// The proved count, or else the number of the mirror whose side the bounds cannot tell.
    ///
    /// The arc that is left is no shorter than its chord, and one mirror takes up less than
    /// tan θ of it. So at least chord ÷ tan θ mirrors remain, and one power leaps over them all.
    /// Each leap triples the number of right digits; the last few mirrors are tried singly.
    fn count_with_bounds(&self, pair: &Pair<IBig>) -> Result<UBig, UBig> {
        let mut direction = self.direction(pair);
        let mut count = UBig::ZERO;
        loop {
            let chord = direction.least_distance_from_one();
            let sure = ((chord.sqr() * &self.masses.large / &self.masses.small)
                >> (2 * self.bits()))
            .sqrt();
            // The last sure mirror is left to the test below, which demands bits to spare.
            if sure <= UBig::ONE {
                break;
            }
            let leap = sure - 1u8;
            direction = direction.times(&self.turn.power(&leap));
            count += leap;
        }
        loop {
            direction = direction.times(&self.turn);
            match direction.is_above_axis(SPARE_BITS) {
                Some(true) => count += 1u8,
                Some(false) => return Ok(count),
                None => return Err(count + 1u8),
            }
        }
    }

    /// The count, if whole numbers show the pair to lie exactly on the mirror of this number.
    /// Only signs matter, so the law's division by m + M is left out.
    fn count_if_tied(&self, pair: &Pair<IBig>, mirror: &UBig) -> Option<UBig> {
        let Pair { mut small, mut large } = pair.clone();
        let total = &self.masses.small + &self.masses.large;
        let count = usize::try_from(mirror).ok()? - 1;
        for passed in 0..count {
            if passed % 2 == 0 {
                let gap = &large - small;
                large = large * &total - 2 * &gap * &self.masses.small;
                small = &large + gap * &total;
            } else {
                small = -small;
            }
        }
        let tied = if count % 2 == 0 { small == large } else { small.is_zero() };
        tied.then(|| count.into())
    }
}
