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
    /// The first of these fields that is written. A dotted path, such as `board.file`, says where
    /// it stands. A bare name is the ending's field, or else the outermost of that name.
    Fields(Vec<&'static str>),
    /// The item with this index in the list that this field holds.
    Item(&'static str, usize),
    /// These bytes of the text of the voice with this index.
    Voice(usize, String, Range<usize>),
}

impl Fault {
    /// A fault in this field, or in the ending if the field is not written.
    pub fn new(field: &'static str, problem: impl Into<Problem>) -> Self {
        Self { blame: Blame::Fields(vec![field, "ending"]), problem: problem.into() }
    }

    /// A fault in one item of the list in this field.
    pub fn item(field: &'static str, index: usize, problem: impl Into<Problem>) -> Self {
        Self { blame: Blame::Item(field, index), problem: problem.into() }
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
