//! The `solver` section. What it leaves out keeps the engine's default.

use retrograde_core::Method;
use serde::Deserialize;

use super::numbers::{Collisions, Nudge, Tolerance};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "solver")]
pub(crate) struct SolverSettings {
    pub method: Option<Method>,
    pub tolerance: Option<Tolerance>,
    pub seed: Option<u64>,
    pub collisions: Option<Collisions>,
    pub nudge: Option<Nudge>,
    pub beside: bool,
}
