//! End-to-end tests: the built command, driven as a user would drive it.

mod blocks;
mod gallery;
mod harness;
mod inputs;
mod manual;
mod render;
mod solve;
mod video;
#[cfg(feature = "window")]
mod viewer;
