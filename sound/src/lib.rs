//! The synthesizer of Retrograde: events in, samples out. It opens no device and needs no sample
//! files.
//!
//! - A [`Soundscape`] is every event of a show that makes a sound, brought to its loudness.
//! - A [`Mixer`] plays one from any time, at any speed, as an endless stream of [`Frame`]s.
//!
//! ```
//! use retrograde_core::{Physics, Take};
//! use retrograde_show::{Note, Presentation, Show, Subject};
//! use retrograde_sound::{SAMPLE_RATE, Soundscape};
//!
//! let mut presentation = Presentation::default();
//! let note = Note { time: 0.5, length: 1.0, pitch: 69, velocity: 100, ..Note::default() };
//! presentation.score.notes.push(note);
//! let show = Show { subject: Subject::Marbles(Take::new(Physics::default())), presentation };
//!
//! let mut frames = Soundscape::of(&show)?.play(0.0, 1.0);
//! let onset = frames.position(|[left, _]| left.abs() > 0.01).unwrap();
//! assert!((onset as f64 / f64::from(SAMPLE_RATE) - 0.5).abs() < 0.001);
//! # Ok::<(), retrograde_sound::SoundError>(())
//! ```

mod balance;
mod block;
mod clacks;
mod error;
mod hits;
mod instruments;
mod keys;
mod levelling;
mod limiter;
mod loudness;
mod materials;
mod mixer;
mod music;
mod oscillators;
mod parts;
mod placing;
mod resonator;
mod room;
mod soundfont;
mod soundscape;
mod soundtrack;
mod stereo;
mod strikes;

pub use block::{Frame, SAMPLE_RATE};
pub use error::SoundError;
pub use mixer::Mixer;
pub use soundscape::Soundscape;
