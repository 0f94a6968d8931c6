//! The places and velocities that both simulations step.

use crate::blocks::Pair;

/// The blocks in floats.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    /// 2m/(m + M) and 2M/(m + M).
    pub kicks: Pair<f64>,
    pub positions: Pair<f64>,
    pub velocities: Pair<f64>,
}

impl Blocks {
    pub fn bounce(&mut self) {
        let Pair { small, large } = self.velocities;
        let closing = small - large;
        self.velocities =
            Pair::new(small - self.kicks.large * closing, large + self.kicks.small * closing);
    }

    pub fn advance(&mut self, time: f64) {
        self.positions = self.positions.zip(&self.velocities, |x, v| x + v * time);
    }

    pub fn turn_round(&mut self) {
        self.velocities = self.velocities.map(|velocity| -velocity);
    }
}
