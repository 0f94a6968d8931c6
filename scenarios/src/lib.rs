//! The inputs of Retrograde.

pub mod blocks;
mod bounded;
pub mod look;
pub mod output;
mod save;
mod score;
mod show;

pub use save::save_atomically;
pub use score::{MidiEvent, Note, Score};
pub use show::{Presentation, Show, Subject};
