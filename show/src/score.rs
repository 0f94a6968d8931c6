//! The music behind a take.

use serde::{Deserialize, Serialize};

use crate::midi_message as message;

/// One strike of a key. Times are the song's: add the take's `lead_in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// When it starts, in seconds.
    pub time: f64,
    /// How long the key is held, in seconds.
    pub length: f64,
    /// The MIDI pitch.
    pub pitch: u8,
    /// The MIDI velocity, from 1 to 127.
    pub velocity: u8,
    /// The track or voice, from 0.
    pub track: u16,
    /// The MIDI channel, from 1.
    pub channel: u8,
}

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
    /// The strikes in order of time. Note `i` is goal `i`, and a marble's `goal` indexes this.
    pub notes: Vec<Note>,
    /// The spans `(channel, down, up)` for which a sustain pedal is held, in order of `down`.
    pub pedal: Vec<(u8, f64, f64)>,
    /// The whole performance in order of time, drums and unselected tracks too, for a soundfont.
    pub midi: Vec<MidiEvent>,
}

impl Score {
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
