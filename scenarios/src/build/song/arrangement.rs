//! What a scenario chooses of a piece.

use retrograde_show::output::Clip;

use crate::format::KeyRange;

/// The choices that turn a whole piece into what the marbles play.
#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    pub tracks: Option<Vec<u16>>,
    /// `None` is every channel but the drums.
    pub channels: Option<Vec<u8>>,
    /// The part that is played, in seconds of the piece.
    pub from: f64,
    pub to: f64,
    /// Semitones up.
    pub transpose: i8,
    pub speed: f64,
    /// `None` fits the keyboard to the notes.
    pub keys: Option<KeyRange>,
    /// The only notes that are needed, in seconds of the scene.
    pub clip: Option<Clip>,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self {
            tracks: None,
            channels: None,
            from: 0.0,
            to: f64::INFINITY,
            transpose: 0,
            speed: 1.0,
            keys: None,
            clip: None,
        }
    }
}

impl Arrangement {
    /// When a moment of the piece falls in the scene. What lies outside the part moves to its edge.
    pub fn retime(&self, time: f64) -> f64 {
        (time.min(self.to) - self.from).max(0.0) / self.speed
    }
}
