//! Silent marbles: those of a finale that start under its keys, and only fill the picture.

use crate::{Finish, Marble, Spout, Take};

impl Take {
    /// The height of a finale's keys, which come first among its targets.
    pub(crate) fn finale_keys(&self) -> Option<f64> {
        let first = self.targets.first().filter(|_| matches!(self.finish, Finish::Finale { .. }));
        first.map(|key| key.y)
    }

    /// Whether a height is under the keys of a finale.
    pub fn is_under_keys(&self, height: f64) -> bool {
        self.finale_keys().is_some_and(|keys| height < keys)
    }

    /// Whether a marble only fills a finale's picture. Its target is then its bin.
    pub fn is_silent(&self, marble: &Marble) -> bool {
        marble.flights.first().is_some_and(|release| self.is_under_keys(release.position.y))
    }

    /// The spouts over the board, which are all but those of silent marbles.
    pub fn top_spouts(&self) -> impl Iterator<Item = &Spout> {
        self.spouts.iter().filter(|spout| !self.is_under_keys(spout.y))
    }

    /// Whether marbles rain from above the whole board, since it has no spout over it.
    pub fn rains(&self) -> bool {
        self.top_spouts().next().is_none()
    }

    /// Whether it is a finale that has spouts for silent marbles.
    pub fn is_filled(&self) -> bool {
        self.spouts.iter().any(|spout| self.is_under_keys(spout.y))
    }
}
