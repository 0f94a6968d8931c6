//! Reads a song from whichever kind of file holds it.

use std::path::Path;

use retrograde_core::Progress;
use retrograde_show::Files;

use super::file::{Kind, Peeked};
use super::recording::{self, Hear};
use super::{Piece, midi, musicxml};
use crate::error::Problem;

/// The music in a file.
pub(crate) struct SongFile {
    pub piece: Piece,
    pub kind: Kind,
    /// A line for each thing in it that was read past.
    pub warnings: Vec<String>,
}

/// Reads a MIDI file or a score, or listens to a recording for what is to be heard of it.
pub(crate) fn read(
    files: &Files,
    path: &Path,
    hear: Hear,
    progress: &Progress,
) -> Result<SongFile, Problem> {
    let file = Peeked::open(files, path, Some(Kind::Midi))?;
    let kind = file.kind;
    let (piece, warnings) = match kind {
        Kind::Recording => recording::read(files, path, hear, progress)?,
        Kind::Score => musicxml::read(&file.read()?)?,
        // The MIDI reader says best what is wrong with anything else.
        _ => midi::read(&file.read()?)?,
    };
    Ok(SongFile { piece, kind, warnings })
}
