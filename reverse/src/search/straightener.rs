//! Straightens a sweep's paths group by group, and only the groups that have changed since last time.

use std::collections::BTreeMap;

use retrograde_core::{Flight, Physics};

use super::spacetime_index::FlightId;
use crate::refine::path::{ContactPath, Start, groups, picked};
use crate::refine::{Unconverged, straighten};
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
    /// `paths` with no bends, but for any group that must keep them, and the flights to blame for that.
    pub fn straighten(
        &mut self,
        paths: &[ContactPath],
        goals: &[usize],
        physics: &Physics,
    ) -> (Vec<ContactPath>, Vec<FlightId>) {
        for (path, &goal) in paths.iter().zip(goals) {
            if self.0.get(&goal).is_none_or(|known| known.bent != path.flights) {
                let ease = vec![1.0; path.flights.len()];
                self.0.insert(goal, Known { bent: path.flights.clone(), ease, straight: None });
            }
        }
        let mut unconverged = Vec::new();
        for group in groups(paths) {
            let known = |marble: usize| &self.0[&goals[marble]];
            if group.iter().all(|&marble| known(marble).straight.is_some()) {
                continue;
            }
            let flights = |&marble: &usize| {
                (0..paths[marble].flights.len()).map(move |flight| FlightId { marble, flight })
            };
            let ids: Vec<_> = group.iter().flat_map(flights).collect();
            let ease = |flight: usize| known(ids[flight].marble).ease[ids[flight].flight];
            let mut own = picked(paths, &group);
            let outcome = straighten(&mut own, physics, ease);
            for (&marble, path) in group.iter().zip(own) {
                let straight = outcome.is_ok().then_some(path.flights);
                self.0.entry(goals[marble]).and_modify(|known| known.straight = straight);
            }
            if let Err(Unconverged(flights)) = outcome {
                let blamed = |flight: usize| to_blame(&paths[ids[flight].marble], ids[flight]);
                unconverged.extend(flights.into_iter().map(blamed));
            }
        }
        let straight = |(path, goal): (&ContactPath, &usize)| {
            let known = &self.0[goal];
            let flights = known.straight.as_ref().unwrap_or(&known.bent).clone();
            ContactPath { flights, starts: path.starts.clone(), pin: path.pin }
        };
        (paths.iter().zip(goals).map(straight).collect(), unconverged)
    }

    /// Lets this flight of the marble for `goal` move much less from now on.
    pub fn hold_still(&mut self, goal: usize, flight: usize) {
        self.0.entry(goal).and_modify(|known| {
            known.ease[flight] *= HELD_STILL;
            known.straight = None;
        });
    }
}

/// The flight to change when the flight `id` of `path` could not be made to start as it should. As a
/// rule it is the one before. Where a path goes on past its pin, the cause is a collision near that.
fn to_blame(path: &ContactPath, id: FlightId) -> FlightId {
    let pinned = path.pin.map(|pin| pin.flight).filter(|&flight| flight + 1 < path.flights.len());
    let hits = (0..path.starts.len())
        .filter(|&flight| matches!(path.starts[flight], Start::Marble { .. }));
    let nearest = pinned.and_then(|pinned| hits.min_by_key(|flight| flight.abs_diff(pinned)));
    FlightId { flight: nearest.unwrap_or(id.flight).saturating_sub(1), ..id }
}
