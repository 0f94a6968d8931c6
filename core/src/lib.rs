//! The engine of Retrograde: event-driven physics that runs both ways.
//!
//! - An [`Ending`] says where marbles must be and when, and holds a [`Board`] that suits it.
//! - A [`Run`] simulates marbles on a board, one [`Flight`] after another, with no time step.
//! - A [`Take`] is a solved scene, and its [`Audit`] says whether it obeys the laws.
//! - A [`precise::Proof`] holds only a board and releases, and runs them in numbers of any length.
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
mod ending;
mod physics;
pub mod precise;
mod run;
mod take;

pub use audit::*;
pub use board::*;
pub use ending::*;
pub use physics::*;
pub use run::*;
pub use take::*;
