//! Opens a scene, from whichever kind of input.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::archive::Archive;
use crate::build::{self, Home};
use crate::error::{Problem, SceneError, quotable};
use crate::format::{EndingSpec, Midi, Pattern, Picture, Scenario, Source};
use crate::gallery::Bundled;
use crate::import::file::{self, Kind, Peeked};
use crate::import::midi::{self, MidiFile};
use crate::import::song::{self, SongFile};
use crate::overrides::Overrides;
use crate::scene::Scene;

/// Where a scene comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneSource {
    /// A scenario, a song, a picture or a saved take.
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
            Self::Text(words) => write!(out, "{:?}", quotable(words)),
        }
    }
}

impl Scene {
    /// Reads a scene. Each of the `overrides` that is set wins over what the source says.
    pub fn open(source: &SceneSource, overrides: &Overrides) -> Result<Self, SceneError> {
        let origin = source.to_string();
        match source {
            SceneSource::Path(path) => {
                let named = |error| SceneError::new(&origin, error);
                let file = Peeked::open(&overrides.files, path, None).map_err(named)?;
                match file.kind {
                    Kind::Recording => Self::from_recording(path, overrides),
                    _ => Self::from_bytes(path, &file.read().map_err(named)?, overrides),
                }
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
                let pattern = Pattern { text: Some(words.clone()), ..Pattern::default() };
                Self::from_ending(&origin, EndingSpec::Formation(pattern), Home::Itself, overrides)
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
        let bare = |ending| Self::from_ending(origin, ending, Home::Bytes(bytes), overrides);
        let mut scene = match kind {
            Kind::Midi | Kind::Score => {
                bare(EndingSpec::Midi(Midi { file: path.to_owned(), ..Midi::default() }))?
            }
            Kind::Recording => {
                let mut overrides = overrides.clone();
                overrides.files = overrides.files.with(path, bytes);
                return Self::from_recording(path, &overrides);
            }
            Kind::Picture => bare(EndingSpec::Picture(Picture::default()))?,
            Kind::Take => build::from_take(bytes, folder, overrides).map_err(named)?,
            Kind::Archive => Self::from_archive(path, Archive::unpack(path, bytes)?, overrides)?,
            Kind::Scenario => {
                let (text, malformed) = file::scenario_text(bytes);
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

    /// A recording is read as it is heard, and again as it is played, so its bytes are not held.
    fn from_recording(path: &Path, overrides: &Overrides) -> Result<Self, SceneError> {
        let song = EndingSpec::Midi(Midi { file: path.to_owned(), ..Midi::default() });
        let mut scene =
            Self::from_ending(&path.display().to_string(), song, Home::Itself, overrides)?;
        scene.files.insert(0, path.to_owned());
        Ok(scene)
    }

    /// The archive at `path` stands for a folder of that name, whose files are in memory.
    fn from_archive(
        path: &Path,
        archive: Archive,
        overrides: &Overrides,
    ) -> Result<Self, SceneError> {
        let mut overrides = overrides.clone();
        for (name, bytes) in archive.files {
            overrides.files = overrides.files.with(path.join(name), bytes);
        }
        let mut scene = Self::from_bytes(&path.join(archive.name), &archive.scenario, &overrides)?;
        scene.files.retain(|file| !file.starts_with(path));
        Ok(scene)
    }

    fn from_scenario(
        source: &Source,
        home: Home,
        overrides: &Overrides,
    ) -> Result<Self, SceneError> {
        let scenario = Scenario::parse(source)?;
        let mut scene = build::from_scenario(scenario, home, overrides)
            .map_err(|fault| source.locate(fault))?;
        scene.warnings.extend(source.doubtful_number());
        Ok(scene)
    }

    fn from_ending(
        origin: &str,
        ending: EndingSpec,
        home: Home,
        overrides: &Overrides,
    ) -> Result<Self, SceneError> {
        build::from_scenario(Scenario { ending, ..Scenario::default() }, home, overrides)
            .map_err(|fault| SceneError::new(origin, fault.problem))
    }
}

impl MidiFile {
    /// Reads the song at `path`: a MIDI file, a score as it is played, or what is heard in a recording.
    pub fn open(path: &Path) -> Result<Self, SceneError> {
        Self::open_with(path, &Overrides::default())
    }

    /// The same, with the files, the progress and the `hear` of these overrides.
    pub fn open_with(path: &Path, overrides: &Overrides) -> Result<Self, SceneError> {
        let read = || {
            let hear = overrides.get("ending.hear").map(ron::from_str).transpose()?;
            song::read(&overrides.files, path, hear.unwrap_or_default(), &overrides.progress)
        };
        let SongFile { piece, kind, warnings } =
            read().map_err(|it| SceneError::new(path.display(), it))?;
        let converted = (kind != Kind::Midi).then(|| midi::write(&piece));
        Ok(Self { converted, ..Self::of(&piece, warnings) })
    }
}

impl Kind {
    /// The kind of a file of `size` bytes whose first 64 or more are `start`. It refuses what
    /// opening the file would refuse for its kind or its size, so that the rest need not be read.
    pub fn identify(path: &Path, start: &[u8], size: u64) -> Result<Self, SceneError> {
        let admitted = Self::of(path, start).and_then(|kind| kind.admit(size).map(|()| kind));
        admitted.map_err(|error| SceneError::new(path.display(), error))
    }
}
