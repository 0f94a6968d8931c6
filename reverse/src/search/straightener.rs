//! Straightens a sweep's paths group by group, and only the groups that have changed since last time.

use std::collections::BTreeMap;

use retrograde_core::{Flight, Physics};

use super::spacetime_index::LegId;
use crate::refine::path::{Path, groups, picked};
use crate::refine::{Crooked, straighten};
use crate::tuning::HELD_STILL;

/// What is known of one marble's path.
struct Known {
    bent: Vec<Flight>,
    /// How freely each flight may move.
    ease: Vec<f64>,
    straight: Option<Vec<Flight>>,
}

/// Paths by their goals.
#[derive(Default)]
pub(super) struct Straightener(BTreeMap<usize, Known>);

impl Straightener {
    /// `paths` with no bends, or else the flights that could not be made to start as they should.
    pub fn straighten(
        &mut self,
        paths: &[Path],
        goals: &[usize],
        physics: &Physics,
    ) -> Result<Vec<Path>, Vec<LegId>> {
        for (path, &goal) in paths.iter().zip(goals) {
            if self.0.get(&goal).is_none_or(|known| known.bent != path.flights) {
                let ease = vec![1.0; path.flights.len()];
                self.0.insert(goal, Known { bent: path.flights.clone(), ease, straight: None });
            }
        }
        let mut crooked = Vec::new();
        for group in groups(paths) {
            let known = |marble: usize| &self.0[&goals[marble]];
            if group.iter().all(|&marble| known(marble).straight.is_some()) {
                continue;
            }
            let legs = |&marble: &usize| {
                (0..paths[marble].flights.len()).map(move |leg| LegId { marble, leg })
            };
            let ids: Vec<_> = group.iter().flat_map(legs).collect();
            let ease = |flight: usize| known(ids[flight].marble).ease[ids[flight].leg];
            let mut own = picked(paths, &group);
            let outcome = straighten(&mut own, physics, ease);
            for (&marble, path) in group.iter().zip(own) {
                let straight = outcome.is_ok().then_some(path.flights);
                self.0.entry(goals[marble]).and_modify(|known| known.straight = straight);
            }
            if let Err(Crooked(flights)) = outcome {
                // A bounce is made by the flight before it.
                let before = |id: LegId| LegId { leg: id.leg.saturating_sub(1), ..id };
                crooked.extend(flights.into_iter().map(|flight| before(ids[flight])));
            }
        }
        let straight = |(path, goal): (&Path, &usize)| {
            Some(Path { flights: self.0[goal].straight.clone()?, ..path.clone() })
        };
        paths.iter().zip(goals).map(straight).collect::<Option<_>>().ok_or(crooked)
    }

    /// Lets this flight of the marble for `goal` move much less from now on.
    pub fn hold_still(&mut self, goal: usize, flight: usize) {
        self.0.entry(goal).and_modify(|known| {
            known.ease[flight] *= HELD_STILL;
            known.straight = None;
        });
    }
}
