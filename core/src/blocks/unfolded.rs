//! A pair of velocities or positions as a vector of the unfolded plane.

use std::sync::Arc;

use dashu_int::ops::{SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::ball::ComplexBall;
use super::mirrors::Mirrors;
use super::setup::over_denominator;
use super::{Pair, Reading, Setup};

/// A direction, with what it takes to turn its parts back into a value for each block.
#[derive(Clone, Debug)]
pub(super) struct Unfolded {
    pub direction: ComplexBall,
    /// The vector's length over √m and over √M, which turns and reflections leave alone.
    scales: Arc<Pair<Root>>,
}

/// A square root: `mantissa` ÷ 2^`shift`.
#[derive(Debug)]
struct Root {
    mantissa: UBig,
    shift: isize,
}

impl Root {
    /// The root of `square`, to at least `bits` bits.
    fn of(square: RBig, bits: usize) -> Self {
        let size = Reading::of(&square).bits().unwrap_or(0) as isize;
        let shift = bits as isize + 1 - size.div_euclid(2);
        let (above, below) = square.into_parts();
        let (up, down) = (2 * shift.max(0) as usize, 2 * (-shift).max(0) as usize);
        Self { mantissa: ((above.unsigned_abs() << up) / (below << down)).sqrt(), shift }
    }
}

impl Unfolded {
    pub fn new(pair: &Pair<RBig>, setup: &Setup, mirrors: &Mirrors) -> Self {
        let square = setup.dot(pair, pair);
        let direction = if square.is_zero() {
            ComplexBall::one(mirrors.bits())
        } else {
            mirrors.direction(&over_denominator(pair).0)
        };
        let scales = setup.masses.map(|mass| Root::of(&square / mass, mirrors.bits()));
        Self { direction, scales: Arc::new(scales) }
    }

    pub fn turned(&self, turn: &ComplexBall) -> Self {
        Self { direction: self.direction.times(turn), scales: self.scales.clone() }
    }

    /// Reflected in the real axis.
    pub fn reflected(&self) -> Self {
        Self { direction: self.direction.conjugate(), scales: self.scales.clone() }
    }

    /// The small block's value, which is how far the vector stands above the real axis.
    pub fn small(&self) -> Reading {
        self.read(&self.direction.im, &self.scales.small)
    }

    pub fn large(&self) -> Reading {
        self.read(&self.direction.re, &self.scales.large)
    }

    pub fn readings(&self) -> Pair<Reading> {
        Pair::new(self.small(), self.large())
    }

    /// A part that its bound cannot tell from zero reads as zero.
    fn read(&self, part: &IBig, scale: &Root) -> Reading {
        if part.unsigned_abs() <= self.direction.radius {
            return Reading::default();
        }
        Reading::fixed(&(part * &scale.mantissa), self.direction.bits as isize + scale.shift)
    }

    /// Both values, with every bit that was computed.
    pub fn fractions(&self) -> Pair<RBig> {
        let parts = Pair::new(&self.direction.im, &self.direction.re);
        parts.zip(&self.scales, |&part, scale| {
            let shift = self.direction.bits as isize + scale.shift;
            let above = (part * &scale.mantissa) << (-shift).max(0) as usize;
            RBig::from_parts(above, UBig::ONE << shift.max(0) as usize)
        })
    }
}
