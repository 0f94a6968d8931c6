//! A board before it is solved, with a few marbles let fall through it at random.
//!
//! The studio's board editor shows a [`Sketch`], and so does the picture of a board that is refused.

use retrograde_core::{Peg, Spout, Wall};
use serde::Serialize;

use crate::look::BoardPicture;

/// The places along a [`TrialFall`] for each second of it.
pub const STEPS_A_SECOND: f64 = 60.0;

/// A board in the units of its page, from the lower left corner with y up.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sketch {
    /// The width and height of the page.
    pub size: [f64; 2],
    /// Its artwork.
    pub pictures: Vec<OfPart<BoardPicture>>,
    /// Its pegs.
    pub pegs: Vec<OfPart<Peg>>,
    /// The walls that were drawn.
    pub walls: Vec<OfPart<Wall>>,
    /// Its spouts.
    pub spouts: Vec<OfPart<Spout>>,
    /// The radius of the trial marbles.
    pub marble_radius: f64,
    /// Some of their falls.
    pub falls: Vec<TrialFall>,
    /// Where trial marbles came to rest, in the places that trap several.
    pub stuck: Vec<[f64; 2]>,
    /// The keys, bins or pads along the page's lower edge.
    pub targets: Vec<SketchedTarget>,
    /// Why the board is not yet one that marbles can be let through.
    pub problem: Option<String>,
}

/// Something on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OfPart<T> {
    /// The index in the scenario's `parts` of the one that it comes from, if it comes from one.
    pub part: Option<usize>,
    /// The thing itself.
    pub shape: T,
}

/// Where one marble is, at [`STEPS_A_SECOND`].
pub type TrialFall = Vec<[f32; 2]>;

/// A key, a bin or a pad.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SketchedTarget {
    /// Its left edge.
    pub left: f64,
    /// Its right edge.
    pub right: f64,
    /// Its note, or its number from 1.
    pub name: String,
    /// Whether the scene sends any marble there.
    pub is_wanted: bool,
    /// Whether any trial marble came down near it.
    pub is_reached: bool,
}
