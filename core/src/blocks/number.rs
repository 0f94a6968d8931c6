//! Exact numbers, read as they were typed.

use std::fmt;
use std::ops::{Add, Mul};
use std::str::FromStr;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::notation::{MOST_ZEROS, place_point};
use super::{Count, Reading};

/// The longest text of a number, in bytes.
const MAX_TEXT: usize = 1_000;
/// The largest power of ten in a number: enough for the mass that counts the most digits.
const MAX_EXPONENT: u32 = 2 * super::MAX_DIGITS;

/// An exact rational number. It reads `0.1`, `-2`, `1e20`, `1_000` and `1/3` with no rounding.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(pub(super) RBig);

/// Why a text is not a [`Number`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// It is neither a decimal nor a fraction.
    #[error("`{0}` is not a number: write it like 100, 0.5, 1e20 or 1/3")]
    Malformed(String),
    /// It is infinite, NaN or divided by zero.
    #[error("`{0}` is not finite: use a finite number")]
    NotFinite(String),
    /// Its power of ten is past the limit.
    #[error("`{0}` is out of range: keep the exponent between -{MAX_EXPONENT} and {MAX_EXPONENT}")]
    Exponent(String),
    /// Its text is past the limit.
    #[error("a number may have at most {MAX_TEXT} characters: write long ones like 1e2000")]
    TooLong,
}

impl Number {
    /// The exact value of a float, unless it is infinite or NaN.
    pub fn from_f64(value: f64) -> Option<Self> {
        RBig::try_from(value).ok().map(Self)
    }

    /// Ten to the given power.
    pub fn power_of_ten(exponent: i32) -> Self {
        let power = RBig::from(UBig::from(10u8).pow(exponent.unsigned_abs() as usize));
        Self(if exponent < 0 { RBig::ONE / power } else { power })
    }

    /// The number as a count, if it is whole and not negative.
    pub fn to_count(&self) -> Option<Count> {
        Count::try_from(self.0.numerator().clone()).ok().filter(|_| self.0.denominator().is_one())
    }

    /// The number to the precision of a float.
    pub fn reading(&self) -> Reading {
        Reading::of(&self.0)
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

impl Add for &Number {
    type Output = Number;

    fn add(self, other: Self) -> Number {
        Number(&self.0 + &other.0)
    }
}

impl Mul for &Number {
    type Output = Number;

    fn mul(self, other: Self) -> Number {
        Number(&self.0 * &other.0)
    }
}

impl FromStr for Number {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.len() > MAX_TEXT {
            return Err(NumberError::TooLong);
        }
        let text = text.trim();
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let (above, below) = (decimal(above, text)?, decimal(below, text)?);
        if below.is_zero() {
            return Err(NumberError::NotFinite(text.into()));
        }
        Ok(Self(above / below))
    }
}

/// Reads one side of a fraction. Errors quote `whole`.
fn decimal(part: &str, whole: &str) -> Result<RBig, NumberError> {
    // Text copied from a web page or a paper has the typographer's minus sign.
    let part = part.trim().to_ascii_lowercase().replace('_', "").replace('−', "-");
    let unsigned = part.strip_prefix(['+', '-']).unwrap_or(&part);
    if matches!(unsigned, "inf" | "infinity" | "∞" | "nan") {
        return Err(NumberError::NotFinite(whole.into()));
    }
    let malformed = || NumberError::Malformed(whole.into());
    let (figures, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (units, decimals) = figures.split_once('.').unwrap_or((figures, ""));
    let figures = format!("{units}{decimals}");
    if !figures.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    let figures = IBig::from_str(&figures).map_err(|_| malformed())?;
    let exponent = IBig::from_str(exponent).map_err(|_| malformed())?;
    let exponent = i32::try_from(exponent)
        .ok()
        .filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT)
        .ok_or_else(|| NumberError::Exponent(whole.into()))?;
    let size = Number::power_of_ten(exponent - decimals.len() as i32).0 * figures;
    Ok(if part.starts_with('-') { -size } else { size })
}

/// Exact, and a decimal wherever there is one.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.0.denominator().clone();
        let [twos, fives] = [2u8, 5].map(|prime| rest.remove(&prime.into()).unwrap_or(0));
        let places = twos.max(fives);
        let widen = UBig::from(5u8).pow(places - fives) << (places - twos);
        let text = (self.0.numerator().unsigned_abs() * widen).to_string();
        let figures = text.trim_end_matches('0');
        let exponent = text.len() as i32 - 1 - places as i32;
        let sign = if self.0 < RBig::ZERO { "-" } else { "" };
        write!(out, "{sign}{}", place_point(figures, exponent, figures.len() + MOST_ZEROS))?;
        if rest.is_one() { Ok(()) } else { write!(out, "/{rest}") }
    }
}
