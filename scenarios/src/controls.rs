//! What a scene does to its solved releases, to see whether the ending survives.

use retrograde_core::{Progress, Take};
use retrograde_reverse::{
    HAIR, ProofError, can_be_proved, cut, has_releases, nudge, prove, rewind,
};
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
pub(crate) struct ControlRequest {
    change: Change,
    beside: bool,
}

impl ControlRequest {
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

    /// Puts the control into a show, and gives a warning if it can have none.
    pub fn apply(
        &self,
        show: &mut Show,
        progress: &Progress,
    ) -> Result<Option<String>, ProofError> {
        let Subject::Marbles(take) = &mut show.subject else { return Ok(None) };
        let (control, captions): (Take, _) = match &self.change {
            Change::None => return Ok(None),
            Change::Rewind => (rewind(take), ["Forwards".to_owned(), "Backwards".to_owned()]),
            _ if !has_releases(take) => {
                let warning = "there is no control, since these marbles have no releases to change";
                return Ok(Some(warning.to_owned()));
            }
            Change::Nudge(radii) => {
                // What stands beside the control must be the run of the very same releases.
                if take.proof.is_none() && can_be_proved(take) {
                    *take = prove(take, progress)?;
                }
                let moved = format!("Each release moved by {radii:?} of a radius");
                (nudge(take, *radii, progress)?, ["As solved".to_owned(), moved])
            }
            Change::Cut(digits) => (
                cut(take, digits, progress).ok_or(ProofError::Cancelled)?,
                ["With every digit".to_owned(), "With the releases cut short".to_owned()],
            ),
        };
        match self.beside {
            true => show.presentation.beside = Some(Beside { take: control, captions }),
            false => *take = control,
        }
        Ok(None)
    }
}
