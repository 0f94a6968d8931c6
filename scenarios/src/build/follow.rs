//! Moves the notes of a song to where its recording has them.

use std::path::Path;

use retrograde_listen::{Alignment, Note};
use retrograde_show::midi_message::{NOTE_ON, split};
use retrograde_show::output::Clock;
use retrograde_show::performance::{Body, Lyric, Message, Tone};

use super::draft::Draft;
use super::song::Arrangement;
use crate::error::{Problem, SceneError};
use crate::import::{Piece, recording};
use crate::limits;

/// Seconds by which a note may seem to come before the recording's start, and still be its first.
const EDGE: f64 = 0.05;

#[derive(Debug, thiserror::Error)]
#[error(
    "the song's notes are not found in this recording, so it seems to be of another piece; \
     to play it all the same, set `soundtrack_start` (--soundtrack-start 0)"
)]
struct AnotherPiece;

impl Draft<'_> {
    /// The piece in the time of the recording at `path`. The `arrangement` is changed to suit.
    pub(super) fn follow(
        &mut self,
        piece: Piece,
        arrangement: &mut Arrangement,
        path: &Path,
    ) -> Result<Piece, Problem> {
        let notes = pitched_notes(&piece, arrangement);
        let Some(first) = notes.first().map(|note| note.time) else { return Ok(piece) };
        let named = |problem: Problem| SceneError::new(path.display(), problem);
        let heard =
            recording::listen(&self.presentation.files, path, None, &self.overrides.progress);
        let heard = heard.map_err(|error| named(error.into()))?;
        let found = heard.follow(&notes).ok_or_else(|| named(AnotherPiece.into()))?;

        let time = |in_song: f64| found.time(in_song - arrangement.from);
        let is_heard = |time: f64| (-EDGE..heard.seconds()).contains(&time);
        let unheard = notes.iter().filter(|note| !is_heard(found.time(note.time))).count();
        self.warnings.extend(remarks(&found, unheard, arrangement));
        let message = |message: Message| {
            let starts_note =
                matches!(message.body, Body::Channel(status, _, 1..) if split(status).0 == NOTE_ON);
            let time = time(message.time);
            (is_heard(time) || !starts_note).then_some(Message { time: time.max(0.0), ..message })
        };
        let lyric = |lyric: Lyric| {
            is_heard(time(lyric.time)).then(|| Lyric { time: time(lyric.time).max(0.0), ..lyric })
        };
        let lyrics = piece.lyrics.into_iter().filter_map(lyric).collect();
        let moved =
            Piece::new(piece.messages.into_iter().filter_map(message).collect(), piece.names);

        // A whole song keeps the recording's own time, and a part of one starts with that part.
        let from = if arrangement.from > 0.0 {
            found.time(0.0).min(found.time(first) - EDGE)
        } else {
            0.0
        };
        let to = time(arrangement.to).min(heard.seconds());
        (arrangement.from, arrangement.to, arrangement.speed) = (from.max(0.0), to, 1.0);
        self.presentation.sound.soundtrack_start = Some(arrangement.from);
        Ok(Piece { lyrics, ..moved })
    }
}

/// What a recording of the chosen part would hold, from its start: all the tracks, but no drums.
fn pitched_notes(Piece { performance, .. }: &Piece, arrangement: &Arrangement) -> Vec<Note> {
    let part = arrangement.from..arrangement.to.min(arrangement.from + limits::SONG_SECONDS);
    let is_heard = |tone: &&Tone| {
        !tone.drums && part.contains(&tone.note.time) && performance.level(tone) > 0.0
    };
    let note = |tone: &Tone| Note {
        time: tone.note.time - arrangement.from,
        length: performance.damping(tone) - tone.note.time,
        pitch: (performance.heard_pitch(tone) + i32::from(arrangement.transpose)).clamp(0, 127)
            as u8,
        velocity: tone.note.velocity,
    };
    performance.tones.iter().filter(is_heard).map(note).collect()
}

/// A line for each way in which the song and the recording differ.
fn remarks(found: &Alignment, unheard: usize, arrangement: &Arrangement) -> Vec<String> {
    let key = (found.semitones != 0).then(|| {
        let wanted = arrangement.transpose + found.semitones;
        format!(
            "the soundtrack is in another key; `transpose: {wanted}` moves the marbles to its keys"
        )
    });
    let doubt = found.doubtful().map(|passage| {
        let (from, to) = (Clock(passage.start.floor()), Clock(passage.end.ceil()));
        format!(
            "the soundtrack is not like the song between {from} and {to}, so marbles may be out of \
             time there; check that both have the same repeats and cuts"
        )
    });
    let part = (unheard > 0).then(|| {
        format!("the soundtrack is of only a part of the song, so {unheard} notes are left out")
    });
    let speed = (arrangement.speed != 1.0)
        .then(|| "`speed` has no effect, since the notes follow the soundtrack".to_owned());
    [key, doubt, part, speed].into_iter().flatten().collect()
}
