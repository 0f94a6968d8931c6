//! The `finale` section: what a song's marbles pile up into.

use std::path::PathBuf;

use retrograde_show::look::Colour;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "finale")]
pub(crate) struct FinaleSettings {
    pub file: Option<PathBuf>,
    pub text: Option<String>,
    pub backing: Option<Colour>,
    pub ink: Option<Colour>,
}
