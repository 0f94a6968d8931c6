//! What the picture works out from a take once, so that each frame is quick.

use std::ops::Range;

use retrograde_core::{Finish, Impact, Marble, Take};
use retrograde_show::Presentation;

use super::bins::Bins;
use super::framing::Framing;
use super::keyboard::Keyboard;
use super::strikes::Strikes;

/// How long a marble takes to fade after it rebounds, in seconds.
pub(super) const REBOUND_LIFE: f64 = 0.6;
/// How long a marble is followed as it falls on from a formation, in seconds.
const FALL_LIFE: f64 = 4.0;

/// What stands under the board.
pub(super) enum Base {
    Keyboard(Keyboard),
    Bins(Bins),
    /// Targets that are not keys.
    Pads,
    /// Nothing: the targets are points in mid-air.
    Air,
}

/// The layout of a take, and its events in order.
pub(crate) struct Stage {
    pub(super) base: Base,
    pub(super) strikes: Strikes,
    /// Whether the marbles' colours are a picture's pixels.
    pub(super) mosaic: bool,
    pub(super) framing: Framing,
    /// When each marble is in sight.
    pub(super) lives: Vec<Range<f64>>,
    impacts: Vec<Impact>,
}

impl Stage {
    pub fn new(take: &Take, presentation: &Presentation) -> Self {
        let base = match take.finish {
            Finish::Bins { floor } => Base::Bins(Bins::new(take, floor)),
            Finish::Formation | Finish::Swarm { .. } => Base::Air,
            _ => Keyboard::of(&take.targets).map_or(Base::Pads, Base::Keyboard),
        };
        Self {
            strikes: Strikes::new(take, &presentation.score),
            mosaic: presentation.picture,
            lives: take.marbles.iter().map(|marble| life(marble, take.finish)).collect(),
            impacts: take.impacts(),
            framing: Framing::new(take, &base, presentation),
            base,
        }
    }

    /// The impacts after `from`, up to and including `to`.
    pub fn impacts_between(&self, from: f64, to: f64) -> &[Impact] {
        let by = |time: f64| self.impacts.partition_point(|impact| impact.time <= time);
        self.impacts.get(by(from)..by(to)).unwrap_or_default()
    }

    /// The indexes of the marbles that are in sight at `time`.
    pub fn in_sight(&self, time: f64) -> impl Iterator<Item = usize> {
        let lives = self.lives.iter().enumerate();
        lives.filter_map(move |(index, life)| life.contains(&time).then_some(index))
    }
}

fn life(marble: &Marble, finish: Finish) -> Range<f64> {
    match finish {
        Finish::Swarm { .. } => f64::NEG_INFINITY..f64::INFINITY,
        _ if marble.rest.is_some() => marble.release()..f64::INFINITY,
        Finish::Formation => marble.release()..marble.end + FALL_LIFE,
        _ => marble.release()..marble.end + REBOUND_LIFE,
    }
}
