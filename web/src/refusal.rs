//! Why a request was not met.

use std::fmt::Display;

use retrograde::{SceneError, Unsolved};
use serde::Serialize;

/// A message for the user, and the part of the scenario that it is about.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Refusal {
    message: String,
    /// In UTF-16 units, as the page counts.
    span: Option<[usize; 2]>,
    /// Whether there is a result, which lacks some marbles, for the user to accept.
    is_partial: bool,
}

impl Refusal {
    /// A mistake in the scenario that has this text. The page shows where it is.
    pub fn in_scenario(error: &SceneError, text: &str) -> Self {
        let units = |characters| text.chars().take(characters).map(char::len_utf16).sum();
        let span = error.span().map(|span| [span.start, span.end].map(units));
        Self { message: error.problem().to_string(), span, is_partial: false }
    }

    /// The page has a button for what the command's message ends by advising.
    pub fn unsolved(error: Unsolved) -> Self {
        let message = error.to_string();
        let cause = message.split_once(". To accept the result").map(|(cause, _)| cause);
        Self { is_partial: cause.is_some(), ..cause.unwrap_or(&message).into() }
    }
}

impl<Cause: Display> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self { message: cause.to_string(), span: None, is_partial: false }
    }
}
