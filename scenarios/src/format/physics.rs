//! The `physics` section. What it leaves out is fitted to the scene.

use std::ops::RangeInclusive;

use retrograde_core::Physics;
use retrograde_show::settings::Need::Pegboard;

use super::numbers::LENGTHS;

const RESTITUTIONS: RangeInclusive<f64> = 0.1..=1.0;

retrograde_show::settings! {
    #[derive(Debug)]
    pub(crate) struct PhysicsSettings as "physics" {
        /// How fast marbles gather speed. Left out, it grows with the height of a scene taller than
        /// 14 peg spacings, to at most 160, so that they never seem to float.
        gravity: Option<f64> = None, in 0.01..=100_000.0
            => unit("board units a second²").unset("40, or fits a song");
        /// The radius of every marble.
        marble_radius: Option<f64> = None, in LENGTHS
            => unit("board units").unset("0.3, or fits a song");
        /// How much of its closing speed a bounce gives back. A `Swarm` always uses 1.
        restitution: RestitutionSettings = RestitutionSettings::default() => needs(Pegboard);
    }

    #[derive(Debug)]
    pub(crate) struct RestitutionSettings as "restitution" {
        /// The share of its closing speed that a marble keeps off a peg.
        peg: f64 = Physics::default().restitution.peg, in RESTITUTIONS => unit("share");
        /// The share of its closing speed that a marble keeps off a wall.
        wall: f64 = Physics::default().restitution.wall, in RESTITUTIONS => unit("share");
        /// The share of its closing speed that a marble keeps off another.
        marble: f64 = Physics::default().restitution.marble, in RESTITUTIONS => unit("share");
    }
}

impl PhysicsSettings {
    pub fn laws(&self) -> Physics {
        let mut laws = Physics::default();
        laws.gravity = self.gravity.unwrap_or(laws.gravity);
        laws.marble_radius = self.marble_radius.unwrap_or(laws.marble_radius);
        let RestitutionSettings { peg, wall, marble } = self.restitution;
        (laws.restitution.peg, laws.restitution.wall, laws.restitution.marble) =
            (peg, wall, marble);
        laws
    }
}
