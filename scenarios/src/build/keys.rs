//! The ending of any song: strikes on a keyboard.

use retrograde_core::Ending;

use super::draft::Draft;
use super::song::Arrangement;
use crate::format::Fault;
use crate::import::Piece;

impl Draft<'_> {
    pub(super) fn song(
        &mut self,
        arrangement: &Arrangement,
        piece: &Piece,
    ) -> Result<Ending, Fault> {
        let song = arrangement.apply(piece, self.keyboard_shape());
        let song = song.map_err(|error| Fault::new(error.field(), error))?;
        self.warnings.extend(song.changes);
        self.presentation.score = song.score;
        self.read_finale(song.goals.len())?;
        self.fit_keys(&song.targets, &song.goals)
    }
}
