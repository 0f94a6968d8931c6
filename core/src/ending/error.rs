//! Why an ending cannot be built.

use super::limits::{LONGEST_ENDING, MOST_PEGS, MOST_SPOUTS, MOST_WALLS};

/// Why an ending cannot be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum EndingError {
    #[error("there is nothing for a marble to do: give at least one note, count or point")]
    Empty,
    #[error("{count} marbles is past the limit of {limit}: use fewer, or a shorter part")]
    TooManyGoals { count: usize, limit: usize },
    #[error("a marble is due at {time} s: use times from 0 to {LONGEST_ENDING} s")]
    BadTime { time: f64 },
    #[error("a goal names target {target}, but there are only {targets}")]
    NoSuchTarget { target: usize, targets: usize },
    #[error("target {index} needs numbers within a million of 0, with `left` no more than `right`")]
    BadTarget { index: usize },
    #[error(
        "the board would have {count:.0} pegs, past the limit of {MOST_PEGS}: use fewer rows, a wider peg spacing or a narrower scene"
    )]
    TooManyPegs { count: f64 },
    #[error("{name} is {value}: use a number from {least} to {most}")]
    OutOfRange { name: &'static str, value: f64, least: f64, most: f64 },
    #[error(
        "marbles {diameter:.3} wide cannot pass the gaps of {gap:.3} between pegs: use smaller marbles or pegs, or a wider peg spacing"
    )]
    MarblesTooWide { diameter: f64, gap: f64 },
    #[error("point {index} is not finite, or is the same as another: move or remove it")]
    BadPoint { index: usize },
    #[error("the board has no peg: add one, or a shape that is filled with them")]
    NoPegs,
    #[error(
        "the board has {count} walls, past the limit of {MOST_WALLS}: draw fewer or simpler curves"
    )]
    TooManyWalls { count: usize },
    #[error("a part of the board has no size, or lies too far away: move or remove it")]
    BadParts,
    #[error("{count} spouts were asked for: use from 1 to {MOST_SPOUTS}")]
    SpoutCount { count: usize },
    #[error("spout {} is not above every peg: move it up, or the pegs down", index + 1)]
    SpoutAmongPegs { index: usize },
    #[error("spout {} has no size, or is not between the side walls: move or widen it", index + 1)]
    BadSpout { index: usize },
    #[error("{count} marbles do not make {columns} piles of up to {rows}")]
    PilesDoNotFit { count: usize, columns: usize, rows: usize },
}
