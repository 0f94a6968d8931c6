//! How marbles come to rest in bins.

use serde::{Deserialize, Serialize};

use crate::Physics;

/// The two laws that a bin adds to those of the board.
///
/// A bin's floor, and the marbles that are at rest on it, do not move. A marble that meets either
/// bounces by the usual law, with this `restitution`. If it closes at no more than `rest_speed`, it
/// stays where it touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settling {
    /// The share of the normal speed that the floor or a pile returns.
    pub restitution: f64,
    /// The fastest landing that ends in rest.
    pub rest_speed: f64,
}

impl Settling {
    /// The largest `rest_speed` that the audit accepts, in units of `√(g·r)`: the speed that a
    /// marble gains in falling its own diameter.
    pub const FASTEST_REST: f64 = 2.0;

    /// A pile is dull, since each marble in it takes a share of a blow. The hop that the rule of
    /// rest cuts off is then under a twentieth of a radius high.
    const PILE_RESTITUTION: f64 = 0.15;

    /// The laws for marbles of this size, under this gravity.
    pub fn suited_to(physics: &Physics) -> Self {
        let rest_speed = Self::FASTEST_REST * physics.unit_speed();
        Self { restitution: Self::PILE_RESTITUTION, rest_speed }
    }
}
