//! Bins, and the pour that fills them.

use super::footprint::{Footprint, NARROWEST};
use super::{Ending, EndingError, LONGEST_ENDING, MOST_GOALS, MOST_WALLS, check_count};
use crate::{BoardSpec, Finish, Goal, Target, Vec2, Wall};

/// A bin's width in marble diameters: a pile stays in single file, and its pixels nearly square.
pub const BIN_WIDTH: f64 = 1.12;

/// Marbles poured a second for each bin of the board, at the default gravity and marble size.
const POUR_RATE: f64 = 0.42;

/// The least seconds between two marbles into one bin, at the default gravity and marble size.
const POUR_GAP: f64 = 0.3;

/// How many times faster than usual a pour can be and still find room for every marble.
const MOST_HASTE: f64 = 1.25;

impl Ending {
    /// One bin for each count. The goals run bin by bin, each from the bottom of its pile up.
    pub fn bins(spec: &BoardSpec, counts: &[u32]) -> Result<Self, EndingError> {
        let total =
            counts.iter().fold(0_usize, |total, &count| total.saturating_add(count as usize));
        check_count(total, MOST_GOALS)?;
        spec.validate()?;
        let radius = spec.physics.marble_radius;
        let tallest = f64::from(counts.iter().copied().max().unwrap_or(0));
        let floor = -2.0 * radius * (tallest + 0.5);
        let (targets, mut dividers) = mouths(Vec2::zeros(), counts.len(), radius, floor);
        let mut footprint = Footprint { bottom: floor, ..Footprint::of(&targets)? };
        let (sides, narrowest) = ((footprint.left, footprint.right), NARROWEST * spec.peg_spacing);
        if sides.1 - sides.0 < narrowest {
            let (margin, spare) = spare_bins(sides, 0.5 * narrowest, radius, floor);
            footprint.widen(margin);
            dividers.extend(spare);
        }
        let board = footprint.board(spec, dividers)?;
        Self::new(board, targets, pour(spec, counts), Finish::Bins { floor })
    }

    /// The same bins, filled from first marble to last in about so many `seconds`, or as quickly as
    /// the board allows if that takes longer. Any other ending stays as it is.
    pub fn poured_over(mut self, seconds: f64) -> Self {
        let usual = self.goals.iter().map(|goal| goal.time).fold(0.0, f64::max);
        if matches!(self.finish, Finish::Bins { .. }) && usual > 0.0 {
            let stretch = seconds.max(usual / MOST_HASTE).min(LONGEST_ENDING) / usual;
            let retimed = |goal: &mut Goal| goal.time = (goal.time * stretch).min(LONGEST_ENDING);
            self.goals.iter_mut().for_each(retimed);
        }
        self
    }
}

/// Empty bins that fill at least this `margin` beyond each of two `sides`, so that a marble which is
/// left to chance always finds one. Returns the margin that they take, and their dividers.
pub(super) fn spare_bins(
    (left, right): (f64, f64),
    margin: f64,
    radius: f64,
    floor: f64,
) -> (f64, Vec<Wall>) {
    let pitch = 2.0 * radius * BIN_WIDTH;
    let count = ((margin / pitch).ceil() as usize).min(MOST_WALLS);
    let edges = (0..count).flat_map(|bin| [left - bin as f64 * pitch, right + bin as f64 * pitch]);
    (count as f64 * pitch, edges.map(|x| divider(Vec2::x() * x, radius, floor)).collect())
}

/// The divider at one `edge` of a mouth. A marble has arrived once its centre is level with the
/// tips, and so between them.
fn divider(edge: Vec2, radius: f64, floor: f64) -> Wall {
    Wall { from: Vec2::new(edge.x, floor), to: edge + Vec2::y() * radius }
}

/// The mouths of `count` bins, side by side to the right of `start`, and the dividers between them.
pub(super) fn mouths(
    start: Vec2,
    count: usize,
    radius: f64,
    floor: f64,
) -> (Vec<Target>, Vec<Wall>) {
    let edge = |index: usize| start + Vec2::x() * (index as f64 * 2.0 * radius * BIN_WIDTH);
    let mouth = |bin| Target { left: edge(bin).x, right: edge(bin + 1).x, y: start.y, pitch: None };
    let dividers = (1..count).map(|bin| divider(edge(bin), radius, floor));
    ((0..count).map(mouth).collect(), dividers.collect())
}

/// Times the goals so that every pile grows evenly through one pour, as short as the board allows.
fn pour(spec: &BoardSpec, counts: &[u32]) -> Vec<Goal> {
    /// Bins near enough to draw on the same part of the board.
    const NEIGHBOURS: usize = 12;
    /// The golden ratio's fraction, whose multiples spread most evenly.
    const STAGGER: f64 = 0.618_033_988_749_895;
    let busiest = counts.windows(NEIGHBOURS.min(counts.len()));
    let load = busiest.map(|bins| bins.iter().sum::<u32>() as f64 / bins.len() as f64);
    let tallest = f64::from(counts.iter().copied().max().unwrap_or(0));
    let usual = crate::Physics::default();
    let duration = (load.fold(0.0, f64::max) / POUR_RATE).max(tallest * POUR_GAP);
    let duration = duration * spec.physics.unit_time() / usual.unit_time();
    let pile = |(bin, &count): (usize, &u32)| {
        let phase = (bin as f64 * STAGGER).fract();
        (0..count)
            .map(move |k| Goal::new(bin, duration * (f64::from(k) + phase) / f64::from(count)))
    };
    counts.iter().enumerate().flat_map(pile).collect()
}
