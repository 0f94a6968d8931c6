//! A `Picture` ending: bins whose marbles are a picture's pixels.

use retrograde_core::Ending;

use super::draft::Draft;
use crate::format::{Fault, Picture};
use crate::import::file::Kind;
use crate::import::picture::{DEFAULT_MARBLES, Mosaic};

impl Draft<'_> {
    pub(super) fn picture(&mut self, picture: Picture) -> Result<Ending, Fault> {
        let written = picture.marbles.map(|count| count.0);
        let most = self.overrides.marbles.or(written).unwrap_or(DEFAULT_MARBLES);
        let mosaic = self
            .read("file", &picture.file, Kind::Picture, |bytes| Ok(Mosaic::read(bytes, most)?))?;
        self.warnings.extend(mosaic.changes);
        self.presentation.picture = true;
        self.pixels = mosaic.colours;
        self.fit(|spec| Ending::bins(spec, &mosaic.counts))
    }
}
