//! The `board` section. What it leaves out keeps the engine's default.

use serde::Deserialize;

use super::numbers::{Length, Rows};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "board")]
pub(crate) struct BoardSettings {
    pub rows: Option<Rows>,
    pub peg_spacing: Option<Length>,
    pub peg_radius: Option<Length>,
    pub key_width: Option<Length>,
}
