//! Reads Standard MIDI Files as players do: what is damaged but playable plays, with a warning.

mod chunks;
mod clock;
mod damage;
mod error;
mod exclusive;
mod lyrics;
mod names;
mod summary;
mod track;
mod write;

use retrograde_show::performance::{Body, Message};
use retrograde_show::{MidiEvent, Note};

use super::Piece;
use clock::Clock;
use damage::{Damage, DamageLog};
use track::{Event, RawTrack};

pub(crate) use chunks::has_signature;
pub use error::MidiError;
pub use summary::{PartSummary, TrackSummary};
pub(crate) use write::write;

/// The contents of a MIDI file, with times in seconds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MidiFile {
    /// Every note as it is written, drums and silent ones too, in order of time.
    pub notes: Vec<Note>,
    /// Every channel message, in order of time.
    pub events: Vec<MidiEvent>,
    /// The tracks, in the file's order.
    pub tracks: Vec<TrackSummary>,
    /// One line for each kind of damage that was read past.
    pub warnings: Vec<String>,
    /// The bytes of a MIDI file that holds it, if it was a score or a recording.
    pub converted: Option<Vec<u8>>,
}

impl MidiFile {
    /// Reads a file of format 0, 1 or 2, bare or in an RMID wrapper.
    pub fn parse(bytes: &[u8]) -> Result<Self, MidiError> {
        read(bytes).map(|(piece, warnings)| Self::of(&piece, warnings))
    }

    pub(crate) fn of(piece: &Piece, warnings: Vec<String>) -> Self {
        let event = |message: &Message| match message.body {
            Body::Channel(status, first, second) => {
                Some(MidiEvent(message.time, status, first, second))
            }
            _ => None,
        };
        Self {
            notes: piece.performance.tones.iter().map(|tone| tone.note).collect(),
            events: piece.messages.iter().filter_map(event).collect(),
            tracks: summary::summarise(piece),
            warnings,
            converted: None,
        }
    }
}

/// The music of a file, and a line for each kind of damage that was read past.
pub(crate) fn read(bytes: &[u8]) -> Result<(Piece, Vec<String>), MidiError> {
    let mut damage = DamageLog::default();
    let chunks = chunks::split(bytes, &mut damage)?;
    let mut tracks: Vec<RawTrack> = Vec::new();
    for (index, body) in (0..).zip(&chunks.tracks) {
        let start = tracks.last().filter(|_| chunks.in_turn).map_or(0, |before| before.end);
        let mut track = track::read(body, index, start, &mut damage);
        if chunks.in_turn {
            // Each is a piece of its own, and owes nothing to the tempo of the one before.
            track.tempos.insert(0, (start, clock::DEFAULT_TEMPO));
        }
        tracks.push(track);
    }
    let clock = Clock::new(chunks.division, &tracks);
    let mut messages = Vec::new();
    // Tracks may name their devices in place of numbering their ports.
    let mut devices = Vec::new();
    for (track, raw) in (0..).zip(&tracks) {
        for (tick, port, event) in raw.events_by_port(&mut devices) {
            let time = clock.seconds(tick);
            let message = |(port, body)| Message { time, track, port, body };
            match event {
                Event::Message(body) => messages.push(message((port, *body))),
                Event::Exclusive(bytes) => {
                    messages.extend(exclusive::read(bytes, port).into_iter().map(message));
                }
                Event::Port(_) | Event::Device(_) => {}
            }
        }
    }
    let decoder = names::TextDecoder::of(&tracks);
    let name = |track: &RawTrack| decoder.line(track.name.unwrap_or_default()).trim().to_owned();
    let mut piece = Piece::new(messages, tracks.iter().map(name).collect());
    piece.lyrics = lyrics::read(&tracks, &clock, &decoder);
    // A drum stops by itself, so many files never release one.
    for tone in piece.performance.tones.iter().filter(|tone| tone.hangs && !tone.drums) {
        damage.in_track(tone.note.track, Damage::HangingNote);
    }
    Ok((piece, damage.warnings()))
}
