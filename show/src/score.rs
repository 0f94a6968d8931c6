//! The music behind a take.

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::midi_message as message;
use crate::note::Note;
use crate::performance::{Body, Lyric, Message, Performance};

/// A channel message: its song time, status byte and two data bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MidiEvent(pub f64, pub u8, pub u8, pub u8);

impl MidiEvent {
    /// Whether it is a note-on. One of velocity 0 is a note-off.
    pub fn starts_note(&self) -> bool {
        message::split(self.1).0 == message::NOTE_ON && self.3 > 0
    }
}

/// The music of a scene. Empty when the scene is not a song.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Score {
    /// The strikes that are owed a marble, in order of time. Note `i` is goal `i`, and a marble's
    /// `goal` indexes this. Pitch and velocity are as heard, with the channel's tuning and volume.
    pub notes: Vec<Note>,
    /// The notes that only sound, since the board has no room for their marbles, in order of time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unstruck: Vec<Note>,
    /// The spans `(channel, down, up)` for which a sustain pedal is held, in order of `down`.
    pub pedal: Vec<(u8, f64, f64)>,
    /// The words that are sung, syllable by syllable, in order of time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lyrics: Vec<Lyric>,
    /// The song's channel messages in order of time, with those of drums and unselected tracks. A
    /// take is saved with only the ones that are heard.
    pub midi: Vec<MidiEvent>,
    /// The track of each of `midi`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    midi_tracks: Vec<u16>,
    /// The port of each of `midi`. Empty if all use port 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    midi_ports: Vec<u8>,
    /// The other messages, each with the number of `midi` that come before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    system: Vec<(usize, Message)>,
    /// Whether the song has other tracks, which were left out of a take since nothing played them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lacks_backing: bool,
    /// Whether it was read from a take, and so is saved again as it is.
    #[serde(skip)]
    pub(crate) was_saved: bool,
}

impl Score {
    /// Stores the whole song's messages, which are in order of time.
    pub fn set_messages(&mut self, messages: impl IntoIterator<Item = Message>) {
        let (mut midi, mut tracks, mut ports, mut system) = (vec![], vec![], vec![], vec![]);
        for message in messages {
            if let Body::Channel(status, first, second) = message.body {
                midi.push(MidiEvent(message.time, status, first, second));
                tracks.push(message.track);
                ports.push(message.port);
            } else {
                system.push((midi.len(), message));
            }
        }
        if ports.iter().all(|&port| port == 0) {
            ports.clear();
        }
        (self.midi, self.midi_tracks, self.midi_ports, self.system) = (midi, tracks, ports, system);
    }

    /// Whether it is known which track each message comes from. The first takes do not say.
    pub fn knows_tracks(&self) -> bool {
        self.midi_tracks.len() == self.midi.len()
    }

    /// The whole song, heard. A score of notes alone has no tones, and only its pedals move.
    pub fn performance(&self) -> Performance {
        Performance::of(&if self.midi.is_empty() { self.pedalling() } else { self.messages() })
    }

    pub(crate) fn messages(&self) -> Vec<Message> {
        let mut track_of_channel = [0; 256];
        for note in self.notes.iter().rev() {
            track_of_channel[usize::from(note.channel)] = note.track;
        }
        let mut system = self.system.iter().peekable();
        let mut messages = Vec::with_capacity(self.midi.len() + self.system.len());
        for (index, &MidiEvent(time, status, first, second)) in self.midi.iter().enumerate() {
            while let Some((_, message)) = system.next_if(|(before, _)| *before <= index) {
                messages.push(*message);
            }
            let likely_track = track_of_channel[usize::from(message::split(status).1)];
            messages.push(Message {
                time,
                track: self.midi_tracks.get(index).copied().unwrap_or(likely_track),
                port: self.midi_ports.get(index).copied().unwrap_or(0),
                body: Body::Channel(status, first, second),
            });
        }
        messages.extend(system.map(|(_, message)| message));
        messages.sort_by(|a, b| a.time.total_cmp(&b.time));
        messages
    }

