//! Marbles in numbers of any precision.
//!
//! Each bounce multiplies an error by about seven, so a float's 16 digits are gone after twenty
//! bounces. A [`Proof`] gives a board and its releases as [`Decimal`]s of any length, and runs them in
//! [`Fixed`] numbers that are as long.

mod contact;
mod decimal;
mod engine;
mod exact_board;
mod fixed;
mod proof;
mod state;
mod twins;

pub use contact::Laws;
pub use decimal::{Decimal, DecimalError, MOST_DIGITS};
pub use exact_board::ExactBoard;
pub use fixed::Fixed;
pub use proof::{Proof, Release};
pub use state::{State, Vector};
pub use twins::TwinRuns;
