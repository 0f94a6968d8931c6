//! Two runs that start a hair apart, and the distance between them.
//!
//! The distance is taken in long numbers, since it starts far below what a float can tell.

use super::engine::{Engine, bits_for};
use super::exact_board::ExactBoard;
use super::fixed::Fixed;
use super::state::State;
use crate::{Flight, Path, Pour, Progress};

/// The digits that are carried beyond the hair's, so that rounding is never what parts the twins.
const SPARE_DIGITS: u32 = 20;

/// Two runs that differ only in where the first marble starts.
#[derive(Clone, Debug)]
pub struct TwinRuns {
    /// Each marble's path, in the first run and in its twin.
    pub paths: [Vec<Path>; 2],
    states: [Vec<Vec<State>>; 2],
    gravity: Fixed,
}

impl TwinRuns {
    /// Runs marbles from `starts`, and again with the first one moved a `hair` to the right. Each
    /// run stops at the time `until`, and a marble leaves it at the height `floor`. `None` if
    /// `progress` is cancelled.
    pub fn new(
        board: &ExactBoard,
        starts: &[Flight],
        hair: f64,
        (floor, until): (f64, f64),
        progress: &Progress,
    ) -> Option<Self> {
        let bits = bits_for(SPARE_DIGITS + (-libm::log10(hair.abs())).clamp(0.0, 330.0) as u32);
        let rounded = board.rounded();
        let run = |shift: f64| {
            let mut states: Vec<_> = starts.iter().map(|start| State::new(start, bits)).collect();
            if let Some([x, ..]) = states.first_mut().map(State::parts_mut) {
                *x = Fixed::new(shift, bits) + &*x;
            }
            let history = states.iter().map(|state| vec![state.clone()]).collect();
            let mut engine = Engine::new(board, &rounded, states, bits);
            engine.history = Some(history);
            let pour = Pour { board: &rounded, floor, until };
            engine.run(&pour, &mut |_| !progress.is_cancelled()).zip(engine.history)
        };
        let (first, second) = (run(0.0)?, run(hair)?);
        let gravity = board.gravity.to_fixed(bits);
        Some(Self { paths: [first.0, second.0], states: [first.1, second.1], gravity })
    }

    /// The greatest distance between a marble and its twin, at a time.
    pub fn distance(&self, time: f64) -> f64 {
        let instant = Fixed::new(time, self.gravity.bits());
        let place = |states: &[State]| {
            let begun = states.partition_point(|state| state.time.to_f64() <= time);
            states[begun.saturating_sub(1)].at(&instant, &self.gravity).position
        };
        let twins = self.states[0].iter().zip(&self.states[1]);
        let gaps = twins.map(|(one, other)| place(one).minus(&place(other)).to_f64());
        gaps.map(|gap| libm::hypot(gap.x, gap.y)).fold(0.0, f64::max)
    }
}
