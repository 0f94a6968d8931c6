//! The `solver` section. What it leaves out keeps the engine's default.

use std::fmt;

use retrograde_core::Method;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::numbers::{Collisions, Digits, Nudge, Tolerance};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "solver")]
pub(crate) struct SolverSettings {
    pub method: Option<Method>,
    pub tolerance: Option<Tolerance>,
    pub seed: Option<u64>,
    pub collisions: Option<Collisions>,
    pub nudge: Option<Nudge>,
    #[serde(deserialize_with = "one_or_several")]
    pub digits: Vec<Digits>,
    pub rewind: bool,
    pub beside: bool,
}

fn one_or_several<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Digits>, D::Error> {
    struct Counts;

    impl<'de> Visitor<'de> for Counts {
        type Value = Vec<Digits>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a number of digits such as 16, or a list of them")
        }

        fn visit_u64<E: Error>(self, count: u64) -> Result<Self::Value, E> {
            Digits::deserialize(count.into_deserializer()).map(|count| vec![count])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, counts: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(counts))
        }
    }
    reader.deserialize_any(Counts)
}