    fn pedalling(&self) -> Vec<Message> {
        let movements = |&(channel, down, up): &(u8, f64, f64)| {
            let status = message::CONTROLLER | channel.wrapping_sub(1) & 0x0F;
            [(down, 127), (up, 0)].map(|(time, value)| {
                let body = Body::Channel(status, message::SUSTAIN, value);
                Message { time, track: 0, port: 0, body }
            })
        };
        let mut messages: Vec<_> = self.pedal.iter().flat_map(movements).collect();
        messages.sort_by(|a, b| a.time.total_cmp(&b.time));
        messages
    }

    /// The name of a list and the index of its first item that is out of order or out of range.
    pub(crate) fn check(&self) -> Result<(), (&'static str, usize)> {
        let is_channel = |channel| (1..=16).contains(&channel);
        let note_time = |&Note { time, length, pitch, velocity, channel, .. }: &Note| {
            let is_midi = pitch < 128 && (1..128).contains(&velocity) && is_channel(channel);
            (is_midi && (0.0..=limits::NOTE_SECONDS).contains(&length)).then_some(time)
        };
        check_list("notes", &self.notes, note_time)?;
        check_list("unstruck", &self.unstruck, note_time)?;
        check_list("pedal", &self.pedal, |&(channel, down, up)| {
            (is_channel(channel) && (down..=limits::MUSIC_SECONDS).contains(&up)).then_some(down)
        })?;
        check_list("lyrics", &self.lyrics, |lyric| Some(lyric.time))?;
        check_list("midi", &self.midi, |&MidiEvent(time, status, first, second)| {
            ((0x80..0xF0).contains(&status) && first < 128 && second < 128).then_some(time)
        })?;
        check_list("system", &self.system, |(_, message)| {
            (!matches!(message.body, Body::Channel(..))).then_some(message.time)
        })
    }

    /// Audits a take, and also compares its strikes with these notes.
    pub fn audit(&self, take: &retrograde_core::Take) -> retrograde_core::Audit {
        let notes: Vec<_> = self.notes.iter().map(|note| (note.time, note.pitch)).collect();
        take.audit_against(&notes)
    }

    /// Pearson's correlation between the notes' velocities and the speeds at which their marbles
    /// come down. `None` if either never varies.
    pub fn loudness_correlation(&self, take: &retrograde_core::Take) -> Option<f64> {
        let pair = |marble: &retrograde_core::Marble| {
            let note = self.notes.get(marble.goal?)?;
            Some((f64::from(note.velocity), -marble.landing(take.gravity)?.velocity.y))
        };
        let pairs: Vec<_> = take.marbles.iter().filter_map(pair).collect();
        let mean = |of: &dyn Fn(&(f64, f64)) -> f64| {
            pairs.iter().map(of).sum::<f64>() / pairs.len() as f64
        };
        let (loud, fast) = (mean(&|pair| pair.0), mean(&|pair| pair.1));
        let spreads = mean(&|pair| (pair.0 - loud).powi(2)) * mean(&|pair| (pair.1 - fast).powi(2));
        (spreads > 0.0).then(|| mean(&|pair| (pair.0 - loud) * (pair.1 - fast)) / spreads.sqrt())
    }
}

/// `time_if_sound` gives the time of an item whose other numbers make sense.
fn check_list<T>(
    name: &'static str,
    items: &[T],
    time_if_sound: impl Fn(&T) -> Option<f64>,
) -> Result<(), (&'static str, usize)> {
    let mut latest = 0.0;
    for (index, item) in items.iter().enumerate() {
        let time =
            time_if_sound(item).filter(|time| (latest..=limits::MUSIC_SECONDS).contains(time));
        latest = time.ok_or((name, index))?;
    }
    Ok(())
}
