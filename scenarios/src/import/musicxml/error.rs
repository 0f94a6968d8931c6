//! Why a score is refused.

use crate::limits;

/// Why some bytes give no score.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ScoreError {
    #[error("this is not a MusicXML score; export it from the notation program as MusicXML")]
    NotAScore,
    #[error("the score is damaged or cut off ({0}); export it again")]
    Damaged(#[from] roxmltree::Error),
    #[error("the compressed score cannot be unpacked ({0}); export it again, with no password")]
    Archive(#[from] zip::result::ZipError),
    #[error(
        "the score unpacks to more than the limit of {} MB; export one movement at a time",
        limits::SCORE_BYTES / 1_000_000
    )]
    TooLarge,
    #[error("the score defines XML entities, as no notation program does; export it again")]
    Entities,
    #[error("the score has more than {} staves; export fewer parts", limits::STAVES)]
    TooManyStaves,
    #[error("bar {bar} of part {part:?} has {value:?} as its <{element}>; export the score again")]
    BadValue { part: String, bar: String, element: &'static str, value: String },
    #[error(
        "its repeats have not finished after {most} bars, at bar {0}; check how often they are to be played",
        most = limits::PLAYED_BARS
    )]
    EndlessRepeats(String),
    #[error(
        "with its repeats it has more than {} notes and marks; check how often they are to be played",
        limits::PLAYED_NOTES
    )]
    TooManyNotes,
}
