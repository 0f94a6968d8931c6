//! MIDI as a General MIDI player hears it.
//!
//! A note's message does not say how it sounds: its channel may be a drum kit, muted, tuned, bent
//! or pedalled. [`Performance::of`] follows every channel through a song once. The marbles, the
//! built-in keys and a soundfont all read the result, and so they agree.
//!
//! ```
//! use retrograde_show::performance::{Body, Message, Performance};
//!
//! let at = |time, body| Message { time, track: 0, port: 0, body };
//! let performance = Performance::of(&[
//!     at(0.0, Body::Channel(0xE0, 0, 0)), // bend two semitones down
//!     at(0.0, Body::Channel(0x90, 62, 100)),
//!     at(1.0, Body::Channel(0x80, 62, 0)),
//! ]);
//! assert_eq!(performance.heard_pitch(&performance.tones[0]), 60);
//! ```

mod channel;
mod controllers;
mod follower;
mod lyric;
mod message;
mod pairing;
mod setting;
mod tone;

pub use channel::Channel;
pub use lyric::Lyric;
pub use message::{Body, Message, Standard};
pub use setting::Setting;
pub use tone::Tone;

/// A whole song, heard.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Performance {
    /// Every note, in order of time.
    pub tones: Vec<Tone>,
    /// The sixteen channels of each port that is used.
    pub channels: Vec<Channel>,
}

impl Performance {
    /// Follows messages that are in order of time.
    pub fn of(messages: &[Message]) -> Self {
        let (tones, channels) = follower::Follower::follow(messages);
        Self { tones, channels }
    }

    /// The key nearest to the pitch that a tone holds. It may lie beyond MIDI's range.
    pub fn heard_pitch(&self, tone: &Tone) -> i32 {
        let shift = self.channels[tone.channel].shift_of(tone.note.time, tone.released);
        i32::from(tone.note.pitch) + if tone.drums { 0 } else { shift.round() as i32 }
    }

    /// The level of a tone's channel while its key is held, from 0 for silence to 1.
    pub fn level(&self, tone: &Tone) -> f32 {
        self.channels[tone.channel].level_of(tone.note.time, tone.released)
    }

    /// When a tone's damper falls.
    pub fn damping(&self, tone: &Tone) -> f64 {
        self.channels[tone.channel].damping_of(tone.note.time, tone.released)
    }
}
