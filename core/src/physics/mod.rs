//! The laws of motion: free fall, when things touch, and how they bounce.

mod bounce;
pub(crate) mod contact;
mod flight;
mod laws;

pub use bounce::{collide, rebound};
pub use contact::{disc_contact, marble_contact, wall_contact};
pub use flight::{Flight, Source, Vec2};
pub use laws::{Physics, Restitution};
