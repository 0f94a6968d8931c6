//! Numbers that mean exactly their decimal text.

use std::fmt::{self, Display};
use std::str::FromStr;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::fixed::Fixed;

/// The most significant digits of a number in a proof, and of the arithmetic that runs it.
pub const MOST_DIGITS: u32 = 2000;

/// The furthest that a digit may be from the decimal point.
const MOST_PLACES: i64 = 2 * MOST_DIGITS as i64;

/// A whole number times a power of ten.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    whole: IBig,
    tens: i32,
}

/// Why some text is not a [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum DecimalError {
    #[error("this is not a decimal number: write one such as \"-1.25\" or \"3e-7\"")]
    Malformed,
    #[error(
        "a number may have at most {MOST_DIGITS} significant digits, all within {MOST_PLACES} places of the point"
    )]
    TooLong,
}

fn ten_to(power: u32) -> IBig {
    IBig::from(10).pow(power as usize)
}

impl Decimal {
    fn new(mut whole: IBig, mut tens: i32) -> Self {
        while !whole.is_zero() && &whole % 10_i8 == 0 {
            (whole, tens) = (whole / 10u8, tens + 1);
        }
        Self { tens: if whole.is_zero() { 0 } else { tens }, whole }
    }

    /// The shortest decimal that reads back as `value`. Zero if that is not finite.
    pub fn of_f64(value: f64) -> Self {
        format!("{value:e}").parse().unwrap_or_default()
    }

    /// `value`, rounded to so many `places` after the point.
    pub fn of_fixed(value: &Fixed, places: u32) -> Self {
        let twice = (&value.units * ten_to(places) * 2u8) >> value.bits;
        Self::new((twice + IBig::ONE) >> 1_usize, -(places as i32))
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        format!("{}e{}", self.whole, self.tens).parse().unwrap_or(f64::NAN)
    }

    /// The same number with so many bits after the binary point.
    pub fn to_fixed(&self, bits: usize) -> Fixed {
        let power = ten_to(self.tens.unsigned_abs());
        match self.tens < 0 {
            true => Fixed::ratio(&self.whole, &power, bits),
            false => Fixed { units: (&self.whole * power) << bits, bits },
        }
    }

    /// The exact sum.
    pub fn plus(&self, other: &Self) -> Self {
        let tens = self.tens.min(other.tens);
        let [one, two] = [self, other].map(|it| &it.whole * ten_to(it.tens.abs_diff(tens)));
        Self::new(one + two, tens)
    }

    /// The exact product.
    pub fn times(&self, other: &Self) -> Self {
        Self::new(&self.whole * &other.whole, self.tens + other.tens)
    }

    /// How many significant digits it has.
    pub fn digits(&self) -> u32 {
        if self.whole.is_zero() { 0 } else { self.whole.ilog(&10u8.into()) as u32 + 1 }
    }

    /// The nearest number that has no more than so many significant digits.
    pub fn rounded(&self, digits: u32) -> Self {
        let dropped = self.digits().saturating_sub(digits);
        let unit = ten_to(dropped);
        let half = &unit / 2u8 * self.whole.signum();
        Self::new((&self.whole + half) / unit, self.tens + dropped as i32)
    }
}

impl FromStr for Decimal {
    type Err = DecimalError;

    fn from_str(text: &str) -> Result<Self, DecimalError> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| DecimalError::Malformed)?;
        let size = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (before, after) = size.split_once('.').unwrap_or((size, ""));
        let digits = [before, after].concat();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(DecimalError::Malformed);
        }
        let significant = digits.trim_matches('0');
        if significant.is_empty() {
            return Ok(Self::default());
        }
        let zeros = digits.len() - digits.trim_end_matches('0').len();
        let tens = i64::from(exponent) + zeros as i64 - after.len() as i64;
        let places = -MOST_PLACES..=MOST_PLACES - significant.len() as i64;
        if significant.len() > MOST_DIGITS as usize || !places.contains(&tens) {
            return Err(DecimalError::TooLong);
        }
        let whole: IBig = significant.parse().map_err(|_| DecimalError::Malformed)?;
        Ok(Self { whole: if number.starts_with('-') { -whole } else { whole }, tens: tens as i32 })
    }
}

/// It is written in full, with no exponent, which is also a number in JSON.
impl Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.whole < IBig::ZERO { "-" } else { "" };
        let (digits, places) = ((&self.whole).unsigned_abs().to_string(), self.tens.unsigned_abs());
        if self.tens >= 0 {
            return write!(out, "{sign}{digits}{}", "0".repeat(places as usize));
        }
        let padded = format!("{digits:0>width$}", width = places as usize + 1);
        let (before, after) = padded.split_at(padded.len() - places as usize);
        write!(out, "{sign}{before}.{after}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Decimal {
        text.parse().unwrap()
    }

    #[test]
    fn text_means_exactly_itself() {
        for (text, plain) in [("+.50", "0.5"), ("-12E2", "-1200"), ("3e-4", "0.0003"), ("-0", "0")]
        {
            assert_eq!(read(text).to_string(), plain);
        }
        let five = Fixed::new(5.0, 900);
        assert!((read("0.8").to_fixed(900) * &five - &Fixed::new(4.0, 900)).magnitude() < -895);
        assert_eq!(Decimal::of_f64(0.1 + 0.2).to_string(), "0.30000000000000004");
        assert_eq!(Decimal::of_fixed(&Fixed::new(-2.0, 300).over(3), 5), read("-0.66667"));
    }

    #[test]
    fn a_sum_keeps_a_part_that_is_far_too_small_for_a_float() {
        let sum = read("12.5").plus(&read("-1e-20").times(&read("0.3")));
        assert_eq!(sum, read("12.499999999999999999997"));
    }

    #[test]
    fn rounding_counts_significant_digits() {
        for (text, digits, rounded) in
            [("-0.0012351", 3, "-0.00124"), ("999.7", 3, "1000"), ("1.5", 9, "1.5"), ("0", 1, "0")]
        {
            assert_eq!(read(text).rounded(digits), read(rounded));
        }
    }

    #[test]
    fn what_is_no_number_or_too_long_is_refused() {
        for text in ["", ".", "1e", "--1", "1_0", "0x1", "NaN", "1.2.3", " 1", "٣"] {
            assert_eq!(text.parse::<Decimal>(), Err(DecimalError::Malformed), "{text}");
        }
        for text in ["1e-999999999", "1e4000", &"7".repeat(2001)] {
            assert_eq!(text.parse::<Decimal>(), Err(DecimalError::TooLong));
        }
    }
}
