//! What a scene does to its solved releases, to see whether the ending survives.

use retrograde_core::{Progress, Take};
use retrograde_reverse::{HAIR, has_releases, nudge};
use retrograde_show::{Beside, Show, Subject};

use crate::format::SolverSettings;
use crate::overrides::Overrides;

#[derive(Clone, Debug, Default, PartialEq)]
enum Change {
    #[default]
    None,
    /// Every release is moved so many radii to the right.
    Nudge(f64),
}

/// The control that a scene asks for, and whether it is shown beside the take or in its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    change: Change,
    beside: bool,
}

impl Controls {
    /// What the overrides ask for, or else the scenario.
    pub fn new(written: &SolverSettings, overrides: &Overrides) -> Self {
        let beside = overrides.beside || written.beside;
        let radii = overrides.nudge.or(written.nudge.map(|nudge| nudge.0));
        let change = match radii.filter(|&radii| radii != 0.0) {
            Some(radii) => Change::Nudge(radii),
            None if beside => Change::Nudge(HAIR),
            None => Change::None,
        };
        Self { change, beside }
    }

    /// Puts the control into a show, and gives a warning if it can have none. `None` if `progress`
    /// is cancelled.
    pub fn apply(&self, show: &mut Show, progress: &Progress) -> Option<Option<String>> {
        let Subject::Marbles(take) = &mut show.subject else { return Some(None) };
        let (control, captions): (Take, _) = match &self.change {
            Change::None => return Some(None),
            _ if !has_releases(take) => {
                let warning = "there is no control, since these marbles have no releases to change";
                return Some(Some(warning.to_owned()));
            }
            Change::Nudge(radii) => (
                nudge(take, *radii, progress)?,
                ["As solved".to_owned(), format!("Each release moved by {radii} of a radius")],
            ),
        };
        match self.beside {
            true => show.presentation.beside = Some(Beside { take: control, captions }),
            false => *take = control,
        }
        Some(None)
    }
}
