//! The ending of any song: strikes on a keyboard.

use retrograde_core::Ending;

use super::draft::Draft;
use super::song::Arrangement;
use crate::format::{Fault, Machine};
use crate::import::Piece;

impl Draft<'_> {
    pub(super) fn song(
        &mut self,
        arrangement: &Arrangement,
        piece: &Piece,
    ) -> Result<Ending, Fault> {
        let arrangement = &self.part_to_play(arrangement);
        let is_board = self.machine.kind == Machine::Board;
        let shape = if is_board { self.keyboard_shape() } else { self.keyboard_of_box() };
        let arrange = |clip| {
            let song = Arrangement { clip, ..arrangement.clone() }.apply(piece, shape);
            song.map_err(|error| Fault::new(error.field(), error))
        };
        let mut song = arrange(arrangement.clip)?;
        if let Some(first) = song.goals.first().filter(|_| self.presentation.seconds.is_some()) {
            self.presentation.picture = self.finale.is_some();
            self.presentation.clip = self.presentation.clip_to_fit(first.time);
            song = arrange(self.presentation.clip)?;
        }
        self.warnings.extend(song.changes.take());
        if !is_board {
            return self.machine(song, piece);
        }
        self.presentation.score = song.score;
        self.read_finale(song.goals.len())?;
        self.fit_keys(&song.targets, &song.goals)
    }
}
