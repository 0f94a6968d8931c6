//! Complex numbers in fixed point that carry a bound on their own error.

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// Rounding both parts by less than a unit moves a point by less than this many units.
const ROUNDING: u8 = 2;

/// A ball of the complex plane that is certain to hold the true value. All three
/// lengths are in units of 2^−`bits`.
#[derive(Clone, Debug)]
pub(super) struct ComplexBall {
    pub re: IBig,
    pub im: IBig,
    pub radius: UBig,
    pub bits: usize,
}

impl ComplexBall {
    pub fn one(bits: usize) -> Self {
        Self { re: IBig::ONE << bits, im: IBig::ZERO, radius: UBig::ZERO, bits }
    }

    /// The point of the unit circle whose parts have the signs of `re` and `im`, and whose parts'
    /// squares are in the ratio of their sizes. They must not both be zero.
    pub fn from_signed_squares(re: &IBig, im: &IBig, bits: usize) -> Self {
        let total = re.unsigned_abs() + im.unsigned_abs();
        let part = |square: &IBig| {
            ((square.unsigned_abs() << (2 * bits)) / &total).sqrt() * square.signum()
        };
        Self { re: part(re), im: part(im), radius: ROUNDING.into(), bits }
    }

    pub fn conjugate(&self) -> Self {
        Self { im: -&self.im, ..self.clone() }
    }

    /// An upper bound on the length of the centre.
    fn reach(&self) -> UBig {
        (&self.re).unsigned_abs() + (&self.im).unsigned_abs()
    }

    /// With centres a and b and errors α and β: |(a + α)(b + β) − ab| ≤ (|a| + |α|)|β| + |b||α|.
    pub fn times(&self, other: &Self) -> Self {
        let bits = self.bits;
        let (reals, imaginaries) = (&self.re * &other.re, &self.im * &other.im);
        let crossed = (&self.re + &self.im) * (&other.re + &other.im) - &reals - &imaginaries;
        let spread = (self.reach() + &self.radius) * &other.radius + other.reach() * &self.radius;
        let radius = (spread >> bits) + (1 + ROUNDING);
        Self { re: (reals - imaginaries) >> bits, im: crossed >> bits, radius, bits }
    }

    fn scaled(&self, above: &UBig, below: usize) -> Self {
        let radius = &self.radius * above / below + (1 + ROUNDING);
        let part = |value: &IBig| value * above / below;
        Self { re: part(&self.re), im: part(&self.im), radius, bits: self.bits }
    }

    fn minus_one(&self) -> Self {
        Self { re: &self.re - (IBig::ONE << self.bits), ..self.clone() }
    }

    /// A lower bound on the distance from 1, in units.
    pub fn least_distance_from_one(&self) -> UBig {
        let offset = self.minus_one();
        let distance = (offset.re.sqr() + offset.im.sqr()).sqrt();
        if distance > self.radius { distance - &self.radius } else { UBig::ZERO }
    }

    /// Whether the true value is above the real axis, if the centre is at least 2^`margin` radii
    /// clear of it.
    pub fn is_above_axis(&self, margin: usize) -> Option<bool> {
        ((&self.im).unsigned_abs() > &self.radius << margin).then(|| self.im > IBig::ZERO)
    }

    /// The power, by squaring. While it is still close to 1, the binomial theorem gets there in
    /// far fewer products, so that about √`bits` of each kind are needed.
    pub fn power(&self, exponent: &UBig) -> Self {
        let offset = self.minus_one();
        let closeness = 1 + self.bits.isqrt() / 2;
        let offset_bits = (offset.reach() + &offset.radius).bit_len();
        let squarings = (exponent.bit_len() + offset_bits + closeness)
            .saturating_sub(self.bits)
            .min(exponent.bit_len());
        let mut power = offset.binomial(&(exponent >> squarings));
        for bit in (0..squarings).rev() {
            power = power.times(&power);
            if exponent.bit(bit) {
                power = power.times(self);
            }
        }
        power
    }

    /// (1 + self)ⁿ, given n·|self| ≤ ½. Each term is then at most half of the one before, so all
    /// the terms that are left out add up to no more than the last one taken.
    fn binomial(&self, n: &UBig) -> Self {
        let mut sum = Self::one(self.bits);
        let mut term = sum.clone();
        for taken in (0..).take_while(|&taken: &usize| UBig::from(taken) < *n) {
            term = term.times(&self.scaled(&(n - taken), taken + 1));
            sum.re += &term.re;
            sum.im += &term.im;
            sum.radius += &term.radius;
            if term.reach() <= term.radius {
                sum.radius += term.reach() + term.radius;
                break;
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use dashu_ratio::RBig;

    use super::*;

    /// (a + bi)ⁿ ÷ cⁿ, where a² + b² = c², in exact fractions.
    fn exact_power(a: i64, b: i64, c: u64, n: usize) -> (RBig, RBig) {
        let (re, im) = (0..n)
            .fold((IBig::ONE, IBig::ZERO), |(re, im), _| (&re * a - &im * b, re * b + im * a));
        let below = UBig::from(c).pow(n);
        (RBig::from_parts(re, below.clone()), RBig::from_parts(im, below))
    }

    #[test]
    fn a_power_holds_the_exact_value_and_stays_narrow() {
        for k in [2, 30, 1_000, 40_000] {
            let (a, b, c) = (k * k - 1, 2 * k, (k * k + 1) as u64);
            for (bits, n) in
                [40, 64, 150].into_iter().flat_map(|bits| [0, 1, 2, 3, 77, 700].map(|n| (bits, n)))
            {
                if n as i64 > 2 * k {
                    continue;
                }
                let base = ComplexBall::from_signed_squares(&(a * a).into(), &(b * b).into(), bits);
                let power = base.power(&UBig::from(n));
                let (re, im) = exact_power(a, b, c, n);
                let unit = UBig::ONE << bits;
                let miss = (re * &unit - &power.re).sqr() + (im * &unit - &power.im).sqr();
                assert!(miss <= RBig::from(power.radius.sqr()), "k {k}, {bits} bits, power {n}");
                assert!(power.radius <= UBig::from(100 * n), "radius {}", power.radius);
            }
        }
    }
}
