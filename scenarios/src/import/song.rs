//! Reads a song from whichever kind of file holds it.

use std::path::Path;

use retrograde_show::Files;

use super::file::{Kind, Peeked};
use super::{Piece, midi, musicxml};
use crate::error::Problem;

/// The music in a file, and a line for each thing in it that was read past.
pub(crate) fn read(files: &Files, path: &Path) -> Result<(Piece, Vec<String>), Problem> {
    let file = Peeked::open(files, path, Some(Kind::Midi))?;
    Ok(match file.kind {
        Kind::Score => musicxml::read(&file.read()?)?,
        // The MIDI reader says best what is wrong with anything else.
        _ => midi::read(&file.read()?)?,
    })
}
