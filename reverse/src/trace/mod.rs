//! One marble's route through the board, a flight at a time, and what makes that route a good one.

pub(crate) mod constraints;
mod problem;
pub(crate) mod search_board;
pub(crate) mod tangent;
pub(crate) mod to_bins;
pub(crate) mod to_release;
pub(crate) mod traced_flight;
pub(crate) mod world;

pub(crate) use problem::Problem;
