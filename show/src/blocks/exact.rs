//! The blocks' numbers as a scenario writes them. They never pass through a float.

use retrograde_core::blocks::{Number, Pair};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};

use crate::settings::{Kind, Value};

/// A number for each block. Each is written as `0.1` or `1e40`, or in quotes as anything that
/// [`Number`] reads, such as `"1/3"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Exact(pub Pair<Number>);

struct Written(Number);

impl<'de> Deserialize<'de> for Written {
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

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let (Written(small), Written(large)) = Deserialize::deserialize(reader)?;
        Ok(Self(Pair::new(small, large)))
    }
}

impl Value for Exact {
    fn kind() -> Kind {
        Kind::Pair(Box::new(Kind::Exact))
    }

    fn typed(&self) -> String {
        format!("{}, {}", self.0.small, self.0.large)
    }
}
