//! A picture that marbles wear.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Asset, Bitmap};
use crate::settings::{Kind, Value};
use crate::text::graphemes;

/// The most letters or emoji that fit on a marble.
const MOST_SIGNS: usize = 2;

/// The name of a picture's file, or an emoji or a letter or two in its place. Opening a scene turns
/// either into pixels, so a take shows the same emoji on every machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MarblePicture(pub Asset<Bitmap>);

impl MarblePicture {
    /// The emoji or the letters, unless it names a file.
    pub fn sign(&self) -> Option<&str> {
        let text = self.0.path.to_str()?;
        (graphemes(text).count() <= MOST_SIGNS).then_some(text)
    }
}

impl Value for MarblePicture {
    fn kind() -> Kind {
        Kind::File
    }

    fn typed(&self) -> String {
        self.0.typed()
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        if self.sign().is_some() { Vec::new() } else { self.0.paths_mut() }
    }
}

/// A picture for each of some tracks.
impl Value for BTreeMap<u16, MarblePicture> {
    fn kind() -> Kind {
        Kind::TrackPictures
    }

    fn typed(&self) -> String {
        let entry = |(track, picture): (_, &MarblePicture)| format!("{track}={}", picture.typed());
        self.iter().map(entry).collect::<Vec<_>>().join(", ")
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        self.values_mut().flat_map(Value::paths_mut).collect()
    }
}
