//! Reads the blocks' numbers as a scenario writes them. Exact ones never pass through a float.

use retrograde_core::blocks::{Number, Pair, SetupError};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};

use super::MAX_FILM_DIGITS;
use crate::bounded::optional_within;

/// `0.1` or `1e40`, or in quotes anything that [`Number`] reads, such as `"1/3"`.
struct Exact(Number);

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(reader).map_err(|error| {
            de::Error::custom(format!(
                "{error}: write a number like 0.5, 1e20 or \"1/3\" in quotes"
            ))
        })?;
        let text = raw.into_rust::<String>().unwrap_or_else(|_| raw.trim().get_ron().into());
        text.parse().map(Self).map_err(de::Error::custom)
    }
}

pub(super) fn pair<'de, D: Deserializer<'de>>(reader: D) -> Result<Pair<Number>, D::Error> {
    let (Exact(small), Exact(large)) = Deserialize::deserialize(reader)?;
    Ok(Pair::new(small, large))
}

pub(super) fn masses<'de, D: Deserializer<'de>>(
    reader: D,
) -> Result<Option<Pair<Number>>, D::Error> {
    let Some((Exact(small), Exact(large))) = Deserialize::deserialize(reader)? else {
        return Ok(None);
    };
    let lighter = (&small).min(&large);
    if *lighter <= 0.into() {
        return Err(de::Error::custom(SetupError::Mass(lighter.clone())));
    }
    Ok(Some(Pair::new(small, large)))
}

pub(super) fn digits<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<u32>, D::Error> {
    optional_within(reader, 1..=MAX_FILM_DIGITS)
}

pub(super) fn seconds<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<f64>, D::Error> {
    optional_within(reader, 1.0..=3600.0)
}
