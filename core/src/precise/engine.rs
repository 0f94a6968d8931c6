//! The forward engine in long numbers.
//!
//! It is given a board and releases, and finds every contact itself. An ordinary run in floats says
//! which contact comes next. That one is timed and resolved in long numbers, and the run goes on from
//! the result, rounded. So rounding picks among contacts, and never builds up in a path.

use std::collections::BTreeMap;

use super::contact::Laws;
use super::exact_board::ExactBoard;
use super::fixed::Fixed;
use super::state::State;
use crate::run::pour::{Follower, Pour};
use crate::{Board, Flight, Hit, Path, Vec2};

/// Bits beyond those of the digits that were asked for. They cover the squares of small lengths.
const GUARD_BITS: usize = 96;

/// The bits of a first step towards a contact, which doubles those of a float.
const FIRST_STEP_BITS: usize = 128;

/// The bits after the point with which the engine works to so many digits.
pub(super) fn bits_for(digits: u32) -> usize {
    (f64::from(digits) * std::f64::consts::LOG2_10) as usize + GUARD_BITS
}

pub(super) struct Engine<'a> {
    pub laws: Laws<'a>,
    /// The index of each peg, by its centre and reach in floats.
    pegs: BTreeMap<[u64; 3], usize>,
    /// Each marble's latest state, by the index of its release.
    pub states: Vec<State>,
    /// The index of each release that has been let go.
    released: Vec<usize>,
    /// Every state of each marble, if they are wanted.
    pub history: Option<Vec<Vec<State>>>,
}

fn peg_key(centre: Vec2, reach: f64) -> [u64; 3] {
    [centre.x, centre.y, reach].map(f64::to_bits)
}

impl<'a> Engine<'a> {
    /// `rounded` is `exact` in floats.
    pub fn new(exact: &'a ExactBoard, rounded: &Board, states: Vec<State>, bits: usize) -> Self {
        let radius = rounded.physics().marble_radius;
        let pegs = rounded.pegs().map(|peg| peg_key(peg.centre, peg.radius + radius)).zip(0..);
        Self {
            laws: Laws::new(exact, bits),
            pegs: pegs.collect(),
            states,
            released: Vec::new(),
            history: None,
        }
    }

    /// Lets every marble go from its latest state.
    pub fn run(&mut self, pour: &Pour, go_on: &mut dyn FnMut(f64) -> bool) -> Option<Vec<Path>> {
        let releases: Vec<_> = self.states.iter().map(State::to_flight).collect();
        self.released.clear();
        pour.run_with(&releases, self, go_on)
    }

    fn resolve(&self, hit: Option<&Hit>, started: &[(usize, Flight)]) -> Option<Vec<State>> {
        let before = |which: usize| &self.states[self.released[started[which].0]];
        let guess = Fixed::new(started[0].1.time, FIRST_STEP_BITS);
        let Some(hit) = hit else {
            return self.laws.collision([before(0), before(1)], &guess).map(Vec::from);
        };
        let after = match hit.wall {
            Some(wall) => self.laws.off_wall(before(0), wall, &guess),
            None => {
                self.laws.off_peg(before(0), *self.pegs.get(&peg_key(hit.peg?, hit.reach))?, &guess)
            }
        };
        after.map(|after| vec![after])
    }
}

impl Follower for Engine<'_> {
    fn release(&mut self, index: usize, flight: &Flight) {
        let time = &mut self.states[index].time;
        if time.to_f64() != flight.time {
            *time = Fixed::new(flight.time, time.bits());
        }
        self.released.push(index);
    }

    /// A contact that the long numbers do not have, such as a graze within rounding, is taken as the
    /// floats had it.
    fn bounce(&mut self, hit: Option<&Hit>, started: &mut [(usize, Flight)]) {
        let mut resolved = self.resolve(hit, started).unwrap_or_default().into_iter();
        for (marble, flight) in started {
            let state = &mut self.states[self.released[*marble]];
            let (earliest, bits) = (state.time.to_f64(), state.time.bits());
            *state = resolved.next().unwrap_or_else(|| State::new(flight, bits));
            *flight = state.to_flight();
            flight.time = flight.time.max(earliest);
            if let Some(history) = &mut self.history {
                history[self.released[*marble]].push(state.clone());
            }
        }
    }
}
