//! The `board`, `physics` and `solver` sections. What they leave out keeps the engine's default.

use retrograde_core::{BoardSpec, Method, Physics, SolveSettings};
use serde::Deserialize;

use super::numbers::{Bounce, Collisions, Gravity, Length, Rows, Tolerance};
use crate::Overrides;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "board")]
pub(super) struct BoardSettings {
    rows: Option<Rows>,
    peg_spacing: Option<Length>,
    peg_radius: Option<Length>,
    pub key_width: Option<Length>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "physics")]
pub(super) struct PhysicsSettings {
    pub gravity: Option<Gravity>,
    pub marble_radius: Option<Length>,
    restitution: RestitutionSettings,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "restitution")]
struct RestitutionSettings {
    peg: Option<Bounce>,
    wall: Option<Bounce>,
    marble: Option<Bounce>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "solver")]
pub(super) struct SolverSettings {
    method: Option<Method>,
    tolerance: Option<Tolerance>,
    seed: Option<u64>,
    collisions: Option<Collisions>,
}

impl BoardSettings {
    /// The board for a frame of this size in pixels.
    pub fn spec(&self, physics: &PhysicsSettings, (width, height): (u32, u32)) -> BoardSpec {
        let mut spec = BoardSpec::default();
        spec.physics = physics.laws();
        spec.aspect = f64::from(width) / f64::from(height);
        spec.rows = self.rows.map(|rows| rows.0);
        spec.peg_spacing = self.peg_spacing.map_or(spec.peg_spacing, |length| length.0);
        spec.peg_radius = self.peg_radius.map_or(spec.peg_radius, |length| length.0);
        spec
    }
}

impl PhysicsSettings {
    fn laws(&self) -> Physics {
        let mut laws = Physics::default();
        laws.gravity = self.gravity.map_or(laws.gravity, |gravity| gravity.0);
        laws.marble_radius = self.marble_radius.map_or(laws.marble_radius, |length| length.0);
        let (bounces, given) = (&mut laws.restitution, &self.restitution);
        bounces.peg = given.peg.map_or(bounces.peg, |bounce| bounce.0);
        bounces.wall = given.wall.map_or(bounces.wall, |bounce| bounce.0);
        bounces.marble = given.marble.map_or(bounces.marble, |bounce| bounce.0);
        laws
    }
}

impl SolverSettings {
    pub fn settings(&self, overrides: &Overrides) -> SolveSettings {
        let mut settings = SolveSettings::default();
        let tolerance = overrides.tolerance.or(self.tolerance.map(|tolerance| tolerance.0));
        settings.method = overrides.method.or(self.method).unwrap_or(settings.method);
        settings.tolerance = tolerance.unwrap_or(settings.tolerance);
        settings.seed = overrides.seed.or(self.seed).unwrap_or(settings.seed);
        settings.collisions = self.collisions.map(|collisions| collisions.0);
        settings
    }
}
