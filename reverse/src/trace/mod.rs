//! One marble's way through the board, a leg at a time, and what makes that way a good one.

mod course;
pub(crate) mod leg;
pub(crate) mod tangent;
pub(crate) mod to_bins;
pub(crate) mod to_release;
pub(crate) mod track;

pub(crate) use course::Course;
