//! What a scene does to its solved releases, to see whether the ending survives.

use retrograde_core::{Progress, Take};
use retrograde_reverse::{HAIR, cut, has_releases, nudge, rewind};
use retrograde_show::{Beside, Show, Subject};

use crate::format::SolverSettings;

#[derive(Clone, Debug, Default, PartialEq)]
enum Change {
    #[default]
    None,
    /// Every release is moved so many radii to the right.
    Nudge(f64),
    /// The releases of its proof are cut to so many digits, part by part.
    Cut(Vec<u32>),
    /// Time runs backwards.
    Rewind,
}

/// The control that a scene asks for, and whether it is shown beside the take or in its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    change: Change,
    beside: bool,
}

impl Controls {
    /// What the `solver` section asks for.
    pub fn new(SolverSettings { nudge, digits, rewind, beside, .. }: &SolverSettings) -> Self {
        let change = match () {
            () if !digits.0.is_empty() => Change::Cut(digits.0.clone()),
            () if *nudge != 0.0 => Change::Nudge(*nudge),
            () if *rewind => Change::Rewind,
            () if *beside => Change::Nudge(HAIR),
            () => Change::None,
        };
        Self { change, beside: *beside }
    }

    /// Whether the take must be the run of a proof.
    pub fn needs_proof(&self) -> bool {
        matches!(self.change, Change::Cut(_))
    }

    /// Puts the control into a show, and gives a warning if it can have none. `None` if `progress`
    /// is cancelled.
    pub fn apply(&self, show: &mut Show, progress: &Progress) -> Option<Option<String>> {
        let Subject::Marbles(take) = &mut show.subject else { return Some(None) };
        let (control, captions): (Take, _) = match &self.change {
            Change::None => return Some(None),
            Change::Rewind => (rewind(take), ["Forwards".to_owned(), "Backwards".to_owned()]),
            _ if !has_releases(take) => {
                let warning = "there is no control, since these marbles have no releases to change";
                return Some(Some(warning.to_owned()));
            }
            Change::Nudge(radii) => (
                nudge(take, *radii, progress)?,
                ["As solved".to_owned(), format!("Each release moved by {radii} of a radius")],
            ),
            Change::Cut(digits) => (
                cut(take, digits, progress)?,
                ["With every digit".to_owned(), "With the releases cut short".to_owned()],
            ),
        };
        match self.beside {
            true => show.presentation.beside = Some(Beside { take: control, captions }),
            false => *take = control,
        }
        Some(None)
    }
}
