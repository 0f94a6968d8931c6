//! Proofs: releases that are exact as a whole, so that any simulator plays the scene from them.
//!
//! A take is a chain of bounces that are each within its tolerance. Close beside it lies a path with
//! no error at all. [`clusters`] splits the marbles, [`growth`] says how many digits each flight
//! needs, [`lengthen`] finds those digits, and [`replay`] runs the result with no knowledge of it.
//! Marbles that go astray in that run are solved [`again`].

mod again;
pub(crate) mod clusters;
pub(crate) mod digits;
pub(crate) mod error;
mod growth;
mod lengthen;
pub(crate) mod prove;
pub(crate) mod replay;
