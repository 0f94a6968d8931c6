//! The inputs, tested through the public API.

mod boards;
mod fixtures;
mod fuzz;
mod logos;
mod midi;
mod mistakes;
mod pictures;
mod scenarios;
mod songs;
mod takes;
