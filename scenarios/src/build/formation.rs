//! The `Formation` and `Swarm` endings: points in mid-air.

use retrograde_core::{Ending, Vec2};

use super::draft::Draft;
use crate::format::{Fault, Pattern};
use crate::import::text;

#[derive(Debug, thiserror::Error)]
#[error("give either `text` or `points`")]
struct TextOrPoints;

impl Draft<'_> {
    pub(super) fn formation(&self, pattern: Pattern) -> Result<Ending, Fault> {
        let points = self.points(pattern)?;
        self.fit(|spec| Ending::formation(spec, &points))
    }

    pub(super) fn swarm(&self, pattern: Pattern) -> Result<Ending, Fault> {
        Ok(Ending::swarm(&self.spec, &self.points(pattern)?)?)
    }

    fn points(&self, pattern: Pattern) -> Result<Vec<Vec2>, Fault> {
        match (pattern.text, pattern.points) {
            (Some(words), None) => {
                text::points(&words, self.spec.aspect).map_err(|error| Fault::new("text", error))
            }
            (None, Some(points)) => Ok(points.iter().map(|(x, y)| Vec2::new(x.0, y.0)).collect()),
            _ => Err(Fault::new("points", TextOrPoints)),
        }
    }
}
