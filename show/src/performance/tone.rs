//! One note of a performance.

use crate::Note;

/// One note, and how its channel stood as it began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// The note as it is written.
    pub note: Note,
    /// When its key is let go.
    pub released: f64,
    /// Whether nothing lets go of it before its track ends.
    pub hangs: bool,
    /// The index of its channel in the performance.
    pub channel: usize,
    /// Whether it is a drum, and its key no pitch.
    pub drums: bool,
    /// The bank of its instrument.
    pub bank: u8,
    /// Its instrument or drum kit, from 0.
    pub program: u8,
    /// The share of its velocity that the soft pedal leaves it.
    pub softness: f32,
}
