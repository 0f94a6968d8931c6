//! How an ending is to be solved.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The tolerances that can be solved to. Below them, rounding alone could break the promise.
pub const TOLERANCES: RangeInclusive<f64> = 1e-9..=0.2;

/// The hits per marble that can be asked for.
pub const COLLISIONS: RangeInclusive<f64> = 0.0..=8.0;

/// A way to get from final conditions to a take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// Lookup paths, spliced with on-demand reverse simulation through collisions.
    #[default]
    Splice,
    /// Forward samples only. Marbles never touch.
    Samples,
    /// Plain reverse simulation, which gains energy and explodes.
    Naive,
    /// The control: marbles released at random and simulated forwards.
    Drop,
}

/// The choices that decide which take an ending gets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolveSettings {
    /// The method.
    pub method: Method,
    /// The largest bounce error allowed, from 1e-9 to 0.2.
    pub tolerance: f64,
    /// The seed of every random choice.
    pub seed: u64,
    /// The marble hits to aim for, per marble, from 0 to 8. `None` aims for those of chance.
    pub collisions: Option<f64>,
    /// Whether the take is to be refined into a [`Proof`](crate::precise::Proof), and be its run.
    pub prove: bool,
}

impl Default for SolveSettings {
    fn default() -> Self {
        Self { method: Method::Splice, tolerance: 1e-9, seed: 1, collisions: None, prove: false }
    }
}
