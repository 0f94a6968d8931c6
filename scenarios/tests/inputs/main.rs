//! The inputs, tested through the public API.

mod archives;
mod artwork;
mod boards;
mod clips;
mod drawings;
mod falls;
mod fixtures;
mod fuzz;
mod heard;
mod lettering;
mod logos;
mod midi;
mod mistakes;
mod pictures;
mod recordings;
mod scenarios;
mod scores;
mod settings;
mod songs;
mod takes;
mod travel;
mod tunes;
