//! Everything that a take's marbles hit, for the picture and the sound.

use super::bounces::{Bounce, Struck, Touch, bounces};
use crate::board::fixtures::Fixtures;
use crate::{Finish, Flight, Take, Vec2};

/// One hit. A collision of two marbles is one impact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// When, in take time.
    pub time: f64,
    /// The index of the marble.
    pub marble: usize,
    /// What it hit.
    pub struck: Struck,
    /// The point of contact.
    pub point: Vec2,
    /// The closing speed along the normal.
    pub speed: f64,
    /// The bounce error, as the audit measures it. 0 for an arrival, or a hit on a floor.
    pub error: f64,
}

impl Take {
    /// Every hit, in order of time.
    pub fn impacts(&self) -> Vec<Impact> {
        let (physics, fixtures) = (self.physics(), Fixtures::new(&self.pegs, &self.walls));
        let ways_out = self.marbles.iter().map(|marble| marble.flights.as_slice());
        let mut found = bounces(ways_out, &fixtures, &physics);
        if self.turn().is_some() {
            let ways_back = self.marbles.iter().map(|marble| marble.after.as_slice());
            found.extend(bounces(ways_back, &fixtures, &physics));
        }
        let bounces =
            found.into_iter().filter_map(|Bounce { marble, after, touch, error, .. }| {
                let Touch { struck, normal, closing_speed, .. } = touch?;
                let struck = match struck {
                    Struck::Wall(wall) if self.finish.is_machine() && wall < self.targets.len() => {
                        Struck::Target(wall)
                    }
                    other => other,
                };
                let point = after.position - normal * self.marble_radius;
                let impact = Impact {
                    time: after.time,
                    marble,
                    struck,
                    point,
                    speed: closing_speed.abs(),
                    error,
                };
                (!matches!(struck, Struck::Marble(other) if other < marble)).then_some(impact)
            });
        let mut impacts: Vec<_> = bounces.collect();
        for (index, marble) in self.marbles.iter().enumerate() {
            let below = |state: Flight, struck| {
                let point = state.position - Vec2::y() * self.marble_radius;
                Impact {
                    time: state.time,
                    marble: index,
                    struck,
                    point,
                    speed: state.velocity.y.abs(),
                    error: 0.0,
                }
            };
            let has_keys = matches!(self.finish, Finish::Rebound | Finish::Finale { .. });
            if has_keys && !marble.is_taken_off() && !self.is_silent(marble) {
                let landing = marble.landing(self.gravity);
                impacts.extend(landing.map(|state| below(state, Struck::Target(marble.target))));
            }
            if matches!(self.finish, Finish::Bins { .. } | Finish::Finale { .. }) {
                let ends = marble.after.iter().skip(1).map(|next| (next.time, next.velocity.y));
                let ends = ends.chain(marble.rest.map(|rest| (rest.time, 0.0)));
                let stops = marble.after.iter().zip(ends).filter(|(_, (_, rise))| *rise >= 0.0);
                let states = stops.map(|(flight, (time, _))| flight.at(time, self.gravity));
                let landings = states.filter(|state| state.velocity.y < 0.0);
                impacts.extend(landings.map(|state| below(state, Struck::Floor)));
            }
        }
        impacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        impacts
    }
}
