//! What the picture works out from a take once, so that each frame is quick.

use std::ops::Range;

use retrograde_core::{Finish, Impact, Marble, Take, Vec2};
use retrograde_scenarios::Presentation;

use super::View;
use super::bins::Bins;
use super::keyboard::Keyboard;
use super::strikes::Strikes;
use crate::draw::{Rect, Size};

/// How long a marble takes to fade after it rebounds, in seconds.
pub(super) const REBOUND_LIFE: f64 = 0.6;
/// How long a marble is followed as it falls on from a formation, in seconds.
const FALL_LIFE: f64 = 4.0;
// Margins round the scene, in marble radii.
const SKY: f64 = 8.0;
const SIDE: f64 = 4.0;
const UNDER_BINS: f64 = 4.0;
const UNDER_TARGETS: f64 = 10.0;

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
    /// The part of the board that is framed. Its y points up.
    pub(super) scene: Rect,
    /// When each marble is in sight.
    pub(super) lives: Vec<Range<f64>>,
    impacts: Vec<Impact>,
    /// How much may be cut from the top of `scene`.
    spare: f64,
}

impl Stage {
    pub fn new(take: &Take, presentation: &Presentation) -> Self {
        let base = match take.finish {
            Finish::Bins { floor } => Base::Bins(Bins::new(take, floor)),
            Finish::Formation | Finish::Swarm { .. } => Base::Air,
            _ => Keyboard::of(&take.targets).map_or(Base::Pads, Base::Keyboard),
        };
        let scene = scene(take, &base);
        Self {
            strikes: Strikes::new(take, &presentation.score),
            mosaic: presentation.picture,
            lives: take.marbles.iter().map(|marble| life(marble, take.finish)).collect(),
            impacts: take.impacts(),
            spare: (SKY * take.marble_radius + 0.1 * scene.height()).min(0.2 * scene.height()),
            base,
            scene,
        }
    }

    /// The view that shows the whole scene in a frame of this size.
    pub fn view(&self, frame: Size) -> View {
        View::fitting(self.scene, self.spare, frame)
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

/// The box round the board and its base, with margins.
fn scene(take: &Take, base: &Base) -> Rect {
    let pegs = take.pegs.iter().map(|peg| peg.centre);
    let targets = take.targets.iter();
    let targets = targets.flat_map(|it| [Vec2::new(it.left, it.y), Vec2::new(it.right, it.y)]);
    let walls = || take.walls.iter().flat_map(|wall| [wall.from, wall.to]);
    let (fixed, radius) = (hull(pegs.chain(targets)), take.marble_radius);
    let walled = hull(walls().chain([[fixed.x0, fixed.y0].into(), [fixed.x1, fixed.y1].into()]));
    if let Finish::Swarm { .. } = take.finish {
        return walled.inflate(SIDE * radius, SIDE * radius);
    }
    let (side, bottom) = match base {
        Base::Keyboard(keyboard) => (0.0, keyboard.bottom()),
        Base::Bins(bins) => (SIDE * radius, bins.floor - UNDER_BINS * radius),
        Base::Pads => (SIDE * radius, fixed.y0 - UNDER_TARGETS * radius),
        Base::Air => (0.0, fixed.y0 - UNDER_TARGETS * radius),
    };
    Rect::new(walled.x0 - side, bottom, walled.x1 + side, fixed.y1 + SKY * radius)
}

fn hull(points: impl Iterator<Item = Vec2>) -> Rect {
    let dots = points.map(|point| Rect::new(point.x, point.y, point.x, point.y));
    dots.reduce(|hull, dot| hull.union(dot)).unwrap_or_default()
}
