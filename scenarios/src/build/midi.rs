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
        let whole = Arrangement::default();
        let channels = midi.channels.map(|list| list.iter().map(|channel| channel.0).collect());
        let arrangement = Arrangement {
            tracks: self.overrides.tracks.clone().or(midi.tracks),
            channels: self.overrides.channels.clone().or(channels),
            from: midi.from.map_or(whole.from, |time| time.0),
            to: midi.to.map_or(whole.to, |time| time.0),
            transpose: midi.transpose.map_or(whole.transpose, |semitones| semitones.0),
            speed: midi.speed.map_or(whole.speed, |speed| speed.0),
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
