//! A clip: a part of a song that begins and ends well.

use serde::Serialize;

use crate::limits::SONG_SECONDS;

/// Two times that make no clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clip must end after it begins, and lie within the first {} hours", SONG_SECONDS / 3600.0)]
pub struct ClipError;

crate::settings! {
    /// The part of a song that is shown, in the seconds of its score.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct Clip as "clip" {
        /// Where in the song it begins.
        from: f64 = 0.0, in 0.0..=SONG_SECONDS => unit("seconds");
        /// Where in the song it ends. A note that starts just then is left out.
        to: f64 = SONG_SECONDS, in 0.0..=SONG_SECONDS => unit("seconds");
        /// Leads the end of the clip, or of the song, back into its beginning.
        loops: bool = false => flag_as("loop").control("Loop");
    }
}

impl Clip {
    /// The clip between two times, which fades at its end.
    pub fn new(from: f64, to: f64) -> Result<Self, ClipError> {
        let is_clip = 0.0 <= from && from < to && to <= SONG_SECONDS;
        is_clip.then_some(Self { from, to, loops: false }).ok_or(ClipError)
    }

    /// Whether a note that starts at this second of the song is part of it.
    pub fn holds(&self, time: f64) -> bool {
        // A note on a bar line is there only to within rounding.
        const ROUNDING: f64 = 1e-6;
        (self.from..self.to).contains(&(time + ROUNDING))
    }
}
