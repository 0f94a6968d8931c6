//! The `physics` section. What it leaves out keeps the engine's default.

use retrograde_core::Physics;
use serde::Deserialize;

use super::numbers::{Bounce, Gravity, Length};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "physics")]
pub(crate) struct PhysicsSettings {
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

impl PhysicsSettings {
    pub fn laws(&self) -> Physics {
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
