//! A clip: a part of a song that begins and ends well.

use serde::{Deserialize, Serialize};

use crate::limits::SONG_SECONDS;

/// Two times that make no clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clip must end after it begins, and lie within the first {} hours", SONG_SECONDS / 3600.0)]
pub struct ClipError;

/// The part of a song that is shown, in the seconds of its score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
#[non_exhaustive]
pub struct Clip {
    /// Where it begins.
    pub from: f64,
    /// Where it ends. A note that starts just then is not part of it.
    pub to: f64,
    /// Whether its end leads back into its beginning, in place of a fade.
    pub loops: bool,
}

#[derive(Deserialize)]
#[serde(rename = "clip", deny_unknown_fields)]
struct Written {
    #[serde(default)]
    from: f64,
    to: f64,
    #[serde(default)]
    loops: bool,
}

impl TryFrom<Written> for Clip {
    type Error = ClipError;

    fn try_from(Written { from, to, loops }: Written) -> Result<Self, ClipError> {
        Ok(Self { loops, ..Self::new(from, to)? })
    }
}

impl Clip {
    /// The whole of any song.
    pub const WHOLE: Self = Self { from: 0.0, to: SONG_SECONDS, loops: false };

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
