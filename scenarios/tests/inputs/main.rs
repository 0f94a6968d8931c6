//! The inputs, tested through the public API.

mod fixtures;
mod fuzz;
mod midi;
mod mistakes;
mod pictures;
mod scenarios;
mod songs;
mod takes;
