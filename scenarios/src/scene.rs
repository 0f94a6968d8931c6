//! A scene: what to solve and how to present it, from whichever kind of input.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use retrograde_core::{Ending, SolveSettings, Take};

use crate::error::Problem;
use crate::gallery::Bundled;
use crate::input::{self, Kind};
use crate::pitch::Pitch;
use crate::scenario::{self, EndingSpec, Home, Midi, Pattern, Picture, Scenario, Source};
use crate::{Overrides, Presentation, SceneError, Show, Subject, look, take_file};

/// As many missed notes as a warning names.
const MISSED_NAMED: usize = 12;

/// Where a scene comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneSource {
    /// A scenario, a MIDI file, a picture or a saved take.
    Path(PathBuf),
    /// The bundled scenario of this name.
    Bundled(String),
    /// Words for a formation to spell.
    Text(String),
}

impl SceneSource {
    /// What a word on a command line means: a file if there is one, or else a bundled scenario.
    pub fn named(name: &OsStr) -> Self {
        let path = Path::new(name);
        let is_bare = path.file_stem() == Some(name);
        let is_free = |name| !path.exists() || (path.is_dir() && Bundled::named(name).is_ok());
        match name.to_str() {
            Some(name) if is_bare && is_free(name) => Self::Bundled(name.to_owned()),
            _ => Self::Path(path.to_owned()),
        }
    }
}

impl fmt::Display for SceneSource {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(out),
            Self::Bundled(name) => name.fmt(out),
            Self::Text(words) => write!(out, "{:?}", crate::error::quotable(words)),
        }
    }
}

/// What remains to be done before a scene can be shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// These final conditions need a take.
    Solve {
        /// Where the marbles must be, and when.
        ending: Ending,
        /// How to get them there.
        settings: SolveSettings,
    },
    /// Nothing: it is a saved take, or the blocks.
    Ready(Subject),
}

/// A scene that has been read and checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// What the solver must do. Two scenes with equal jobs get the same take.
    pub job: Job,
    /// Everything that the solver never sees.
    pub presentation: Presentation,
    /// What was damaged, left out or changed on the way in, a line each.
    pub warnings: Vec<String>,
    /// The files that it was made from, the scenario first.
    pub files: Vec<PathBuf>,
    /// The colour of each goal's marble, if the scene is a picture.
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Scene {
    /// Reads a scene. Each of the `overrides` that is set wins over what the source says.
    pub fn open(source: &SceneSource, overrides: &Overrides) -> Result<Self, SceneError> {
        let origin = source.to_string();
        match source {
            SceneSource::Path(path) => {
                let bytes =
                    input::read(path).map_err(|error| SceneError::new(origin, error.into()))?;
                Self::from_bytes(path, &bytes, overrides)
            }
            SceneSource::Bundled(name) => {
                let bundled = Bundled::named(name)?;
                let home = Home::Bytes(bundled.file.map_or(&[], |(_, bytes)| bytes));
                Self::from_scenario(
                    &Source { origin: &origin, text: bundled.source },
                    home,
                    overrides,
                )
            }
            SceneSource::Text(words) => {
                let pattern = Pattern { text: Some(words.clone()), points: None };
                Self::from_ending(&origin, EndingSpec::Formation(pattern), &[], overrides)
            }
        }
    }

    /// Reads a scenario from its text. The paths in it are relative to `folder`.
    pub fn from_ron(text: &str, folder: &Path, overrides: &Overrides) -> Result<Self, SceneError> {
        Self::from_scenario(&Source { origin: "scenario", text }, Home::Folder(folder), overrides)
    }

    /// Reads a scene of any kind from memory, as if from a file at `path` that held `bytes`.
    pub fn from_bytes(
        path: &Path,
        bytes: &[u8],
        overrides: &Overrides,
    ) -> Result<Self, SceneError> {
        let origin = &path.display().to_string();
        let named = |problem: Problem| SceneError::new(origin, problem);
        let kind = Kind::of(path, bytes).map_err(|error| named(error.into()))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let bare = |ending| Self::from_ending(origin, ending, bytes, overrides);
        let mut scene = match kind {
            Kind::Midi => bare(EndingSpec::Midi(Midi::default()))?,
            Kind::Picture => bare(EndingSpec::Picture(Picture::default()))?,
            Kind::Take => Self::from_take(bytes, folder, overrides).map_err(named)?,
            Kind::Scenario => {
                let (text, malformed) = input::text(bytes);
                // Text that is pasted from a page has no-break spaces, which RON does not skip.
                let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
                let source = Source { origin, text: &text };
                let mut scene = Self::from_scenario(&source, Home::Folder(folder), overrides)?;
                let warning = "some letters could not be read; save the scenario as UTF-8";
                scene.warnings.extend(malformed.then(|| warning.to_owned()));
                scene
            }
        };
        scene.files.insert(0, path.to_owned());
        Ok(scene)
    }

    fn from_scenario(
        source: &Source,
        home: Home,
        overrides: &Overrides,
    ) -> Result<Self, SceneError> {
        let scenario = Scenario::parse(source)?;
        scenario::build(scenario, home, overrides).map_err(|fault| source.locate(fault))
    }

    fn from_ending(
        origin: &str,
        ending: EndingSpec,
        file: &[u8],
        overrides: &Overrides,
    ) -> Result<Self, SceneError> {
        scenario::build(Scenario::with_defaults(ending), Home::Bytes(file), overrides)
            .map_err(|fault| SceneError::new(origin, *fault.problem))
    }

    fn from_take(bytes: &[u8], folder: &Path, overrides: &Overrides) -> Result<Self, Problem> {
        overrides.check()?;
        let (mut take, mut presentation) = take_file::read(&input::text(bytes).0)?;
        let files = presentation.settle(folder, overrides);
        // A take brings colours of its own, which stay unless others are asked for.
        if overrides.theme.is_some() || overrides.colour_by.is_some() {
            look::paint(&mut take, &presentation);
        }
        let (job, warnings) = (Job::Ready(Subject::Marbles(take)), overrides.unused_by_take());
        Ok(Self { job, presentation, warnings, files, pixels: Vec::new() })
    }

    /// Colours the marbles of a take of this scene, and joins it to the presentation.
    pub fn show(&self, mut take: Take) -> Show {
        look::paint(&mut take, &self.presentation);
        for (index, marble) in take.marbles.iter_mut().enumerate() {
            // Marbles that were dropped at random have no goal, and share out the same colours.
            if let Some(&pixel) = self.pixels.get(marble.goal.unwrap_or(index)) {
                marble.colour = pixel;
            }
        }
        Show { subject: Subject::Marbles(take), presentation: self.presentation.clone() }
    }

    /// A line that names the notes, or counts the marbles, that a take had no room for.
    pub fn describe_missed(&self, take: &Take) -> Option<String> {
        let missed = Some(take.missed.len()).filter(|&missed| missed > 0)?;
        let wanted = missed + take.marbles.len();
        let notes = take.missed.iter().filter_map(|&goal| self.presentation.score.notes.get(goal));
        let names: Vec<_> = notes
            .take(MISSED_NAMED)
            .map(|note| format!("{} at {:.3} s", Pitch(note.pitch), note.time))
            .collect();
        let list = names.join(", ");
        Some(match (names.len(), missed - names.len()) {
            (0, _) => format!("{missed} of {wanted} marbles found no way to their places"),
            (_, 0) => format!("{missed} of {wanted} notes got no marble: {list}"),
            (_, more) => format!(
                "{missed} of {wanted} notes got no marble: {list}, and {more} more \
                 that the take lists under `missed`"
            ),
        })
    }
}
