//! Approximate values of any size.

use std::fmt;
use std::ops::{Div, Mul, Neg};

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::notation::place_point;

/// A value with a float's precision and no limit to its size: at 1,000 digits the small block
/// reaches a speed of 10⁹⁹⁹. `{:.6}` prints six significant figures, and `{}` fifteen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// Zero, or from 0.5 up to 1 in size.
    fraction: f64,
    /// The power of two that multiplies `fraction`.
    exponent: i32,
}

/// The figures that survive the few roundings between an exact value and its reading.
const GOOD_FIGURES: usize = 15;

impl Reading {
    pub(super) fn new(value: f64, exponent: i32) -> Self {
        let (fraction, more) = libm::frexp(value);
        if fraction == 0.0 { Self::default() } else { Self { fraction, exponent: exponent + more } }
    }

    /// `value` ÷ 2^`bits`.
    pub(super) fn fixed(value: &IBig, bits: isize) -> Self {
        let dropped = value.bit_len().saturating_sub(64);
        Self::new((value >> dropped).to_f64().value(), dropped as i32 - bits as i32)
    }

    pub(super) fn of(value: &RBig) -> Self {
        Self::fixed(value.numerator(), 0) / Self::from(value.denominator())
    }

    /// The nearest float, which is infinite or zero if the value is out of its range.
    pub fn to_f64(self) -> f64 {
        libm::ldexp(self.fraction, self.exponent)
    }

    /// The square root of the value's size.
    pub fn sqrt(self) -> Self {
        let odd = self.exponent.rem_euclid(2);
        Self::new(libm::ldexp(self.fraction.abs(), odd).sqrt(), self.exponent.div_euclid(2))
    }

    pub(super) fn abs(self) -> Self {
        Self { fraction: self.fraction.abs(), ..self }
    }

    /// The least power of two above the value's size, unless it is zero.
    pub(super) fn bits(self) -> Option<i32> {
        (self.fraction != 0.0).then_some(self.exponent)
    }

    /// The value as a float and a further power of ten, which is zero if a float can hold it.
    fn decimal(self) -> (f64, i32) {
        if self.exponent.abs() < f64::MAX_EXP - 8 {
            return (self.to_f64(), 0);
        }
        let tens = (f64::from(self.exponent) * std::f64::consts::LOG10_2) as i32;
        let power = Self::from(&UBig::from(10u8).pow(tens.unsigned_abs() as usize));
        (if tens < 0 { self * power } else { self / power }.to_f64(), tens)
    }
}

impl From<&UBig> for Reading {
    fn from(value: &UBig) -> Self {
        Self::fixed(value.as_ibig(), 0)
    }
}

impl From<f64> for Reading {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Mul for Reading {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.fraction * other.fraction, self.exponent + other.exponent)
    }
}

impl Div for Reading {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(self.fraction / other.fraction, self.exponent - other.exponent)
    }
}

impl Neg for Reading {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.fraction, self.exponent)
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let wanted = out.precision().unwrap_or(GOOD_FIGURES).clamp(1, GOOD_FIGURES);
        let (value, tens) = self.decimal();
        let text = format!("{:.*e}", wanted - 1, value.abs());
        let Some((figures, exponent)) = text.split_once('e') else {
            return write!(out, "{value}");
        };
        let exponent = exponent.parse::<i32>().map_err(|_| fmt::Error)? + tens;
        let figures = figures.replace('.', "");
        let text = place_point(figures.trim_end_matches('0'), exponent, wanted);
        write!(out, "{}{text}", if value < 0.0 { "-" } else { "" })
    }
}
