//! The note notation of a `Tune`: text such as `C4:1/2 E G [C E G]:2 r`, into timed notes.

mod tempo;
mod voice;
mod words;

use std::ops::{Range, RangeInclusive};

use retrograde_show::midi_message::{CONTROLLER, DRUMS, NOTE_OFF, NOTE_ON, SUSTAIN};
use retrograde_show::{MidiEvent, Note, PitchError};

use crate::import::Piece;
use crate::limits;
use tempo::TempoMap;
use voice::{Action, Timed};

/// Beats a minute.
pub(crate) const TEMPOS: RangeInclusive<f64> = 10.0..=1000.0;
/// The length of a note, in beats.
const LENGTHS: RangeInclusive<f64> = 0.001..=1000.0;
/// Notes, tempo changes and pedal marks in a whole tune, with its repeats written out.
const MOST_ACTIONS: usize = limits::MARBLES;
/// MIDI channels that are not the drums'.
const CHANNELS: u16 = 15;

/// What is wrong with a word of a voice.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum NotationError {
    #[error("`{word}` is not a note; {advice}")]
    UnknownWord { word: String, advice: String },
    #[error(transparent)]
    Pitch(#[from] PitchError),
    #[error(
        "a length is a number of beats from {least} to {most}, as in `:2`, `:1.5` or `:1/3`",
        least = LENGTHS.start(), most = LENGTHS.end()
    )]
    Length,
    #[error("a loudness is one of !ppp !pp !p !mp !mf !f !ff !fff, or a number from !1 to !127")]
    Loudness,
    #[error(
        "a tempo is a number of beats a minute from {least} to {most}, as in `tempo=90`",
        least = TEMPOS.start(), most = TEMPOS.end()
    )]
    Tempo,
    #[error("a repeat ends with how often it is played, from `)x1` to `)x{}`", limits::REPEATS)]
    RepeatCount,
    #[error("this `{0}` is never closed")]
    Unclosed(char),
    #[error("this `{0}` closes nothing")]
    Unopened(char),
    #[error(
        "a chord is 1 to {} notes, with its length after the bracket, as in `[C E G]:2`",
        limits::CHORD
    )]
    Chord,
    #[error("`~` holds the note or chord just before it, and here there is none")]
    NothingToHold,
    #[error("this bar has {found} beats, and `bar` says {wanted}")]
    BarLength { found: f64, wanted: f64 },
    #[error("repeats may lie at most {} deep", limits::NESTING)]
    TooDeep,
    #[error("with its repeats written out, the tune passes the limit of {MOST_ACTIONS} notes")]
    TooManyNotes,
}

/// A mistake, and the bytes of the voice that hold it.
#[derive(Debug, PartialEq)]
pub(crate) struct Mistake {
    pub voice: usize,
    pub span: Range<usize>,
    pub error: NotationError,
}

/// Reads voices that start together at `tempo`. With `bar`, each `|` must end that many beats.
pub(crate) fn read(voices: &[String], tempo: f64, bar: Option<f64>) -> Result<Piece, Mistake> {
    let mut parts: Vec<Vec<Timed>> = Vec::new();
    for (voice, text) in voices.iter().enumerate() {
        let room = MOST_ACTIONS - parts.iter().map(Vec::len).sum::<usize>();
        let part = voice::read(text, bar, room);
        parts.push(part.map_err(|(span, error)| Mistake { voice, span, error })?);
    }
    let map = TempoMap::new(tempo, parts.iter().flatten());
    let mut piece = Piece { notes: Vec::new(), events: Vec::new(), tracks: parts.len() };
    for (track, part) in (0..).zip(&parts) {
        part.iter().for_each(|timed| perform(&mut piece, track, timed, &map));
    }
    piece.notes.sort_by(|a, b| a.time.total_cmp(&b.time));
    piece.events.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(piece)
}

/// Adds what one action of a voice does to the piece.
fn perform(piece: &mut Piece, track: u16, &Timed { beat, action }: &Timed, map: &TempoMap) {
    let (time, channel) = (map.seconds(beat), channel_of(track));
    match action {
        Action::Note { pitch, beats, velocity } => {
            let end = map.seconds(beat + beats);
            piece.notes.push(Note { time, length: end - time, pitch, velocity, track, channel });
            piece.events.push(MidiEvent(time, NOTE_ON + channel - 1, pitch, velocity));
            piece.events.push(MidiEvent(end, NOTE_OFF + channel - 1, pitch, 0));
        }
        // There is one pedal for all voices, and it comes up before each time it goes down.
        Action::Pedal { down } => {
            for channel in (0..CHANNELS).take(piece.tracks).map(channel_of) {
                let pedal = |value| MidiEvent(time, CONTROLLER + channel - 1, SUSTAIN, value);
                piece.events.push(pedal(0));
                piece.events.extend(down.then(|| pedal(127)));
            }
        }
        Action::Tempo(_) => {}
    }
}

/// Each voice gets a channel of its own, from 1, for as long as there are any but the drums'.
fn channel_of(voice: u16) -> u8 {
    let channel = (voice % CHANNELS) as u8 + 1;
    channel + u8::from(channel >= DRUMS)
}

#[cfg(test)]
mod tests;
