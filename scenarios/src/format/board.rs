//! The `board` section. What it leaves out keeps the engine's default.

use std::path::PathBuf;

use serde::Deserialize;

use super::numbers::{Extent, Length, Rows, Spouts};
use super::parts::Part;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "board")]
pub(crate) struct BoardSettings {
    pub rows: Option<Rows>,
    pub peg_spacing: Option<Length>,
    pub peg_radius: Option<Length>,
    pub key_width: Option<Length>,
    pub spouts: Option<Spouts>,
    pub file: Option<PathBuf>,
    pub size: Option<(Extent, Extent)>,
    pub parts: Option<Vec<Part>>,
}

impl BoardSettings {
    /// Whether it sets anything that only the lattice of pegs has.
    pub fn shapes_the_lattice(&self) -> bool {
        self.rows.is_some() || self.peg_spacing.is_some() || self.peg_radius.is_some()
    }
}
