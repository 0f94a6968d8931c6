//! Retrograde's ear: a recording goes in, and its samples, its notes or its timing come out.
//!
//! - [`Recording`] decodes a file as it is read.
//! - [`Hearing`] is what one pass through a recording found: its onsets, which are the moments at
//!   which a sound begins, its beat, and with a [`Network`] its notes.
//! - [`Hearing::follow`] finds where the notes of a known song fall in it.
//!
//! The sums are done in a fixed order and with no fused operations, so every machine hears the same.
//!
//! ```no_run
//! use retrograde_listen::{Hearing, Network, Recording};
//!
//! let network = Network::load(&std::fs::read("nmp.onnx")?)?;
//! let recording = Recording::open(std::fs::File::open("song.mp3")?, None, 0.0)?;
//! for note in Hearing::of(recording, Some(&network), &|_| true)?.notes() {
//!     println!("key {} at {:.2} s", note.pitch, note.time);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beat;
mod decode;
mod error;
mod follow;
mod hearing;
mod network;
mod notes;
mod onsets;
mod spectrum;
mod window;

pub use decode::{Frame, Frames, Recording, has_signature};
pub use error::RecordingError;
pub use follow::Alignment;
pub use hearing::{Hearing, LONGEST_RECORDING};
pub use network::{Network, WrongNetwork};
pub use notes::Note;
