//! Why a piece gives no scene.

use retrograde_show::output::Clock;

use crate::limits;

/// Why a piece gives no scene.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SongError {
    #[error("it has no notes, so there is nothing to play")]
    NoNotes,
    #[error(
        "its only notes are drums (channel {0}), which are left out; \
         choosing `channels: [{0}]` plays them on the keys"
    )]
    OnlyDrums(u8),
    #[error("its notes are all silent, since their channels' volume is 0; turn it up in the file")]
    AllSilent,
    #[error("track {0} has no notes; these tracks have: {1}")]
    EmptyTrack(u16, String),
    #[error("none of its notes are in the chosen tracks and channels")]
    NothingChosen,
    #[error("no chosen note starts between `from` and `to`; the last starts at {0}")]
    NothingInRange(Clock),
    #[error("no chosen note starts inside the clip; the last starts at {0}")]
    NothingInClip(Clock),
    #[error(
        "it needs marbles for {0} notes, and the limit is {most}; choose fewer tracks, or a part with `from` and `to`",
        most = limits::MARBLES
    )]
    TooManyNotes(usize),
    #[error(
        "it lasts longer than the limit of {} hours; choose a part with `from` and `to`",
        limits::SONG_SECONDS / 3600.0
    )]
    TooLong,
}

impl SongError {
    /// The field of a scenario that is most to blame.
    pub fn field(&self) -> &'static str {
        match self {
            Self::EmptyTrack(..) => "tracks",
            Self::NothingChosen => "channels",
            Self::NothingInRange(_) => "from",
            Self::NothingInClip(_) => "clip",
            _ => "ending",
        }
    }
}
