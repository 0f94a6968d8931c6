//! How a scene looks.

use serde::{Deserialize, Serialize};

/// The look of a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// Words shown over the scene.
    pub title: Option<String>,
    /// Seconds shown before the first arrival. `None` starts as the first marble is released.
    pub lead_in: Option<f64>,
    /// Seconds shown after the last marble has finished. `None` picks a length for the scene.
    pub tail: Option<f64>,
}
