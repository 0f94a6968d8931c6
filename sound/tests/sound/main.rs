//! Listens to the synthesizer by measurement.

mod collisions;
mod ear;
mod keys;
