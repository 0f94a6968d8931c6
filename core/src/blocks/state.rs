//! What can be read off the blocks at one moment.

use dashu_int::ops::BitTest;

use super::{Count, Pair, Reading};

/// What the small block touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// The wall.
    Wall,
    /// The large block.
    Block,
}

impl Contact {
    /// The other one.
    pub fn other(self) -> Self {
        match self {
            Self::Wall => Self::Block,
            Self::Block => Self::Wall,
        }
    }

    /// The contact of this number, counted from 1, when they alternate and `self` is the first.
    pub(super) fn nth(self, number: &Count) -> Self {
        if number.bit(0) { self } else { self.other() }
    }

    /// `wall` or `block`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Block => "block",
        }
    }
}

/// Collisions, by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CollisionCounts {
    /// Of the small block with the wall.
    pub wall: Count,
    /// Of the blocks with each other.
    pub block: Count,
}

impl CollisionCounts {
    pub(super) fn alternating(first: Contact, total: &Count) -> Self {
        let wall = (total + u8::from(first == Contact::Wall)) >> 1;
        Self { block: total - &wall, wall }
    }

    /// Both kinds together.
    pub fn total(&self) -> Count {
        &self.wall + &self.block
    }
}

/// The blocks at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// The collisions so far.
    pub tally: CollisionCounts,
    /// The model time.
    pub time: Reading,
    /// The distances from the wall.
    pub positions: Pair<Reading>,
    /// The velocities, which are positive away from the wall.
    pub velocities: Pair<Reading>,
    /// The blocks' total momentum, which only the wall changes.
    pub momentum: Reading,
}

/// One collision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// What the small block touched.
    pub contact: Contact,
    /// The state just after it. Its tally includes it.
    pub state: State,
}
