//! The engine of Retrograde: event-driven physics that runs both ways.
//!
//! - An [`Ending`] says where marbles must be and when, and holds a [`Board`] that suits it.
//! - A [`Run`] simulates marbles on a board, one [`Flight`] after another, with no time step.
//! - A [`Take`] is a solved scene, and its [`Audit`] says whether it obeys the laws.
//! - [`blocks`] runs the colliding blocks that count out π.
//!
//! Backwards is the same code, with the velocity negated and the restitution inverted:
//!
//! ```
//! use retrograde_core::{Vec2, rebound};
//!
//! let (before, normal) = (Vec2::new(3.0, -4.0), Vec2::y());
//! let after = rebound(before, normal, 0.5);
//! assert_eq!(after, Vec2::new(3.0, 2.0));
//! assert_eq!(rebound(-after, normal, 1.0 / 0.5), -before);
//! ```

mod audit;
pub mod blocks;
mod board;
mod bounce;
mod contact;
mod crowding;
mod ending;
mod fixtures;
mod flight;
mod goal;
mod impact;
mod joint;
mod lattice;
mod layout;
mod parts;
mod progress;
mod run;
mod take;
mod validate;

pub use audit::{Audit, Fault, SWARM_RETURN};
pub use board::{Board, Hit};
pub use bounce::{collide, rebound};
pub use contact::marble_contact;
pub use crowding::goal_densities;
pub use ending::{Ending, EndingError, KEYBOARD_DEPTH, LONGEST_ENDING, MOST_GOALS, MOST_POINTS};
pub use flight::{Flight, Source, Vec2};
pub use goal::{COLLISIONS, Finish, Goal, Method, SolveSettings, TOLERANCES, Target};
pub use impact::{Impact, Struck};
pub use layout::MOST_PEGS;
pub use parts::{BoardSpec, Peg, Physics, Restitution, Wall};
pub use progress::Progress;
pub use run::{Exit, Path, Run};
pub use take::{Marble, Rest, TAKE_FORMAT, Take};
pub use validate::TakeError;
