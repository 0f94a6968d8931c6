//! Fixed-point numbers of any precision.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::IBig;
use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};

/// A number with so many bits after the binary point. The result of an operation has as many as
/// the shorter operand, so one short number makes a whole formula cheap.
#[derive(Clone, Debug, Default)]
pub struct Fixed {
    /// The value, times 2^`bits`.
    pub(super) units: IBig,
    pub(super) bits: usize,
}

/// `value` × 2^`twos`, rounded down.
fn shifted(value: &IBig, twos: isize) -> IBig {
    if twos >= 0 { value << twos.unsigned_abs() } else { value >> twos.unsigned_abs() }
}

impl Fixed {
    /// A finite float.
    pub fn new(value: f64, bits: usize) -> Self {
        Self::scaled(value, 0, bits)
    }

    /// `value` × 2^`twos`, which may be far too small for a float.
    pub fn scaled(value: f64, twos: isize, bits: usize) -> Self {
        let (fraction, exponent) = libm::frexp(value);
        let mantissa = f64::MANTISSA_DIGITS as i32;
        let whole = IBig::from(libm::ldexp(fraction, mantissa) as i64);
        Self { units: shifted(&whole, (exponent - mantissa) as isize + twos + bits as isize), bits }
    }

    /// `above` ÷ `below`.
    pub(crate) fn ratio(above: &IBig, below: &IBig, bits: usize) -> Self {
        Self { units: (above << bits) / below, bits }
    }

    /// How many bits follow the point.
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The same number, cut or padded to so many bits.
    pub fn with_bits(&self, bits: usize) -> Self {
        Self { units: shifted(&self.units, bits as isize - self.bits as isize), bits }
    }

    /// The least power of two above the number's size. For zero, that of the last bit.
    pub fn magnitude(&self) -> isize {
        self.units.as_sign_words().1.last().map_or(0, |_| self.units.bit_len()) as isize
            - self.bits as isize
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.to_f64_scaled(0)
    }

    /// The number × 2^`twos`, as a float.
    pub fn to_f64_scaled(&self, twos: isize) -> f64 {
        let dropped = self.units.bit_len().saturating_sub(100);
        let exponent = dropped as isize + twos - self.bits as isize;
        let leading = i128::try_from(&self.units >> dropped).unwrap_or_default();
        libm::ldexp(leading as f64, exponent.clamp(-4096, 4096) as i32)
    }

    /// The number × 2^`twos`.
    pub(crate) fn times_power_of_two(&self, twos: isize) -> Self {
        Self { units: shifted(&self.units, twos), bits: self.bits }
    }

    /// Whether it is below zero.
    pub(crate) fn is_negative(&self) -> bool {
        self.units < IBig::ZERO
    }

    /// The square root of its size.
    pub fn sqrt(&self) -> Self {
        Self { units: ((&self.units).unsigned_abs() << self.bits).sqrt().into(), bits: self.bits }
    }

    /// The number ÷ a whole number that is not zero.
    pub fn over(&self, divisor: usize) -> Self {
        Self { units: &self.units / divisor, bits: self.bits }
    }

    fn units_at(&self, bits: usize) -> Cow<'_, IBig> {
        match self.bits.cmp(&bits) {
            Ordering::Equal => Cow::Borrowed(&self.units),
            _ => Cow::Owned(self.with_bits(bits).units),
        }
    }

    fn into_units_at(self, bits: usize) -> IBig {
        if self.bits == bits { self.units } else { self.units >> (self.bits - bits) }
    }
}

/// Gives an operator to a number and to a reference, each with a reference on its right.
macro_rules! operator {
    ($trait:ident, $method:ident, |$left:ident, $right:ident, $bits:ident| $units:expr) => {
        impl $trait<&Fixed> for &Fixed {
            type Output = Fixed;

            fn $method(self, other: &Fixed) -> Fixed {
                let $bits = self.bits.min(other.bits);
                let ($left, $right) = (&*self.units_at($bits), &*other.units_at($bits));
                Fixed { units: $units, bits: $bits }
            }
        }

        impl $trait<&Fixed> for Fixed {
            type Output = Fixed;

            fn $method(self, other: &Fixed) -> Fixed {
                let $bits = self.bits.min(other.bits);
                let ($left, $right) = (self.into_units_at($bits), &*other.units_at($bits));
                Fixed { units: $units, bits: $bits }
            }
        }
    };
}

operator!(Add, add, |left, right, bits| left + right);
operator!(Sub, sub, |left, right, bits| left - right);
operator!(Mul, mul, |left, right, bits| (left * right) >> bits);
// Dividing by zero gives zero. Callers look at the divisor first, so this only rules out a panic.
operator!(Div, div, |left, right, bits| match right.is_zero() {
    true => IBig::ZERO,
    false => (left << bits) / right,
});

impl Neg for &Fixed {
    type Output = Fixed;

    fn neg(self) -> Fixed {
        Fixed { units: -&self.units, bits: self.bits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_come_back_and_a_result_is_as_long_as_its_shorter_operand() {
        for value in [0.0, 0.1, -3.75e-9, 14_399.999_999_999_998] {
            assert_eq!(Fixed::new(value, 200).to_f64(), value);
        }
        let (two, third) = (Fixed::new(2.0, 3000), Fixed::new(1.0, 900).over(3));
        let root = two.sqrt();
        assert!((&root * &root - &two).magnitude() < -2990);
        assert_eq!(((&root * &third).bits(), (&root / &third).to_f64()), (900, 18.0_f64.sqrt()));
        assert_eq!(Fixed::scaled(-0.3, -2000, 3000).to_f64_scaled(2000), -0.3);
    }
}
