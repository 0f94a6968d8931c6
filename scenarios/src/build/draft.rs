//! A scene in the making, and the files that it reads.

use std::path::{Path, PathBuf};

use retrograde_core::BoardSpec;
use retrograde_show::Presentation;

use super::drawn::Drawn;
use super::machines::MachineSettings;
use crate::error::{Problem, SceneError};
use crate::format::{BoardSettings, Fault, FinaleSettings, PhysicsSettings};
use crate::import::file::{self, Kind};
use crate::import::picture::Mosaic;
use crate::overrides::Overrides;

/// Where the files that a scenario names come from.
#[derive(Clone, Copy)]
pub(crate) enum Home<'a> {
    /// The folder of the scenario.
    Folder(&'a Path),
    /// The one file is at hand: it is bundled, or it is the scene itself.
    Bytes(&'a [u8]),
    /// The one file is the scene itself, and is read by the path that it was opened by.
    Itself,
}

/// A scene in the making. Each kind of ending adds its own method, in its own file.
pub(super) struct Draft<'a> {
    pub home: Home<'a>,
    pub overrides: &'a Overrides,
    pub machine: MachineSettings,
    /// The `board` section.
    pub board: BoardSettings,
    /// The `physics` section.
    pub physics: PhysicsSettings,
    /// The `finale` section.
    pub finale: Option<FinaleSettings>,
    /// The board that was drawn, if one was.
    pub drawn: Option<Drawn>,
    /// The board so far.
    pub spec: BoardSpec,
    pub presentation: Presentation,
    pub warnings: Vec<String>,
    /// The files that have been read.
    pub files: Vec<PathBuf>,
    /// The picture that the piles make, if they make one.
    pub mosaic: Option<Mosaic>,
    /// The colour of each goal's marble, if they are a logo's in mid-air.
    pub colours: Vec<[u8; 3]>,
}

impl Draft<'_> {
    /// Reads the file that this field of the scenario names.
    pub fn read<T>(
        &mut self,
        field: &'static str,
        path: &Path,
        kind: Kind,
        parse: impl FnOnce(&[u8]) -> Result<T, Problem>,
    ) -> Result<T, Fault> {
        let outcome = match self.home {
            Home::Bytes(bytes) if !self.overrides.gives(field) => parse(bytes),
            _ => {
                self.files.push(path.to_owned());
                let bytes = file::read_as(&self.overrides.files, path, kind).map_err(Problem::from);
                let parsed = bytes.and_then(|bytes| parse(&bytes));
                parsed.map_err(|problem| SceneError::new(path.display(), problem).into())
            }
        };
        outcome.map_err(|problem| Fault::new(field, problem))
    }
}
