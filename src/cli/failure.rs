//! Why a command did not finish, and the exit status that says so.

use std::fmt::Display;
use std::process::ExitCode;

use retrograde_scenarios::SceneError;

/// The status of a program that Ctrl-C stopped, by the shells' convention.
pub const INTERRUPTED: u8 = 130;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A check failed, or the scene cannot be solved.
    #[error("{0}")]
    Unmet(String),
    /// Bad input or usage.
    #[error("{0}")]
    BadInput(String),
    /// A window was asked for where there can be none.
    #[error("{0}")]
    NoDisplay(String),
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    pub fn unmet(message: impl Display) -> Self {
        Self::Unmet(message.to_string())
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub fn status(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Unmet(_) => 1,
            Self::BadInput(_) | Self::NoDisplay(_) => 2,
            Self::Interrupted => INTERRUPTED,
        })
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        Self::bad_input(error)
    }
}
