//! Everything that a take's marbles hit, for the picture and the sound.

use crate::Vec2;

/// What a marble hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Struck {
    /// The peg with this index.
    Peg(usize),
    /// The wall with this index.
    Wall(usize),
    /// The marble with this index.
    Marble(usize),
    /// The key or pad with this index.
    Target(usize),
    /// A bin's floor, or the pile on it.
    Floor,
}

/// One hit. A collision of two marbles is one impact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// When, in take time.
    pub time: f64,
    /// The index of the marble.
    pub marble: usize,
    /// What it hit.
    pub struck: Struck,
    /// The point of contact.
    pub point: Vec2,
    /// The closing speed along the normal.
    pub speed: f64,
}
