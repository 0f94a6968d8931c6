//! The numbers in the laws of motion.

use serde::{Deserialize, Serialize};

/// The share of the normal speed that each kind of bounce returns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restitution {
    /// Marble against peg.
    pub peg: f64,
    /// Marble against wall.
    pub wall: f64,
    /// Marble against marble.
    pub marble: f64,
}

impl Restitution {
    /// No bounce loses energy.
    pub const ELASTIC: Self = Self { peg: 1.0, wall: 1.0, marble: 1.0 };

    /// The restitutions under which a forward run undoes these bounces.
    pub fn inverse(self) -> Self {
        Self { peg: self.peg.recip(), wall: self.wall.recip(), marble: self.marble.recip() }
    }
}

/// The laws that every marble obeys. Marbles are equal, frictionless discs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Physics {
    /// Downward acceleration, in units a second squared.
    pub gravity: f64,
    /// The radius of every marble.
    pub marble_radius: f64,
    /// How lively the bounces are.
    pub restitution: Restitution,
}

impl Default for Physics {
    fn default() -> Self {
        let restitution = Restitution { peg: 0.8, wall: 0.8, marble: 1.0 };
        Self { gravity: 40.0, marble_radius: 0.3, restitution }
    }
}

impl Physics {
    /// `√(g·r)`: the natural unit of speed, against which slow bounces are judged.
    pub fn unit_speed(&self) -> f64 {
        (self.gravity * self.marble_radius).sqrt()
    }

    /// `√(r/g)`: the natural unit of time, in which a marble covers its radius at the unit speed.
    pub fn unit_time(&self) -> f64 {
        self.marble_radius / self.unit_speed()
    }
}
