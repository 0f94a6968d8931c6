//! A `Midi` ending: a song from a file.

use retrograde_core::Ending;

use super::draft::Draft;
use super::song::Arrangement;
use crate::format::{Fault, Midi};
use crate::import::file::Kind;
use crate::import::midi::read;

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
        let (piece, warnings) = self.read("file", &midi.file, Kind::Midi, |it| Ok(read(it)?))?;
        self.warnings.extend(warnings);
        self.song(&arrangement, &piece)
    }
}
