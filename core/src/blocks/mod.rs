//! Two blocks and a wall, whose collisions count out π.
//!
//! A [`Setup`] says how the blocks start. A [`Run`] proves their count without π and without
//! stepping, and gives the [`State`] at any time or collision. [`Run::verify`] shows that it
//! retraces itself when its velocities are negated, and [`Run::approximate`] that floats do not.
//!
//! ```
//! use retrograde_core::Progress;
//! use retrograde_core::blocks::{Run, Setup};
//!
//! let run = Run::new(Setup::digits(20)?);
//! assert_eq!(run.count().to_string(), "31415926535897932384");
//! assert!(Run::new(Setup::digits(5)?).verify(&Progress::default()).is_some_and(|run| run.holds()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrow;
mod disc;
mod floats;
mod gauge;
mod mirrors;
mod number;
mod pair;
mod reading;
mod reversal;
mod run;
mod setup;
mod state;

pub use floats::{Approximation, Landing, Trial, TrialError};
pub use number::{Number, NumberError};
pub use pair::Pair;
pub use reading::Reading;
pub use reversal::{Arithmetic, MAX_STEPPED, Reversal};
pub use run::Run;
pub use setup::{MAX_DIGITS, Setup, SetupError};
pub use state::{Collision, Contact, State, Tally};

/// A number of collisions: a whole number of any size.
pub type Count = dashu_int::UBig;
