//! What a scenario says of the blocks.

use retrograde_core::blocks::{Setup, SetupError};

use super::Exact;
use crate::limits::MAX_FILM_DIGITS;

/// The digits of a scene that names neither digits nor masses.
const USUAL_DIGITS: u32 = 3;

crate::settings! {
    /// A `Blocks` scenario.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct BlocksScene {
        /// Sets the masses so that the collisions count out this many digits of π.
        digits: Option<u32> = None, in 1..=MAX_FILM_DIGITS => unset("3");
        /// The masses, in place of `digits`. Any positive numbers are read exactly: 0.5, 1e20 or 1/3.
        /// When one is 100ⁿ times the other, the count is the digits of π.
        masses: Option<Exact> = None
            => unset("from `digits`").control("Masses").replaces(&["ending.digits"]);
        /// The velocities at the start. Positive is away from the wall.
        velocities: Exact = Exact(Setup::usual_velocities())
            => unit("lengths a second").control("Starting velocities");
        /// The distances from the wall at the start, which are positive and in order.
        positions: Exact = Exact(Setup::usual_positions()) => unit("lengths");
        /// Whether the run retraces itself. At the end the blocks are turned round, and undo every
        /// collision. The audit verifies that they return exactly.
        there_and_back: bool = false => control("There and back");
        /// Whether time slows through the burst of collisions.
        slow_motion: bool = true;
        /// Whether it is drawn for the back of a room, with large labels and no panels.
        classroom: bool = false;
        /// How long the run takes to show, one way.
        seconds: Option<f64> = None, in 1.0..=3600.0
            => unit("seconds").unset("fits the count").flag();
    }
}

/// Why a [`BlocksScene`] cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FilmError {
    /// The blocks cannot start as asked.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The masses are given in two ways.
    #[error("`digits` sets the masses, so give `digits` or `masses`, not both")]
    DigitsAndMasses,
    /// The run spans more scales than a picture can.
    #[error(
        "these blocks are too extreme to show: a scene counts at most {MAX_FILM_DIGITS} digits, \
         but `retrograde blocks` counts far more"
    )]
    TooExtreme,
}

impl BlocksScene {
    /// The scene that counts out `digits` digits of π.
    pub fn counting(digits: u32) -> Self {
        Self { digits: Some(digits), ..Self::default() }
    }

    /// How the blocks start.
    pub fn setup(&self) -> Result<Setup, FilmError> {
        let masses = match (self.digits, &self.masses) {
            (Some(_), Some(_)) => return Err(FilmError::DigitsAndMasses),
            (None, Some(masses)) => masses.0.clone(),
            (digits, None) => Setup::masses_for(digits.unwrap_or(USUAL_DIGITS))?,
        };
        Ok(Setup::new(masses, self.velocities.0.clone(), self.positions.0.clone())?)
    }

    /// Whether both show the same at each second, however they draw it.
    pub fn is_same_run(&self, other: &Self) -> bool {
        *other == Self { classroom: other.classroom, ..self.clone() }
    }
}
