//! The audit: whether a take obeys the laws and does what was asked, judged from the take alone.

mod bounces;
mod ends;
mod fault;
mod figures;
mod goals;
mod impacts;
mod laws;
mod motion;
#[cfg(test)]
pub(crate) mod mutants;
mod overlap;
mod piles;
mod settling;

pub use bounces::Struck;
pub use fault::Fault;
pub use figures::{Audit, ON_TIME, SWARM_RETURN};
pub use impacts::Impact;

use self::figures::mean;
use crate::board::fixtures::Fixtures;
use crate::{Source, Take};

impl Take {
    /// Measures how far the take is from the laws of motion, and from the goals and the picture that
    /// it records. Run [`Take::validate`] first on a take from outside.
    pub fn audit(&self) -> Audit {
        self.audit_against(&[])
    }

    /// Audits the take, and also compares its strikes with `notes`: song times and MIDI pitches, in
    /// the order of the goals.
    pub fn audit_against(&self, notes: &[(f64, u8)]) -> Audit {
        let flights = || self.marbles.iter().flat_map(|marble| &marble.flights);
        let from_lookup = flights().filter(|flight| flight.source == Source::Lookup).count();
        let falls = self.marbles.iter().map(|marble| marble.arrival - marble.release()).sum();
        let mut audit = Audit {
            marbles: self.marbles.len(),
            tolerance: self.tolerance,
            missed_goals: self.missed.len(),
            mean_fall_time: mean(falls, self.marbles.len()),
            share_from_lookup: mean(from_lookup as f64, flights().count()),
            ..Audit::default()
        };
        let fixtures = Fixtures::new(&self.pegs, &self.walls);
        audit.judge_motion(self, &fixtures);
        audit.judge_ends(self);
        audit.judge_goals(self, notes);
        audit.judge_piles(self, &fixtures);
        audit.judge_settling(self, &fixtures);
        audit
    }
}
