//! From music to final conditions: which notes are played, on which keys, and when.

mod keyboard;
mod performance;
mod strikes;

use std::collections::BTreeSet;

use retrograde_core::{Goal, Target};
use retrograde_show::midi_message::DRUMS;
use retrograde_show::{Note, Pitch, Score};

use crate::format::KeyRange;
use crate::import::Piece;
use crate::limits;
use keyboard::Keyboard;

pub(crate) use keyboard::KeyboardShape;

/// The choices that turn a whole piece into what the marbles play.
#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    pub tracks: Option<Vec<u16>>,
    /// `None` is every channel but the drums.
    pub channels: Option<Vec<u8>>,
    /// The part that is played, in seconds of the piece.
    pub from: f64,
    pub to: f64,
    /// Semitones up.
    pub transpose: i8,
    pub speed: f64,
    /// `None` fits the keyboard to the notes.
    pub keys: Option<KeyRange>,
}

impl Default for Arrangement {
    fn default() -> Self {
        let (from, to) = (0.0, f64::INFINITY);
        Self { tracks: None, channels: None, from, to, transpose: 0, speed: 1.0, keys: None }
    }
}

/// Why a piece gives no scene.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SongError {
    #[error("it has no notes, so there is nothing to play")]
    NoNotes,
    #[error(
        "its only notes are drums (channel 10), which are left out; \
         a scenario with `channels: [10]` plays them on the keys"
    )]
    OnlyDrums,
    #[error("track {0} has no notes; these tracks have: {1}")]
    EmptyTrack(u16, String),
    #[error("none of its notes are in the chosen tracks and channels")]
    NothingChosen,
    #[error("no chosen note starts between `from` and `to`; the last starts at {0:.1} s")]
    NothingInRange(f64),
    #[error(
        "it has {0} notes, and the limit is {most}; choose fewer tracks, or a part with `from` and `to`",
        most = limits::MARBLES
    )]
    TooManyNotes(usize),
    #[error(
        "it lasts longer than the limit of {} hours; choose a part with `from` and `to`",
        limits::SONG_SECONDS / 3600.0
    )]
    TooLong,
}

impl SongError {
    /// The field of a scenario that is most to blame.
    pub fn field(&self) -> &'static str {
        match self {
            Self::EmptyTrack(..) => "tracks",
            Self::NothingChosen => "channels",
            Self::NothingInRange(_) => "from",
            _ => "ending",
        }
    }
}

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
        let Piece { notes, events, .. } = piece;
        let chosen = self.choose(piece)?;
        let range = self.keys.unwrap_or(KeyRange::PIANO);
        let mut moved = 0;
        let on_keys = chosen.iter().map(|note| {
            let wanted = i32::from(note.pitch) + i32::from(self.transpose);
            let Pitch(pitch) = range.fold(wanted);
            moved += usize::from(i32::from(pitch) != wanted);
            let time = self.retime(note.time);
            let length = self.retime(note.time + note.length) - time;
            Note { time, length, pitch, ..*note }
        });
        let strikes = strikes::merge(on_keys);
        check_size(&strikes)?;

        let drums = notes.iter().filter(|note| self.is_unwanted_drum(note)).count();
        let changes = strikes::report(&[
            (drums, "left out as drums"),
            (notes.len() - chosen.len() - drums, "left out by choice"),
            (moved, "moved by octaves onto the keyboard"),
            (chosen.len() - strikes.len(), "merged with a strike of the same key"),
        ]);
        let keyboard = Keyboard::new(self.keys, &strikes, shape);
        let goals = strikes.iter().map(|note| keyboard.goal(note)).collect();
        let midi = performance::arrange(events, self);
        let mut score = Score::default();
        score.pedal = performance::pedal_spans(&midi);
        score.midi = midi;
        score.notes = strikes;
        Ok(Song { targets: keyboard.targets(), goals, score, changes })
    }

    /// When a moment of the piece falls in the scene. What lies outside the part moves to its edge.
    fn retime(&self, time: f64) -> f64 {
        (time.min(self.to) - self.from).max(0.0) / self.speed
    }

    fn is_unwanted_drum(&self, note: &Note) -> bool {
        self.channels.is_none() && note.channel == DRUMS
    }

    fn choose(&self, piece: &Piece) -> Result<Vec<Note>, SongError> {
        if piece.notes.is_empty() {
            return Err(SongError::NoNotes);
        }
        let mut chosen = match &self.tracks {
            Some(tracks) => in_tracks(piece, tracks)?,
            None => piece.notes.clone(),
        };
        if !chosen.is_empty() && chosen.iter().all(|note| self.is_unwanted_drum(note)) {
            return Err(SongError::OnlyDrums);
        }
        let plays =
            |channel| self.channels.as_ref().map_or(channel != DRUMS, |c| c.contains(&channel));
        let channels: Vec<bool> = (0..=16).map(plays).collect();
        chosen.retain(|note| channels[usize::from(note.channel)]);

        let last = chosen.last().ok_or(SongError::NothingChosen)?.time;
        chosen.retain(|note| (self.from..self.to).contains(&note.time));
        if chosen.is_empty() { Err(SongError::NothingInRange(last)) } else { Ok(chosen) }
    }
}

/// The notes of the chosen tracks. An empty track may be among them, so long as it exists.
fn in_tracks(piece: &Piece, tracks: &[u16]) -> Result<Vec<Note>, SongError> {
    /// As many track numbers as are worth listing in a message.
    const LISTED: usize = 40;
    let wanted: BTreeSet<u16> = tracks.iter().copied().collect();
    let mut chosen = piece.notes.clone();
    chosen.retain(|note| wanted.contains(&note.track));
    match wanted.last() {
        Some(&last) if chosen.is_empty() || usize::from(last) >= piece.tracks => {
            let present: BTreeSet<u16> = piece.notes.iter().map(|note| note.track).collect();
            let list: Vec<_> = present.iter().take(LISTED).map(u16::to_string).collect();
            Err(SongError::EmptyTrack(last, list.join(", ")))
        }
        _ => Ok(chosen),
    }
}

fn check_size(strikes: &[Note]) -> Result<(), SongError> {
    match strikes.last() {
        Some(last) if last.time > limits::SONG_SECONDS => Err(SongError::TooLong),
        _ if strikes.len() > limits::MARBLES => Err(SongError::TooManyNotes(strikes.len())),
        _ => Ok(()),
    }
}
