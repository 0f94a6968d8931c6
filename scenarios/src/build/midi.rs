//! A `Midi` ending: a song from a file.

use std::path::Path;

use retrograde_core::Ending;
use retrograde_show::Files;

use super::draft::{Draft, Home};
use super::song::Arrangement;
use crate::error::{Problem, SceneError};
use crate::format::{Fault, Midi};
use crate::import::{Piece, song};

#[derive(Debug, thiserror::Error)]
#[error("`to` must come after `from`")]
struct EmptyPart;

impl Draft<'_> {
    pub(super) fn midi(&mut self, midi: Midi) -> Result<Ending, Fault> {
        let arrangement = Arrangement {
            tracks: midi.tracks,
            channels: midi.channels,
            from: midi.from,
            to: midi.to.unwrap_or(f64::INFINITY),
            transpose: midi.transpose,
            speed: midi.speed,
            keys: midi.keys,
            clip: self.presentation.clip,
        };
        if arrangement.to <= arrangement.from {
            return Err(Fault::new("to", EmptyPart));
        }
        let (piece, warnings) = self.read_song(&midi.file).map_err(|it| Fault::new("file", it))?;
        self.warnings.extend(warnings);
        self.song(&arrangement, &piece)
    }

    fn read_song(&mut self, path: &Path) -> Result<(Piece, Vec<String>), Problem> {
        match self.home {
            Home::Bytes(bytes) if !self.overrides.gives("ending.file") => {
                song::read(&Files::in_memory().with(path, bytes), path)
            }
            _ => {
                self.files.push(path.to_owned());
                let song = song::read(&self.presentation.files, path);
                song.map_err(|problem| SceneError::new(path.display(), problem).into())
            }
        }
    }
}
