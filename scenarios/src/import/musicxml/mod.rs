//! Reads sheet music in MusicXML, and plays it as a sight-reader would.
//!
//! The markup becomes a [`sheet::Sheet`], which is the music as it is written. [`form`] puts its
//! bars in the order in which they are played, and [`playing`] turns them into MIDI messages.

mod directions;
mod dynamics;
mod error;
mod form;
mod instruments;
mod jumps;
mod markup;
mod note;
mod part;
mod playing;
mod repeats;
mod sheet;
mod tempo;

use super::Piece;
use error::ScoreError;
use sheet::Sheet;

pub(crate) use markup::has_signature;

/// The music of a score, plain or compressed, and a line for each sign that could not be followed.
pub(crate) fn read(bytes: &[u8]) -> Result<(Piece, Vec<String>), ScoreError> {
    let sheet = Sheet::read(&markup::parse(&markup::text(bytes)?)?)?;
    let (order, warnings) = form::playing_order(&sheet.bars)?;
    Ok((playing::play(&sheet, &order)?, warnings))
}
