//! The colliding blocks as a scene.

use serde::{Deserialize, Serialize};

/// A `Blocks` scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BlocksScene {
    /// How many digits of π the blocks count out.
    pub digits: Option<u32>,
}
