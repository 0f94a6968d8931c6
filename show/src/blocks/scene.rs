//! What a scenario says of the blocks.

use retrograde_core::blocks::{Number, Pair, Setup, SetupError};

#[cfg(feature = "ron")]
use super::written;
use crate::limits::MAX_FILM_DIGITS;

/// The digits of a scene that names neither digits nor masses.
const USUAL_DIGITS: u32 = 3;

/// A `Blocks` scenario.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "ron", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct BlocksScene {
    /// How many digits of π the blocks count out. Give this or `masses`; with neither it is 3.
    #[cfg_attr(feature = "ron", serde(deserialize_with = "written::digits"))]
    pub digits: Option<u32>,
    /// The masses.
    #[cfg_attr(feature = "ron", serde(deserialize_with = "written::masses"))]
    pub masses: Option<Pair<Number>>,
    /// The velocities at the start, positive away from the wall.
    #[cfg_attr(feature = "ron", serde(deserialize_with = "written::pair"))]
    pub velocities: Pair<Number>,
    /// The distances from the wall at the start.
    #[cfg_attr(feature = "ron", serde(deserialize_with = "written::pair"))]
    pub positions: Pair<Number>,
    /// Whether the velocities are turned round at the end, so that the blocks retrace their run.
    pub there_and_back: bool,
    /// Whether time slows through the burst of collisions.
    pub slow_motion: bool,
    /// Whether it is drawn for the back of a room: with large labels, and no panels.
    pub classroom: bool,
    /// How long the run takes to show, one way. `None` picks a length for the count.
    #[cfg_attr(feature = "ron", serde(deserialize_with = "written::seconds"))]
    pub seconds: Option<f64>,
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

impl Default for BlocksScene {
    fn default() -> Self {
        Self {
            digits: None,
            masses: None,
            velocities: Setup::usual_velocities(),
            positions: Setup::usual_positions(),
            there_and_back: false,
            slow_motion: true,
            classroom: false,
            seconds: None,
        }
    }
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
            (None, Some(masses)) => masses.clone(),
            (digits, None) => Setup::masses_for(digits.unwrap_or(USUAL_DIGITS))?,
        };
        Ok(Setup::new(masses, self.velocities.clone(), self.positions.clone())?)
    }

    /// Whether both show the same at each second, however they draw it.
    pub fn is_same_run(&self, other: &Self) -> bool {
        *other == Self { classroom: other.classroom, ..self.clone() }
    }
}
