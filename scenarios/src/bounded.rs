//! Numbers that are checked as they are read, so that the error points at them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, de};

/// Reads a number and refuses it outside `range`, as it does NaN. For `deserialize_with`.
pub(crate) fn within<'de, D, T>(reader: D, range: RangeInclusive<T>) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + PartialOrd + Display,
{
    let value = T::deserialize(reader)?;
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(de::Error::custom(format!("{value} is out of range: use a number from {least} to {most}")))
}
