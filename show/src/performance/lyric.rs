//! A sung syllable.

use serde::{Deserialize, Serialize};

/// One syllable of a song's words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lyric {
    /// When it is sung, in seconds of the song.
    pub time: f64,
    /// The track that sings it, from 0.
    pub track: u16,
    /// Its letters, and then a space if it ends a word. A track's syllables joined are its text.
    pub text: String,
}
