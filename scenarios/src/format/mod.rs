//! The RON scenario format.

mod applies;
mod board;
mod endings;
mod fault;
mod finale;
mod keys;
mod machine;
mod named_files;
mod numbers;
mod parts;
mod physics;
mod shorthands;
mod solver;
mod source;
mod syntax;
mod thousands;

use std::path::Path;
use std::sync::LazyLock;

use retrograde_show::look::Look;
use retrograde_show::output::{Clip, ExportSettings, SoundSettings};
use retrograde_show::settings::Need::{
    self, ClosedBox, Keyboard, Marbles, Pegboard, Pegs, Song, Unsolved,
};
use retrograde_show::settings::{Kind, Setting, Value, ron_options};
use serde::{Deserialize, Deserializer, de};

use crate::error::SceneError;
use crate::limits;
use crate::overrides::Overrides;
use named_files::NamedFiles;
use shorthands::Shorthand;

pub(crate) use board::BoardSettings;
pub(crate) use endings::*;
pub(crate) use fault::{Blame, Fault};
pub(crate) use finale::FinaleSettings;
pub(crate) use keys::{KeyRange, OCTAVE};
pub(crate) use machine::Machine;
pub(crate) use parts::{Fills, Part, Region, Spot};
pub(crate) use physics::PhysicsSettings;
pub(crate) use solver::SolverSettings;
pub(crate) use source::Source;

/// The version of the scenario format that this library reads.
const FORMAT: u32 = 1;

retrograde_show::settings! {
    /// A scenario file. A setting's place here decides that of its flag and its control.
    #[derive(Debug)]
    pub(crate) struct Scenario {
        /// The version of the format.
        format: Format = Format;
        /// What plays a song. A `Board` drops a new marble for each note. In a `Box`, a dozen marbles
        /// bounce for as long as it lasts. In a `Solo`, one marble plays the tune down a trail of bars.
        /// `marbles` gives either another number.
        machine: Machine = Machine::Board => flag().control("Machine").needs(Unsolved).needs(Keyboard);
        /// How the scene must end.
        ending: EndingSpec => control("Song").replaces(&["clip", "sound.track_levels"]);
        /// The marbles of a box, or up to 3 voices of a solo. They keep to the tune, and the rest is
        /// backing.
        marbles: Option<u32> = None, in 1..=retrograde_reverse::MOST_PLAYERS as u32
            => unset("the fewest that a box needs, up to 16, or 1 in a solo").flag().control("Marbles")
            .needs(Unsolved).needs(Keyboard).needs(Need::Machine);
        /// Reverses every velocity in a box after the last note, so that the song plays backwards to
        /// the start.
        turn_round: bool = false
            => flag().control("Turn round at the end").needs(Unsolved).needs(ClosedBox);
        /// Only this part of the song, in the song's own time, with a clean start and end.
        clip: Option<Clip> = None => unset("the whole song").flag().control("Clip").needs(Song);
        /// The frame, and how a video is encoded.
        export: ExportSettings = ExportSettings::default();
        /// What the marbles fall through.
        board: BoardSettings = BoardSettings::default() => control("Board").needs(Marbles).needs(Unsolved).needs(Pegs);
        /// The picture or words that a song's marbles pile up into.
        finale: Option<FinaleSettings> = None => needs(Unsolved).needs(Keyboard).needs(Pegboard);
        /// Gravity, and the marbles' size and bounce.
        physics: PhysicsSettings = PhysicsSettings::default() => needs(Marbles).needs(Unsolved).needs(Pegs);
        /// How the marbles' paths are found.
        solver: SolverSettings = SolverSettings::default();
        /// How it looks.
        look: Look = Look::default();
        /// How it sounds.
        sound: SoundSettings = SoundSettings::default();
    }
}

/// The description of every field that a scenario can have, each section before what it holds.
pub fn settings() -> &'static [Setting] {
    static ALL: LazyLock<Vec<Setting>> = LazyLock::new(Scenario::settings);
    &ALL
}

impl Scenario {
    /// Makes its paths relative to the working folder, where they were to `folder`, writes the
    /// overrides into it, and checks what no one field can.
    pub fn settle(&mut self, folder: &Path, overrides: &Overrides) -> Result<NamedFiles, Fault> {
        let written = self.resolve_paths(folder);
        overrides.apply(self).map_err(Fault::overridden)?;
        let named = self.vet_files(written, folder, &overrides.files)?;
        if let Some(Clip { from, to, .. }) = self.clip {
            Clip::new(from, to).map_err(|error| Fault::new("clip", error))?;
        }
        if self.sound.channel_levels.keys().any(|channel| !(1..=16).contains(channel)) {
            return Err(Fault::new("sound.channel_levels", "channels are numbered from 1 to 16"));
        }
        if self.finale.is_some()
            && !matches!(self.ending, EndingSpec::Tune(_) | EndingSpec::Midi(_))
        {
            return Err(Fault::new("finale", "only a song has a finale: use a `Tune` or a `Midi`"));
        }
        if self.turn_round && self.machine() == Machine::Box && self.sound.soundtrack.is_some() {
            let advice = "a recording cannot turn round with the marbles: leave one of them out";
            return Err(Fault::new("turn_round", advice));
        }
        let SolverSettings { nudge, digits, rewind, .. } = &mut self.solver;
        digits.0.retain(|&count| count > 0);
        if [*nudge != 0.0, !digits.0.is_empty(), *rewind].into_iter().filter(|&it| it).count() > 1 {
            let advice = "a scene has one control: use `nudge`, `digits` or `rewind`";
            return Err(Fault::new("solver", advice));
        }
        Ok(named)
    }

    pub fn parse(source: &Source) -> Result<Self, SceneError> {
        let outline = source.outline();
        if let Some(number) = outline.grouped_numbers().find(|it| it.is_certain()) {
            return Err(source.error(number.span.clone(), number.advice().into()));
        }
        let shorthands = source.shorthands(&outline)?;
        let parser = ron_options().with_recursion_limit(limits::NESTING);
        let mut scenario: Self =
            parser.from_str(&source.without(&shorthands)).map_err(|error| {
                let (span, message) = syntax::explain(&error, source);
                source.error(span, message.into())
            })?;
        for Shorthand { span, field, ron, .. } in shorthands {
            scenario.set(field, &ron).map_err(|error| source.error(span, error.into()))?;
        }
        Ok(scenario)
    }
}

/// The `format` field, which is only there to refuse a later version's scenario.
#[derive(Debug)]
pub(crate) struct Format;

impl Value for Format {
    fn kind() -> Kind {
        Kind::Whole
    }

    fn typed(&self) -> String {
        FORMAT.to_string()
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        match u32::deserialize(reader)? {
            FORMAT => Ok(Self),
            other => Err(de::Error::custom(format!(
                "this scenario is in format {other}, and this version of Retrograde reads format {FORMAT}"
            ))),
        }
    }
}
