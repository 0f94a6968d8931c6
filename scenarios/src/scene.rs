//! A scene: what to solve and how to present it, from whichever kind of input.

use std::path::PathBuf;

use retrograde_core::{Ending, SolveSettings, Take};
use retrograde_show::settings::Setting;
use retrograde_show::{Presentation, Show, Subject, look};

use crate::colours;
use crate::controls::ControlRequest;
use crate::format::SolverSettings;
use crate::import::board::{DrawnBoard, Page};
use crate::import::picture::Mosaic;

/// What remains to be done before a scene can be shown.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant)] // A scene has one job, and programs match on it as it is.
pub enum Job {
    /// These final conditions need a take.
    Solve {
        /// Where the marbles must be, and when.
        ending: Ending,
        /// How to get them there.
        settings: SolveSettings,
    },
    /// No search: it is a saved take, a proof that has only to be run, or the blocks.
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
    /// The files that it was made from or that it names, the scenario first.
    pub files: Vec<PathBuf>,
    /// The settings that have an effect on it, each with its value as it would be typed.
    pub settings: Vec<(&'static Setting, String)>,
    /// Whether a result in which some goals got no marble is accepted.
    pub(crate) partial: bool,
    /// Whether a note that sounds without a marble makes it unsolved.
    pub(crate) strict: bool,
    /// The picture that the piles make, if they make one.
    pub(crate) mosaic: Option<Mosaic>,
    /// The colour of each goal's marble, if they are a logo's in mid-air.
    pub(crate) colours: Vec<[u8; 3]>,
    /// The page that its board was drawn on, if it was.
    pub(crate) page: Option<Page>,
    /// That board, in the units of its page.
    pub(crate) board: Option<DrawnBoard>,
    /// Whether it is a proof whose marbles get the look's colours.
    pub(crate) repaints: bool,
    /// What is done to its releases once they are found.
    pub(crate) controls: ControlRequest,
}

impl Scene {
    /// A scene with no warnings, no files and no picture.
    pub(crate) fn new(
        job: Job,
        presentation: Presentation,
        solver: &SolverSettings,
        settings: Vec<(&'static Setting, String)>,
    ) -> Self {
        Self {
            job,
            presentation,
            warnings: Vec::new(),
            files: Vec::new(),
            settings,
            partial: solver.partial,
            strict: solver.strict,
            mosaic: None,
            colours: Vec::new(),
            page: None,
            board: None,
            repaints: false,
            controls: ControlRequest::new(solver),
        }
    }

    /// The value of the setting at `path` as it would be typed, if it has an effect on this scene.
    pub fn setting(&self, path: &str) -> Option<&str> {
        let found = self.settings.iter().find(|(setting, _)| setting.path == path);
        found.map(|(_, value)| value.as_str())
    }

    /// Colours the marbles of a take of this scene, and joins it to the presentation.
    pub fn show(&self, mut take: Take) -> Show {
        look::paint(&mut take, &self.presentation);
        match &self.mosaic {
            Some(mosaic) => colours::from_mosaic(&mut take, mosaic),
            None => colours::by_goal(&mut take, &self.colours),
        }
        Show { subject: Subject::Marbles(take), presentation: self.presentation.clone() }
    }
}
