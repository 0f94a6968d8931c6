//! Two blocks and a wall, whose collisions count out π.
//!
//! A [`Setup`] says how the blocks start. A [`Run`] proves their count without π and without
//! stepping, and gives the [`State`] at any time or collision.
//!
//! ```
//! use retrograde_core::blocks::{Run, Setup};
//!
//! let run = Run::new(Setup::digits(20)?);
//! assert_eq!(run.count().to_string(), "31415926535897932384");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrow;
mod disc;
mod mirrors;
mod number;
mod pair;
mod reading;
mod run;
mod setup;
mod state;

pub use number::{Number, NumberError};
pub use pair::Pair;
pub use reading::Reading;
pub use run::Run;
pub use setup::{MAX_DIGITS, Setup, SetupError};
pub use state::{Collision, Contact, State, Tally};

/// A number of collisions: a whole number of any size.
pub type Count = dashu_int::UBig;
