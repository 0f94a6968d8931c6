//! The note notation of a `Tune`: text such as `C4:1/2 E G [C E G]:2 r`, into timed notes.

mod error;
mod key;
mod tempo;
mod voice;
mod words;

use std::ops::Range;

use retrograde_show::midi_message::{CONTROLLER, DRUMS, NOTE_OFF, NOTE_ON, SUSTAIN};
use retrograde_show::performance::{Body, Message};

use crate::import::Piece;
use error::MOST_ACTIONS;
use tempo::TempoMap;
use voice::{Action, Timed};

pub(crate) use error::{NotationError, TEMPOS};
pub(crate) use key::Key;

/// MIDI channels that are not the drums'.
const CHANNELS: u16 = 15;

/// A mistake, and the bytes of the voice that hold it.
#[derive(Debug, PartialEq)]
pub(crate) struct Mistake {
    pub voice: usize,
    pub span: Range<usize>,
    pub error: NotationError,
}

/// Reads voices that start together at `tempo`. With `bar`, each `|` must end that many beats.
/// The text is a warning, if the voices do not end together.
pub(crate) fn read(
    voices: &[String],
    tempo: f64,
    bar: Option<f64>,
    key: &Key,
) -> Result<(Piece, Option<String>), Mistake> {
    let (mut parts, mut lengths) = (Vec::<Vec<Timed>>::new(), Vec::new());
    for (voice, text) in voices.iter().enumerate() {
        let room = MOST_ACTIONS - parts.iter().map(Vec::len).sum::<usize>();
        let part = voice::read(text, bar, key, room);
        let (part, beats) = part.map_err(|(span, error)| Mistake { voice, span, error })?;
        parts.push(part);
        // A voice may hold nothing but a change of tempo or a comment.
        lengths.extend((beats > 0.0).then_some((beats * 1000.0).round() / 1000.0));
    }
    let warning = lengths.iter().any(|&beats| beats != lengths[0]).then(|| {
        let lengths = Vec::from_iter(lengths.iter().map(f64::to_string)).join(", ");
        format!(
            "the voices are {lengths} beats long; if that is meant, end the shorter with a rest"
        )
    });
    let map = TempoMap::new(tempo, parts.iter().flatten());
    let mut messages = Vec::new();
    for (track, part) in (0..).zip(&parts) {
        part.iter().for_each(|timed| perform(&mut messages, track, parts.len(), timed, &map));
    }
    Ok((Piece::new(messages, vec![String::new(); parts.len()]), warning))
}

/// Adds the messages for one action of a voice, in a tune of so many `voices`.
fn perform(
    messages: &mut Vec<Message>,
    track: u16,
    voices: usize,
    &Timed { beat, action }: &Timed,
    map: &TempoMap,
) {
    let mut send = |beat, kind: u8, channel: u8, first, second| {
        let body = Body::Channel(kind + channel - 1, first, second);
        messages.push(Message { time: map.seconds(beat), track, port: 0, body });
    };
    match action {
        Action::Note { pitch, beats, velocity } => {
            send(beat, NOTE_ON, channel_of(track), pitch, velocity);
            send(beat + beats, NOTE_OFF, channel_of(track), pitch, 0);
        }
        // There is one pedal for all voices, and it comes up before each time it goes down.
        Action::Pedal { down } => {
            for channel in (0..CHANNELS).take(voices).map(channel_of) {
                send(beat, CONTROLLER, channel, SUSTAIN, 0);
                if down {
                    send(beat, CONTROLLER, channel, SUSTAIN, 127);
                }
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
