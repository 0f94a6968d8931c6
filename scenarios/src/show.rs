//! A show: something solved, and how to present it.

use std::path::{Path, PathBuf};

use retrograde_core::Take;
use serde::{Deserialize, Serialize};

use crate::blocks::BlocksScene;
use crate::look::Look;
use crate::output::{ExportSettings, SoundSettings};
use crate::{Overrides, Score, input};

/// Everything about a scene that the solver never sees.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Presentation {
    /// How it looks.
    pub look: Look,
    /// How it sounds.
    pub sound: SoundSettings,
    /// How it is exported.
    pub export: ExportSettings,
    /// Its music.
    pub score: Score,
    /// Whether the marbles' colours are a picture's pixels, which the look must leave alone.
    pub picture: bool,
}

impl Presentation {
    /// Applies `overrides` to what a file in `folder` wrote, and returns the files that it then
    /// names. Their paths are made absolute, so that they hold wherever a take is saved.
    pub(crate) fn settle(&mut self, folder: &Path, overrides: &Overrides) -> Vec<PathBuf> {
        self.files().for_each(|path| *path = input::resolve(folder, path));
        overrides.restyle(self);
        let anchor = |path: &mut PathBuf| {
            *path = std::path::absolute(&*path).unwrap_or_else(|_| path.clone());
            path.clone()
        };
        self.files().map(anchor).collect()
    }

    fn files(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.sound.soundfont.iter_mut().chain(&mut self.sound.soundtrack)
    }
}

/// What is shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Marbles on a pegboard.
    Marbles(Take),
    /// The colliding blocks.
    Blocks(BlocksScene),
}

/// All that the picture and the sound need.
#[derive(Clone, Debug, PartialEq)]
pub struct Show {
    /// What is shown.
    pub subject: Subject,
    /// How.
    pub presentation: Presentation,
}
