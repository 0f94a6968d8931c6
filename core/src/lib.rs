//! The engine of Retrograde.

pub mod blocks;
mod board;
mod ending;
mod flight;
mod impact;
mod take;

pub use board::{BoardSpec, Peg, Physics, Restitution, Wall};
pub use ending::{Finish, Goal, Method, SolveSettings, Target};
pub use flight::{Flight, Source, Vec2};
pub use impact::{Impact, Struck};
pub use take::{Marble, Rest, TAKE_FORMAT, Take};
