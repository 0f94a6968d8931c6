//! Listens to the synthesizer by measurement.

mod band;
mod collisions;
mod ear;
mod fuzz;
mod keys;
mod piano;
mod songs;
mod soundtrack;
