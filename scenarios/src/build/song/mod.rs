//! From music to final conditions: which notes are played, on which keys, and when.

mod arrangement;
mod capacity;
mod choice;
mod error;
mod keyboard;
mod performance;
mod strikes;

use retrograde_core::{Goal, Target};
use retrograde_show::{Note, Pitch, Score};

use crate::format::KeyRange;
use crate::import::{Piece, melody};
use crate::limits;
use choice::Choice;
use keyboard::Keyboard;

pub(crate) use arrangement::Arrangement;
pub(crate) use error::SongError;
pub(crate) use keyboard::KeyboardShape;

/// A piece made ready for the solver. Goal `i` is note `i` of the score.
pub(crate) struct Song {
    pub targets: Vec<Target>,
    pub goals: Vec<Goal>,
    pub score: Score,
    /// One line on what was left out, moved or merged, if anything was.
    pub changes: Option<String>,
}

impl Arrangement {
    pub fn apply(&self, piece: &Piece, shape: KeyboardShape) -> Result<Song, SongError> {
        let Choice { notes: chosen, drums, silent } = self.choose(piece)?;
        let range = self.keys.unwrap_or(KeyRange::PIANO);
        let mut moved = 0;
        let on_keys = chosen.iter().map(|&(note, heard)| {
            let wanted = heard + i32::from(self.transpose);
            let Pitch(pitch) = range.fold(wanted);
            moved += usize::from(i32::from(pitch) != wanted);
            let time = self.retime(note.time);
            let length = self.retime(note.time + note.length) - time;
            Note { time, length, pitch, ..note }
        });
        let strikes = strikes::merge(on_keys);
        if strikes.last().is_some_and(|last| last.time > limits::SONG_SECONDS) {
            return Err(SongError::TooLong);
        }
        let mut score = Score::default();
        score.lyrics = self.lyrics(piece);
        let tune = melody::likely_tune(&strikes, &piece.names, &score.lyrics);
        (score.notes, score.unstruck) = capacity::share_out(&strikes, tune);
        if score.notes.len() > limits::MARBLES {
            return Err(SongError::TooManyNotes(score.notes.len()));
        }
        score.pedal = self.pedal_spans(piece);
        score.set_messages(self.messages(piece));

        let changes = strikes::report(&[
            (drums, "left out as drums"),
            (silent, "left out as silent"),
            (moved, "moved by octaves onto the keyboard"),
            (chosen.len() - strikes.len(), "merged with a strike of the same key"),
            (score.unstruck.len(), "played without a marble, since the board is full"),
        ]);
        let keyboard = Keyboard::new(self.keys, &strikes, shape);
        let goals = score.notes.iter().map(|note| keyboard.goal(note)).collect();
        Ok(Song { targets: keyboard.targets(), goals, score, changes })
    }
}
