//! What a scene does to its solved releases, to see whether the ending survives.

use retrograde_core::{Control, Progress, Take};
use retrograde_reverse::{
    HAIR, ProofError, can_be_proved, cut, has_releases, nudge, prove, rewind, spoil_turn,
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
    /// A scene that turns round is simulated in ordinary floats.
    Floats,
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
    pub fn new(
        SolverSettings { nudge, digits, floats, rewind, beside, .. }: &SolverSettings,
    ) -> Self {
        let change = match () {
            () if !digits.0.is_empty() => Change::Cut(digits.0.clone()),
            () if *nudge != 0.0 => Change::Nudge(*nudge),
            () if *floats => Change::Floats,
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
            Change::Floats if take.turn().is_none() => return Ok(None),
            Change::Floats => spoil(take, Control::Floats, progress)?,
            &Change::Nudge(radii) if take.turn().is_some() => {
                spoil(take, Control::Nudged { radii }, progress)?
            }
            _ if !has_releases(take) => {
                let warning = "there is no control, since these marbles have no releases to change";
                return Ok(Some(warning.to_owned()));
            }
            Change::Nudge(radii) => {
                // What stands beside the control must be the run of the very same releases.
                if take.proof.is_none() && can_be_proved(take) {
                    *take = prove(take, progress)?;
                }
                let control = nudge(take, *radii, progress)?;
                let moved = Control::Nudged { radii: *radii }.caption(false);
                (control, ["As solved".to_owned(), moved])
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

/// Makes a take that turns round the exact run, and gives the spoiled one with a caption for each.
fn spoil(
    take: &mut Take,
    control: Control,
    progress: &Progress,
) -> Result<(Take, [String; 2]), ProofError> {
    let captions = ["Turned round exactly".to_owned(), control.caption(true)];
    let [exact, spoiled] = spoil_turn(take, control, progress)?;
    *take = exact;
    Ok((spoiled, captions))
}
