//! What is wrong with a scenario that reads well, and which part of it is to blame.

use std::ops::Range;

use retrograde_core::EndingError;

use crate::error::Problem;

/// A problem, and the part of the scenario to underline for it.
pub(crate) struct Fault {
    pub blame: Blame,
    pub problem: Problem,
}

/// A part of a scenario.
pub(crate) enum Blame {
    /// None: the fault is in the overrides.
    Overrides,
    /// The first of these fields that is written.
    Fields(Vec<&'static str>),
    /// These bytes of the text of the voice with this index.
    Voice(usize, String, Range<usize>),
}

impl Fault {
    /// A fault in this field, or in the ending if the field is not written.
    pub fn new(field: &'static str, problem: impl Into<Problem>) -> Self {
        Self { blame: Blame::Fields(vec![field, "ending"]), problem: problem.into() }
    }

    /// A fault in the overrides.
    pub fn overridden(problem: impl Into<Problem>) -> Self {
        Self { blame: Blame::Overrides, problem: problem.into() }
    }
}

impl From<EndingError> for Fault {
    fn from(error: EndingError) -> Self {
        let fields = match error {
            EndingError::MarblesTooWide { .. } => {
                vec!["marble_radius", "peg_spacing", "peg_radius"]
            }
            EndingError::TooManyPegs { .. } => vec!["peg_spacing", "rows", "key_width", "ending"],
            EndingError::OutOfRange { .. } => vec!["peg_spacing", "ending"],
            EndingError::BadPoint { .. } => vec!["points", "ending"],
            _ => vec!["ending"],
        };
        Self { blame: Blame::Fields(fields), problem: error.into() }
    }
}
