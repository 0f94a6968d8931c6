//! The limits of the notation, and the mistakes that can be made in it.

use std::ops::RangeInclusive;

use retrograde_show::PitchError;

use crate::limits;

/// Beats a minute.
pub(crate) const TEMPOS: RangeInclusive<f64> = 10.0..=1000.0;
/// The length of a note, in beats.
pub(super) const LENGTHS: RangeInclusive<f64> = 0.001..=1000.0;
/// Notes, tempo changes and pedal marks in a whole tune, with its repeats written out.
pub(super) const MOST_ACTIONS: usize = limits::MARBLES;

/// What is wrong with a word of a voice.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum NotationError {
    #[error("`{word}` is not a note; {advice}")]
    UnknownWord { word: String, advice: String },
    #[error(transparent)]
    Pitch(#[from] PitchError),
    #[error(
        "a length is a number of beats from {least} to {most}, as in `:2`, `:1.5`, `:1/3` or, dotted, `:1.`",
        least = LENGTHS.start(), most = LENGTHS.end()
    )]
    Length,
    #[error("a loudness is one of !ppp !pp !p !mp !mf !f !ff !fff, or a number from !1 to !127")]
    Loudness,
    #[error(
        "a tempo is a number of beats a minute from {least} to {most}, as in `tempo=90`",
        least = TEMPOS.start(), most = TEMPOS.end()
    )]
    Tempo,
    #[error("a repeat ends with how often it is played, from `)x1` to `)x{}`", limits::REPEATS)]
    RepeatCount,
    #[error("this `{0}` is never closed")]
    Unclosed(char),
    #[error("this `{0}` closes nothing")]
    Unopened(char),
    #[error(
        "a chord is 1 to {} notes, with its length after the bracket, as in `[C E G]:2`",
        limits::CHORD
    )]
    Chord,
    #[error("`~` holds the note or chord just before it, and here there is none")]
    NothingToHold,
    #[error("this bar has {found} beats, and `bar` says {wanted}")]
    BarLength { found: f64, wanted: f64 },
    #[error("repeats may lie at most {} deep", limits::NESTING)]
    TooDeep,
    #[error("with its repeats written out, the tune passes the limit of {MOST_ACTIONS} notes")]
    TooManyNotes,
}
