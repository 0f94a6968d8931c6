//! Numbers that are checked as they are read, so that the error points at them.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, de};

/// Reads a number and refuses it outside `range`, as it does NaN. For `deserialize_with`.
pub fn within<'de, D, T>(reader: D, range: RangeInclusive<T>) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + PartialOrd + Debug,
{
    admit(T::deserialize(reader)?, range)
}

/// The same, for a number that may be `None`.
pub fn optional_within<'de, D, T>(
    reader: D,
    range: RangeInclusive<T>,
) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + PartialOrd + Debug,
{
    Option::deserialize(reader)?.map(|value| admit(value, range)).transpose()
}

fn admit<T: PartialOrd + Debug, E: de::Error>(value: T, range: RangeInclusive<T>) -> Result<T, E> {
    if range.contains(&value) {
        return Ok(value);
    }
    // Unlike `Display`, `Debug` writes very large and very small floats with an exponent.
    let [value, least, most] = [&value, range.start(), range.end()]
        .map(|number| format!("{number:?}").trim_end_matches(".0").to_owned());
    Err(de::Error::custom(format!("{value} is out of range: use a number from {least} to {most}")))
}
