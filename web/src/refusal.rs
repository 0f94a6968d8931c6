//! Why a request was not met.

use std::fmt::Display;

use retrograde::SceneError;
use serde::Serialize;

/// A message for the user, and the part of the scenario that it is about.
#[derive(Debug, Serialize)]
pub struct Refusal {
    message: String,
    /// In UTF-16 units, as the page counts.
    span: Option<[usize; 2]>,
}

impl Refusal {
    /// A mistake in the scenario that has this text.
    pub fn in_scenario(error: &SceneError, text: &str) -> Self {
        let units = |characters| text.chars().take(characters).map(char::len_utf16).sum();
        let span = error.span().map(|span| [span.start, span.end].map(units));
        Self { message: error.to_string(), span }
    }
}

impl<Cause: Display> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self { message: cause.to_string(), span: None }
    }
}
