//! A board whose numbers are exact.

use super::decimal::Decimal;
use crate::{Board, Peg, Physics, Restitution, Wall};

/// The laws, the pegs and the walls of a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactBoard {
    /// Downward acceleration.
    pub gravity: Decimal,
    /// The radius of every marble.
    pub marble_radius: Decimal,
    /// The restitution of a peg, of a wall, and of another marble.
    pub restitution: [Decimal; 3],
    /// Each peg's x, y and radius.
    pub pegs: Vec<[Decimal; 3]>,
    /// Each wall's two ends.
    pub walls: Vec<[Decimal; 4]>,
}

impl ExactBoard {
    /// The board whose numbers are the shortest decimals of these floats, so that 0.8 is four fifths.
    pub fn new(physics: &Physics, pegs: &[Peg], walls: &[Wall]) -> Self {
        let Restitution { peg, wall, marble } = physics.restitution;
        Self {
            gravity: Decimal::of_f64(physics.gravity),
            marble_radius: Decimal::of_f64(physics.marble_radius),
            restitution: [peg, wall, marble].map(Decimal::of_f64),
            pegs: pegs.iter().map(|&peg| <[f64; 3]>::from(peg).map(Decimal::of_f64)).collect(),
            walls: walls.iter().map(|&wall| <[f64; 4]>::from(wall).map(Decimal::of_f64)).collect(),
        }
    }

    /// The same board in floats, with its pegs and walls in the same order.
    pub(super) fn rounded(&self) -> Board {
        fn floats<const N: usize, T: From<[f64; N]>>(numbers: &[Decimal; N]) -> T {
            numbers.each_ref().map(Decimal::to_f64).into()
        }
        let [peg, wall, marble] = floats(&self.restitution);
        let physics = Physics {
            gravity: self.gravity.to_f64(),
            marble_radius: self.marble_radius.to_f64(),
            restitution: Restitution { peg, wall, marble },
        };
        let pegs: Vec<Peg> = self.pegs.iter().map(floats).collect();
        let walls: Vec<Wall> = self.walls.iter().map(floats).collect();
        Board::of_fixtures(physics, &pegs, &walls, (f64::NEG_INFINITY, f64::INFINITY))
    }
}
