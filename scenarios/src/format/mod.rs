//! The RON scenario format.

mod board;
mod endings;
mod fault;
mod finale;
mod keys;
mod numbers;
mod parts;
mod physics;
mod solver;
mod source;
mod syntax;
mod thousands;

use retrograde_show::look::Look;
use retrograde_show::output::{Clip, ExportSettings, SoundSettings};
use ron::extensions::Extensions;
use serde::Deserialize;

use crate::error::SceneError;
use crate::limits;

pub(crate) use board::BoardSettings;
pub(crate) use endings::*;
pub(crate) use fault::{Blame, Fault};
pub(crate) use finale::FinaleSettings;
pub(crate) use keys::{KeyRange, OCTAVE};
pub(crate) use numbers::{SECONDS, Seconds};
pub(crate) use parts::{Part, Region, Spot};
pub(crate) use physics::PhysicsSettings;
pub(crate) use solver::SolverSettings;
pub(crate) use source::Source;

/// The version of the scenario format that this library reads.
const FORMAT: u32 = 1;

/// A scenario file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scenario {
    #[serde(default, rename = "format", deserialize_with = "known_format")]
    _format: (),
    pub ending: EndingSpec,
    pub finale: Option<FinaleSettings>,
    pub clip: Option<Clip>,
    #[serde(default)]
    pub board: BoardSettings,
    #[serde(default)]
    pub physics: PhysicsSettings,
    #[serde(default)]
    pub solver: SolverSettings,
    #[serde(default)]
    pub look: Look,
    #[serde(default)]
    pub sound: SoundSettings,
    #[serde(default)]
    pub export: ExportSettings,
}

impl Scenario {
    /// The scenario that a bare MIDI file, picture or text stands for.
    pub fn with_defaults(ending: EndingSpec) -> Self {
        let (board, physics, solver, look, sound, export) = Default::default();
        Self {
            _format: (),
            ending,
            finale: None,
            clip: None,
            board,
            physics,
            solver,
            look,
            sound,
            export,
        }
    }

    pub fn parse(source: &Source) -> Result<Self, SceneError> {
        if let Some(number) = source.outline().grouped_numbers().find(|it| it.is_certain()) {
            return Err(source.error(number.span.clone(), number.advice().into()));
        }
        ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
            .with_recursion_limit(limits::NESTING)
            .from_str(source.text)
            .map_err(|error| {
                let (span, message) = syntax::explain(&error, source);
                source.error(span, message.into())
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
