//! How a scene sounds, how time passes in it, and how it is exported.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The sound of a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SoundSettings {
    /// A SoundFont that plays the whole MIDI file in place of the keys.
    pub soundfont: Option<PathBuf>,
    /// A recording that an export uses in place of the keys.
    pub soundtrack: Option<PathBuf>,
}

/// The settings of an export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExportSettings {
    /// Width and height in pixels. The board is fitted to this shape.
    pub size: (u32, u32),
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self { size: (1920, 1080) }
    }
}
