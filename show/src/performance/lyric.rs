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
    /// Whether its file marks it as the last of a line.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ends_line: bool,
}
