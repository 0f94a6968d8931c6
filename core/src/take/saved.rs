//! A take as it is saved. That is its own fields, and with each key or bar of a box or a solo, the
//! index of its wall, so that another program needs no rule to find the strikes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Marble, Take, Target};

#[derive(Serialize)]
struct SavedTake<'a> {
    #[serde(flatten, serialize_with = "Take::serialize")]
    take: &'a Take,
    targets: Vec<SavedTarget>,
    marbles: &'a [Marble],
}

#[derive(Serialize)]
struct SavedTarget {
    #[serde(flatten)]
    target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<usize>,
}

impl Serialize for Take {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = |(index, &target)| SavedTarget {
            target,
            wall: self.finish.is_machine().then_some(index),
        };
        let targets = self.targets.iter().enumerate().map(saved).collect();
        SavedTake { take: self, targets, marbles: &self.marbles }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Take {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}
