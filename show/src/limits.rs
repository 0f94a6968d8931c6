//! The most that a show holds. `docs/limits.md` lists every limit.

/// The most digits that a scene may count out: the picture works in floats.
pub const MAX_FILM_DIGITS: u32 = 100;

/// Seconds from the start of a song to its last note.
pub const SONG_SECONDS: f64 = retrograde_core::LONGEST_ENDING;
/// Seconds for which a note is held. A longer one, which has long since died away, is cut short.
pub const NOTE_SECONDS: f64 = 600.0;
/// Seconds from the start of a song to the end of all that it sounds.
pub const MUSIC_SECONDS: f64 = SONG_SECONDS + NOTE_SECONDS;
