//! How wide a marble a board lets through.

use super::space::Space;
use crate::{Peg, Vec2, Wall};

/// A marble's diameter as a share of the usual gap between neighbouring pegs.
const OF_USUAL_GAP: f64 = 0.5;

/// A marble's greatest diameter as a share of a gap in which it could be caught, and of a gap
/// between walls, through which a whole stream must pass.
const OF_CRADLE: f64 = 0.85;
const OF_NECK: f64 = 0.4;

/// A gap under this share of the usual one is taken to be shut: things were drawn to touch there.
const SHUT: f64 = 0.25;

/// The share of pegs that may have a cradle beside them. The solver steers round so few.
const FEW: f64 = 0.02;

/// A marble rolls off a pair of pegs whose line is steeper than this slope.
const STEEP: f64 = 1.5;

/// The widest gap that counts, as a share of the page's width, however sparse the pegs.
const WIDEST_GAP: f64 = 0.1;

/// The diameter of the largest marble that passes well between these pegs and walls, on a page of
/// this size.
pub fn widest_marble(pegs: &[Peg], drawn: &[Wall], page: Vec2) -> f64 {
    let sides = [0.0, page.x].map(|x| Wall { from: Vec2::new(x, 0.0), to: Vec2::new(x, page.y) });
    let walls: Vec<_> = drawn.iter().copied().chain(sides).collect();
    let space = Space::of(pegs, &walls);
    // Each peg's gaps up to `widest`, with whether a marble could come to rest in them.
    let gaps_of = |index: usize, widest: f64| {
        let peg = pegs[index];
        let near = space.near(peg.centre, peg.radius + widest).into_iter();
        near.filter(move |&(other, ..)| other != index).map(move |(_, distance, nearest)| {
            let across = nearest - peg.centre;
            (distance - peg.radius, across.y.abs() < STEEP * across.x.abs())
        })
    };

    let widest = WIDEST_GAP * page.x;
    let nearest_open = |index: usize| {
        // The search widens by steps, since a dense board has thousands of pegs within the widest.
        let within = |reach: f64| {
            let gaps = gaps_of(index, reach).map(|(gap, _)| gap);
            gaps.filter(|&gap| gap > SHUT * pegs[index].radius).reduce(f64::min)
        };
        (0..8).rev().find_map(|halvings| within(widest / f64::from(1 << halvings)))
    };
    let nearest = (0..pegs.len()).map(|index| nearest_open(index).unwrap_or(widest));
    let usual = quantile(nearest.collect(), 0.5).unwrap_or(widest);
    let is_open = |gap: &f64| *gap > SHUT * usual;

    let narrowest_cradle = |index: usize| {
        let cradles = gaps_of(index, usual).filter_map(|(gap, catches)| catches.then_some(gap));
        cradles.filter(is_open).fold(usual, f64::min)
    };
    let cradle = quantile((0..pegs.len()).map(narrowest_cradle).collect(), FEW).unwrap_or(usual);

    // A neck lies between the free end of a wall and a wall of another line.
    let mut lines = vec![0; walls.len()];
    for index in 1..walls.len() {
        lines[index] = lines[index - 1] + usize::from(walls[index - 1].to != walls[index].from);
    }
    let (lines, walls, only_walls) = (&lines, &walls, Space::of(&[], &walls));
    let necks = drawn.iter().enumerate().flat_map(|(index, wall)| {
        let first = lines.partition_point(|&line| line < lines[index]);
        let last = lines.partition_point(|&line| line <= lines[index]) - 1;
        let is_closed = walls[first].from == walls[last].to;
        let ends = [(wall.from, first), (wall.to, last)];
        let free = ends.map(|(end, outermost)| (index == outermost && !is_closed).then_some(end));
        let gaps = free.map(|end| {
            let near = only_walls.near(end?, usual * OF_USUAL_GAP / OF_NECK).into_iter();
            let others = near.filter(|&(other, ..)| lines[other] != lines[index]);
            others.map(|(_, gap, _)| gap).reduce(f64::min)
        });
        gaps.into_iter().flatten()
    });
    let neck = necks.filter(is_open).fold(f64::INFINITY, f64::min);

    (OF_USUAL_GAP * usual).min(OF_CRADLE * cradle).min(OF_NECK * neck)
}

/// The value that this `share` of `values` lie below, if there are any.
fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let rank = (share * values.len() as f64) as usize;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
