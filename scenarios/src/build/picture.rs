//! A `Picture` ending: bins whose marbles are a picture's pixels.

use retrograde_core::Ending;

use super::draft::Draft;
use crate::format::{self, Fault, Pattern};
use crate::import::file::Kind;
use crate::import::picture::{DEFAULT_MARBLES, Picture};

impl Draft<'_> {
    pub(super) fn picture(&mut self, written: format::Picture) -> Result<Ending, Fault> {
        let format::Picture { file, marbles, backing, mid_air, .. } = written;
        if mid_air {
            return self.formation(Pattern { file: Some(file), marbles, ..Pattern::default() });
        }
        let (warnings, (mosaic, scaled)) = self.read("file", &file, Kind::Picture, |bytes| {
            let picture = Picture::read(bytes)?;
            let mosaic = picture.mosaic(marbles.unwrap_or(DEFAULT_MARBLES), backing)?;
            Ok((picture.warnings, mosaic))
        })?;
        self.warnings.extend(warnings.into_iter().chain(scaled));
        let counts: Vec<_> = mosaic.piles.iter().map(|pile| pile.len() as u32).collect();
        self.presentation.picture = true;
        self.mosaic = Some(mosaic);
        self.pour(&counts)
    }
}
