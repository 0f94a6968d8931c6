//! The RON scenario format.

mod build;
mod endings;
mod numbers;
mod settings;
mod source;
mod syntax;

use ron::extensions::Extensions;
use serde::Deserialize;

use crate::error::Problem;
use crate::look::Look;
use crate::output::{ExportSettings, SoundSettings};
use crate::{SceneError, limits};
use settings::{BoardSettings, PhysicsSettings, SolverSettings};

pub(crate) use build::{Home, build};
pub(crate) use endings::{EndingSpec, Midi, Pattern, Picture};
pub(crate) use source::Source;

/// The version of the scenario format that this library reads.
const FORMAT: u32 = 1;

/// What is wrong with a scenario as a whole, or with how its fields fit together.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ScenarioError {
    #[error("{0}")]
    Syntax(String),
    #[error("`to` must come after `from`")]
    EmptyPart,
    #[error("give either `text` or `points`")]
    TextOrPoints,
    #[error("a tune may have at most {} voices", limits::VOICES)]
    TooManyVoices,
    #[error("place {0} of the list has its `right` no further right than its `left`")]
    BackwardPlace(usize),
    #[error("give a `note` to every place, or to none")]
    SomeNotes,
}

/// A problem, and the part of the scenario to underline for it.
pub(crate) struct Fault {
    pub blame: Blame,
    pub problem: Box<Problem>,
}

/// A part of a scenario.
pub(crate) enum Blame {
    /// None: the fault is in the overrides.
    Flags,
    /// The first of these fields that is written.
    Fields(Vec<&'static str>),
    /// These bytes of the text of the voice with this index.
    Voice(usize, String, std::ops::Range<usize>),
}

impl Fault {
    pub fn new(field: &'static str, problem: impl Into<Problem>) -> Self {
        Self { blame: Blame::Fields(vec![field, "ending"]), problem: Box::new(problem.into()) }
    }
}

/// A scenario file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scenario {
    #[serde(default, rename = "format", deserialize_with = "known_format")]
    _format: (),
    ending: EndingSpec,
    #[serde(default)]
    board: BoardSettings,
    #[serde(default)]
    physics: PhysicsSettings,
    #[serde(default)]
    solver: SolverSettings,
    #[serde(default)]
    look: Look,
    #[serde(default)]
    sound: SoundSettings,
    #[serde(default)]
    export: ExportSettings,
}

impl Scenario {
    /// The scenario that a bare MIDI file, picture or text stands for.
    pub fn with_defaults(ending: EndingSpec) -> Self {
        let (board, physics, solver, look, sound, export) = Default::default();
        Self { _format: (), ending, board, physics, solver, look, sound, export }
    }

    pub fn parse(source: &Source) -> Result<Self, SceneError> {
        ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
            .with_recursion_limit(limits::NESTING)
            .from_str(source.text)
            .map_err(|error| {
                let (span, message) = syntax::explain(&error, source);
                source.error(span, ScenarioError::Syntax(message).into())
            })
    }
}

fn known_format<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<(), D::Error> {
    match u32::deserialize(reader)? {
        FORMAT => Ok(()),
        other => Err(serde::de::Error::custom(format!(
            "this scenario is in format {other}, and this version of Retrograde reads format {FORMAT}"
        ))),
    }
}
