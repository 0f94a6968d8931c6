//! Music as every reader of it hands it on.

use retrograde_show::performance::{Lyric, Message, Performance};

/// A whole piece of music.
pub(crate) struct Piece {
    /// In order of time.
    pub messages: Vec<Message>,
    /// Those messages, heard.
    pub performance: Performance,
    /// The name of each track or voice, which may be empty.
    pub names: Vec<String>,
    /// In order of time.
    pub lyrics: Vec<Lyric>,
}

impl Piece {
    /// The piece that these messages make. Those of one instant keep their order.
    pub fn new(mut messages: Vec<Message>, names: Vec<String>) -> Self {
        messages.sort_by(|a, b| a.time.total_cmp(&b.time));
        Self { performance: Performance::of(&messages), messages, names, lyrics: Vec::new() }
    }
}
