//! End-to-end tests: the built command, driven as a user would drive it.

mod blocks;
mod controls;
mod editors;
mod flags;
mod gallery;
mod harness;
mod inputs;
mod look;
mod machines;
mod manual;
mod music;
mod proofs;
mod recordings;
mod reference;
mod render;
mod saving;
mod solid;
mod solve;
mod video;
#[cfg(feature = "window")]
mod viewer;
