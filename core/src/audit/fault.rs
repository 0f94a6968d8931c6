//! The ways in which a take can fail its audit.

use super::figures::{Audit, SWARM_RETURN};
use super::laws::CONTACT;
use crate::TOLERANCES;

/// A way in which a take breaks the laws, or is not what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum Fault {
    #[error("a bounce is {error:.2e} from the law, past the tolerance of {tolerance:e}")]
    BentBounce { error: f64, tolerance: f64 },
    #[error("a marble jumps by {radii:.2e} radii")]
    Jump { radii: f64 },
    #[error("a marble sinks {radii:.2e} radii into something")]
    Overlap { radii: f64 },
    #[error(
        "{count} marbles start among the pegs, outside every spout or too fast (the fastest at speed {fastest:.1})"
    )]
    BadReleases { count: usize, fastest: f64 },
    #[error("{count} marbles are not on their targets on time")]
    OffTarget { count: usize },
    #[error("the marbles come back {radii:.2e} radii from their start")]
    NoReturn { radii: f64 },
    #[error("{count} marbles are not in the box for the whole of its run")]
    Absentees { count: usize },
    #[error("it claims a tolerance of {tolerance:e}, and only 1e-9 to 0.2 can be solved to")]
    BadTolerance { tolerance: f64 },
    #[error("marbles swerve {count} times with nothing to bounce off")]
    Swerves { count: usize },
    #[error("{count} marbles pass through their targets, or leave them faster than they came")]
    BadRebounds { count: usize },
    #[error("{count} marbles do not go on to the mouths of their bins")]
    OffBin { count: usize },
    #[error("{count} goals got no marble, and the take does not list them as missed")]
    UnmetGoals { count: usize },
    #[error("{count} marbles arrive where or when none was asked for")]
    StrayMarbles { count: usize },
    #[error("{count} marbles or listed misses name a goal that is not theirs")]
    WrongGoals { count: usize },
    #[error("{count} keys overlap the next, so that a strike has no one pitch")]
    OverlappingKeys { count: usize },
    #[error("{count} marbles do not come to rest on the floor or the pile of their own bins")]
    BadRests { count: usize },
    #[error("{count} marbles stop in their bins with nothing under them, or while still too fast")]
    SuddenStops { count: usize },
    #[error("{count} pixels of the picture have the wrong colour")]
    WrongPixels { count: usize },
}

impl Audit {
    /// Every way in which the take fails. It is lawful if there is none.
    pub fn faults(&self) -> Vec<Fault> {
        let past = |figure: f64, limit: f64| figure > limit || figure.is_nan();
        let Self { worst_bounce_error: error, tolerance, fastest_release: fastest, .. } = *self;
        // A control need not come home, but it must have a way back.
        let is_owed = |&radii: &f64| !self.left_to_chance || radii == f64::MAX;
        let astray = self.return_error.filter(is_owed).unwrap_or(0.0);
        let counted = |count: usize, fault: fn(usize) -> Fault| (count > 0, fault(count));
        let checks = [
            (!TOLERANCES.contains(&tolerance), Fault::BadTolerance { tolerance }),
            (past(error, tolerance), Fault::BentBounce { error, tolerance }),
            counted(self.swerves, |count| Fault::Swerves { count }),
            (past(self.worst_jump, CONTACT), Fault::Jump { radii: self.worst_jump }),
            (past(self.deepest_overlap, CONTACT), Fault::Overlap { radii: self.deepest_overlap }),
            (self.bad_releases > 0, Fault::BadReleases { count: self.bad_releases, fastest }),
            counted(self.off_target, |count| Fault::OffTarget { count }),
            counted(self.bad_rebounds, |count| Fault::BadRebounds { count }),
            counted(self.off_bin, |count| Fault::OffBin { count }),
            (past(astray, SWARM_RETURN), Fault::NoReturn { radii: astray }),
            counted(self.absentees, |count| Fault::Absentees { count }),
            counted(self.unlisted_misses, |count| Fault::UnmetGoals { count }),
            counted(self.stray_marbles, |count| Fault::StrayMarbles { count }),
            counted(self.wrong_goals, |count| Fault::WrongGoals { count }),
            counted(self.overlapping_keys, |count| Fault::OverlappingKeys { count }),
            counted(self.bad_rests, |count| Fault::BadRests { count }),
            counted(self.sudden_stops, |count| Fault::SuddenStops { count }),
            counted(self.wrong_pixels, |count| Fault::WrongPixels { count }),
        ];
        checks.into_iter().filter_map(|(broken, fault)| broken.then_some(fault)).collect()
    }
}
