//! Goes once through a song's messages, as a player's sound module does.

use std::collections::BTreeMap;

use super::controllers::{Controllers, Master};
use super::pairing::{self, Touch};
use super::{Body, Channel, Message, Standard, Tone};
use crate::Note;
use crate::midi_message::{
    self, ALL_NOTES_OFF, ALL_SOUND_OFF, CONTROLLER, NOTE_OFF, NOTE_ON, POLY_MODE,
};

const CHANNELS: usize = 16;

/// The share of its velocity that a note keeps under the soft pedal.
const SOFTENED: f32 = 0.8;

struct Port {
    /// The index of its first channel.
    first: usize,
    /// `None` until it has had a reset of its own.
    standard: Option<Standard>,
    master: Master,
}

/// A message that lets go of every key of a channel.
struct Stop {
    order: usize,
    time: f64,
    track: u16,
}

/// A note-on or a note-off: its channel's index, its track and its key, then its place in the song.
type KeyMessage = ((usize, u16, u8), usize);

#[derive(Default)]
pub(super) struct Follower {
    ports: BTreeMap<u8, Port>,
    /// The standard of the latest reset on any port. Files often send just one.
    standard: Standard,
    controllers: Vec<Controllers>,
    channels: Vec<Channel>,
    stops: Vec<Vec<Stop>>,
    key_messages: Vec<KeyMessage>,
    tones: Vec<Tone>,
    /// The place in the song of each tone's note-on.
    presses: Vec<usize>,
    track_ends: BTreeMap<u16, f64>,
}

impl Follower {
    pub fn follow(messages: &[Message]) -> (Vec<Tone>, Vec<Channel>) {
        let mut follower = Self::default();
        for (order, message) in messages.iter().enumerate() {
            follower.take(order, message);
        }
        let end = messages.last().map_or(0.0, |message| message.time);
        follower.channels.iter_mut().for_each(|channel| channel.close(end));
        follower.release_tones(messages, end);
        (follower.tones, follower.channels)
    }

    fn take(&mut self, order: usize, &Message { time, track, port: number, body }: &Message) {
        let port = self.ports.entry(number).or_insert_with(|| {
            let first = self.channels.len();
            for channel in 1..=CHANNELS as u8 {
                self.controllers.push(Controllers::new(channel));
                self.channels.push(Channel::new(number, channel));
                self.stops.push(Vec::new());
            }
            Port { first, standard: None, master: Master::RESET }
        });
        let first = port.first;
        let index_of = |channel: u8| first + usize::from(channel.wrapping_sub(1)) % CHANNELS;
        let mut changed = first..first + CHANNELS;
        match body {
            Body::Channel(status, key, value) => {
                let (kind, channel) = midi_message::split(status);
                let index = index_of(channel);
                if matches!(kind, NOTE_ON | NOTE_OFF) {
                    self.key_messages.push(((index, track, key), order));
                    if kind == NOTE_ON && value > 0 {
                        let (pitch, velocity) = (key, value);
                        let note = Note { time, length: 0.0, pitch, velocity, track, channel };
                        self.press(order, index, note);
                    }
                    return;
                }
                if let (CONTROLLER, ALL_SOUND_OFF | ALL_NOTES_OFF..=POLY_MODE) = (kind, key) {
                    self.stops[index].push(Stop { order, time, track });
                    if key == ALL_SOUND_OFF {
                        self.channels[index].silence(time);
                    }
                }
                self.controllers[index].take(
                    kind,
                    key,
                    value,
                    port.standard.unwrap_or(self.standard),
                );
                changed = index..index + 1;
            }
            Body::Reset(standard) => {
                self.standard = standard;
                *port = Port { first, standard: Some(standard), master: Master::RESET };
                for index in changed.clone() {
                    self.controllers[index] = Controllers::new(self.channels[index].number);
                    self.channels[index].silence(time);
                    self.stops[index].push(Stop { order, time, track });
                }
            }
            Body::Drums(channel, drums) => self.controllers[index_of(channel)].drums = drums,
            Body::KeyShift(channel, shift) => self.controllers[index_of(channel)].key_shift = shift,
            Body::MasterVolume(volume) => port.master.volume = volume.min(127),
            Body::MasterShift(semitones) => port.master.semitones = semitones,
            Body::MasterTune(cents) => port.master.cents = cents,
            Body::EndOfTrack => _ = self.track_ends.insert(track, time),
        }
        for index in changed {
            self.channels[index].record(time, &self.controllers[index], port.master);
        }
    }

    fn press(&mut self, order: usize, channel: usize, note: Note) {
        let Controllers { drums, bank, program, soft, .. } = self.controllers[channel];
        self.presses.push(order);
        self.tones.push(Tone {
            note,
            channel,
            drums,
            bank,
            program,
            softness: if soft && !drums { SOFTENED } else { 1.0 },
            released: note.time,
            hangs: false,
        });
    }

    /// Finds when each tone's key is let go. Each track plays a key by itself, since two that
    /// share a channel may overlap in any way.
    fn release_tones(&mut self, messages: &[Message], end: f64) {
        self.key_messages.sort_unstable();
        for of_key in self.key_messages.chunk_by(|a, b| a.0 == b.0) {
            let ((channel, track, _), _) = of_key[0];
            let touch = |&(_, order): &KeyMessage| {
                let Message { time, body, .. } = messages[order];
                let is_press = matches!(body, Body::Channel(status, _, 1..) if status >= NOTE_ON);
                let stop = next_stop(&self.stops[channel], order, &messages[order]);
                Touch { order, time, stop, is_press }
            };
            let touches: Vec<Touch> = of_key.iter().map(touch).collect();
            let track_end = self.track_ends.get(&track).copied().unwrap_or(end);
            for (touch, release) in touches.iter().zip(pairing::releases(&touches)) {
                let Ok(index) = self.presses.binary_search(&touch.order) else { continue };
                let tone = &mut self.tones[index];
                tone.hangs = release.is_none();
                tone.released = release.unwrap_or(track_end).max(touch.time);
                tone.note.length = tone.released - touch.time;
            }
        }
    }
}

/// The place and the time of the first stop after a message. Tracks have no order within an
/// instant, so another track's stop does not end a note that begins with it.
fn next_stop(stops: &[Stop], order: usize, message: &Message) -> Option<(usize, f64)> {
    let later = &stops[stops.partition_point(|stop| stop.order < order)..];
    let own = later.first().filter(|stop| stop.track == message.track);
    let stop = own.or(later.get(later.partition_point(|stop| stop.time <= message.time)))?;
    Some((stop.order, stop.time))
}
