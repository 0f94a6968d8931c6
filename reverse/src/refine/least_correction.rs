//! The least change to some paths that takes given errors out of their bounces.
//!
//! The unknowns are the changes `δ` to each flight's position and velocity at its own starting
//! time. A bounce asks that `δ − A·δ_before − B·δ_partner` be its error, where `A` and `B` come from
//! the tangent map, and a pin asks for a change of place. That is `J·δ = r`, with more unknowns
//! than equations, since releases are free. The least `δ` is `W·Jᵀ·(J·W·Jᵀ)⁻¹·r`.

use nalgebra::Vector4;
use retrograde_core::Physics;

use super::cholesky::{Block, Cholesky, product};
use super::path::{ContactPath, Pin, Start, lawful_bounce};
use crate::trace::tangent::{Tangent, Touch};
use crate::tuning::SPEED_LIKE_A_RADIUS;

/// A change to a flight, or an error in one: `[x, y, vx, vy]`.
pub(crate) type Change = Vector4<f64>;

/// The factored system. Flights are numbered path by path.
///
/// Each flight has one block of equations. A release has no bounce, so its block holds the pins.
pub(crate) struct LeastCorrection {
    /// For each flight, `W·Jᵀ`: the equations that its change appears in.
    terms: Vec<Vec<(usize, Block)>>,
    factor: Cholesky,
}

/// How a change `before` seconds ahead of a touch comes out `after` seconds past it. The change is
/// the marble's `own`, or its partner's.
pub(crate) fn tangent_map(touch: &Touch, own: bool, (before, after): (f64, f64)) -> Block {
    let column = |axis: usize| {
        let change = Tangent::from(Change::ith(axis, 1.0)).after(before);
        let (mine, theirs) = if own { (change, Tangent::ZERO) } else { (Tangent::ZERO, change) };
        Change::from(touch.carry(mine, theirs).after(after))
    };
    Block::from_columns(&[0, 1, 2, 3].map(column))
}

/// The number of each path's first flight, and then the number of flights.
pub(crate) fn first_flights(paths: &[ContactPath]) -> Vec<usize> {
    let mut firsts = vec![0];
    paths.iter().for_each(|path| firsts.push(firsts[firsts.len() - 1] + path.flights.len()));
    firsts
}

impl LeastCorrection {
    /// `None` if a bounce is too far from the law to be mended.
    pub fn new(paths: &[ContactPath], physics: &Physics) -> Option<Self> {
        let firsts = first_flights(paths);
        let count = firsts[paths.len()];
        let mut terms = vec![Vec::with_capacity(3); count];
        let mut diagonal = vec![Block::zeros(); count];
        for (marble, (path, &first)) in paths.iter().zip(&firsts).enumerate() {
            // The equations that a pin does not use say only that their multipliers are 0.
            diagonal[first] = Block::identity();
            for (equation, pin) in path.pins.iter().enumerate() {
                let Some(Pin { flight, time, across, .. }) = *pin else { continue };
                let mut place = Block::zeros();
                let velocity = across * (time - path.flights[flight].time);
                place.set_row(
                    equation,
                    &Change::from(Tangent { position: across, velocity }).transpose(),
                );
                diagonal[first][(equation, equation)] = 0.0;
                match terms[first + flight].last_mut() {
                    Some((row, other_pin)) if *row == first => *other_pin += place,
                    _ => terms[first + flight].push((first, place)),
                }
            }
            for index in 1..path.flights.len() {
                let bounce = lawful_bounce(paths, (marble, index), physics)?;
                let spans = |from: f64| {
                    (bounce.after.time - from, path.flights[index].time - bounce.after.time)
                };
                let row = first + index;
                terms[row].push((row, Block::identity()));
                let own = tangent_map(&bounce.touch, true, spans(path.flights[index - 1].time));
                terms[row - 1].push((row, -own));
                if let Start::Marble { other, flight } = path.starts[index] {
                    let from = paths[other].flights[flight - 1].time;
                    let theirs = tangent_map(&bounce.touch, false, spans(from));
                    terms[firsts[other] + flight - 1].push((row, -theirs));
                }
            }
        }

        let (length, speed) = (physics.marble_radius, SPEED_LIKE_A_RADIUS * physics.unit_speed());
        let scales = Change::new(length, length, speed, speed);
        let weight = Block::from_diagonal(&scales.component_mul(&scales));
        let mut entries = Vec::with_capacity(2 * count);
        for terms in &mut terms {
            for at in 0..terms.len() {
                let (column, block) = terms[at];
                let weighted = product(&weight, &block.transpose());
                diagonal[column] += product(&block, &weighted);
                entries.extend(
                    terms[at + 1..]
                        .iter()
                        .map(|(row, other)| (*row, column, product(other, &weighted))),
                );
                terms[at].1 = weighted;
            }
        }
        Some(Self { factor: Cholesky::new(&diagonal, &entries)?, terms })
    }

    /// The change to add to each flight.
    ///
    /// `errors` has, for each flight, the lawful state less the flight's own, at its starting time.
    /// For a path's first flight it is how far the marble should move across each of its pins, and then two zeros.
    pub fn solve(&self, errors: &[Change]) -> Vec<Change> {
        let multipliers = self.factor.solve(errors);
        let change = |terms: &Vec<(usize, Block)>| {
            terms.iter().map(|(row, weighted)| weighted * multipliers[*row]).sum()
        };
        self.terms.iter().map(change).collect()
    }

    /// How hard each flight's equations pull on the paths, for the same `errors`. Where the changes are far
    /// larger than the errors, the hardest pull is at the bounce that no nearby path can make.
    pub fn pulls(&self, errors: &[Change]) -> Vec<f64> {
        self.factor.solve(errors).iter().map(Change::norm).collect()
    }
}
