//! The keys that put a solved scene to the test, as `--nudge`, `--digits` and `--beside` do.

use retrograde_core::Control;
use retrograde_core::precise::MOST_DIGITS;
use retrograde_reverse::HAIR;
use retrograde_scenarios::{OverrideError, Overrides};
use retrograde_show::{Show, Subject};

/// The digits of an ordinary float, at which a cut starts.
const FLOAT_DIGITS: u32 = 16;

/// What one key does to the releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Experiment {
    /// Nudges them, or puts them back.
    Nudge,
    /// Cuts their digits short, or gives them all back.
    Cut,
    /// Keeps this many more of their digits.
    Digits(i32),
    /// Shows the changed releases beside the solved ones, or in their place.
    Beside,
}

/// What is done to the releases. Zero is no nudge, and no cut.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Treatment {
    nudge: f64,
    digits: u32,
    beside: bool,
}

impl Treatment {
    /// What `overrides` ask for, and otherwise what is shown. So a key builds on the last one,
    /// even while that is still being run.
    pub fn of(overrides: &Overrides, show: &Show) -> Self {
        let beside = show.presentation.beside.as_ref();
        let control = match (beside, &show.subject) {
            (Some(beside), _) => beside.take.control.as_ref(),
            (None, Subject::Marbles(take)) => take.control.as_ref(),
            (None, Subject::Blocks(_)) => None,
        };
        let digits = match control {
            Some(Control::Cut { runs }) => runs.first().map_or(0, |run| run.digits),
            _ => 0,
        };
        let given = |path| overrides.get(path).map(|ron| ron.trim_matches(['[', ']']));
        Self {
            nudge: (given("solver.nudge").and_then(|radii| radii.parse().ok()))
                .unwrap_or(control.map_or(0.0, Control::nudge)),
            digits: given("solver.digits").and_then(|count| count.parse().ok()).unwrap_or(digits),
            beside: given("solver.beside").map_or(beside.is_some(), |ron| ron == "true"),
        }
    }

    /// The treatment after a key. A nudge and a cut take each other's place.
    pub fn after(self, experiment: Experiment) -> Self {
        let is_changed = self.nudge != 0.0 || self.digits > 0;
        let cut = |digits| Self { nudge: 0.0, digits, ..self };
        match experiment {
            Experiment::Nudge if self.nudge != 0.0 => Self::default(),
            Experiment::Nudge => Self { nudge: HAIR, digits: 0, ..self },
            Experiment::Cut if self.digits > 0 => Self::default(),
            Experiment::Digits(more) if self.digits > 0 => {
                cut(self.digits.saturating_add_signed(more).clamp(1, MOST_DIGITS))
            }
            Experiment::Cut | Experiment::Digits(_) => cut(FLOAT_DIGITS),
            Experiment::Beside if is_changed => Self { beside: !self.beside, ..self },
            Experiment::Beside => Self { nudge: HAIR, beside: true, ..self },
        }
    }

    /// Asks for this treatment, whatever the scenario says.
    pub fn apply(self, overrides: &mut Overrides) -> Result<(), OverrideError> {
        overrides.set("nudge", self.nudge.to_string())?;
        overrides.set("digits", self.digits.to_string())?;
        overrides.set("beside", self.beside.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::Experiment::{Beside, Cut, Digits, Nudge};
    use super::*;

    #[test]
    fn each_key_builds_on_the_last_and_a_second_press_undoes_it() {
        for (keys, nudge, digits, beside) in [
            (&[Nudge][..], HAIR, 0, false),
            (&[Beside], HAIR, 0, true),
            (&[Beside, Beside], HAIR, 0, false),
            (&[Beside, Nudge], 0.0, 0, false),
            (&[Beside, Cut, Digits(1), Digits(1)], 0.0, 18, true),
            (&[Digits(-1), Digits(-99)], 0.0, 1, false),
            (&[Cut, Nudge], HAIR, 0, false),
            (&[Cut, Digits(1), Cut], 0.0, 0, false),
        ] {
            let found = keys.iter().copied().fold(Treatment::default(), Treatment::after);
            assert_eq!(found, Treatment { nudge, digits, beside }, "{keys:?}");
        }
    }
}
