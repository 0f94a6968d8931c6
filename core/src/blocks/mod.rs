//! Two blocks and a wall, whose collisions count out π.
//!
//! A [`Setup`] says how the blocks start. A [`BlockRun`] proves their count without π and without
//! stepping, and gives the [`State`] at any time or collision. [`BlockRun::verify`] shows that it
//! retraces itself when its velocities are negated, and [`BlockRun::approximate`] that floats do not.
//!
//! ```
//! use retrograde_core::Progress;
//! use retrograde_core::blocks::{BlockRun, Setup};
//!
//! let run = BlockRun::new(Setup::digits(20)?);
//! assert_eq!(run.count().to_string(), "31415926535897932384");
//! assert!(BlockRun::new(Setup::digits(5)?).verify(&Progress::default()).is_some_and(|run| run.holds()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ball;
mod floats;
mod limits;
mod mirrors;
mod notation;
mod number;
mod pair;
mod reading;
mod reversal;
mod run;
mod setup;
mod state;
mod step_progress;
mod unfolded;

pub use floats::{Approximation, Landing, Trial, TrialError};
pub use limits::{MAX_DIGITS, MAX_STEPPED};
pub use number::{Number, NumberError};
pub use pair::Pair;
pub use reading::Reading;
pub use reversal::{Arithmetic, Reversal, WayBack};
pub use run::BlockRun;
pub use setup::{Setup, SetupError};
pub use state::{Collision, CollisionCounts, Contact, State};

/// A number of collisions: a whole number of any size.
pub type Count = dashu_int::UBig;
