//! Listens to the synthesizer by measurement.

mod ear;
mod keys;
