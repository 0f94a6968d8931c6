//! The `Formation` and `Swarm` endings: points in mid-air.

use retrograde_core::{Ending, MOST_POINTS, Vec2};
use retrograde_show::look::Theme;
use retrograde_show::text::Font;

use super::draft::Draft;
use crate::format::{Fault, Pattern};
use crate::import::file::Kind;
use crate::import::picture::Picture;
use crate::import::text::Words;

/// The points of a logo unless the user says otherwise: enough for lettering within a badge.
const USUAL_POINTS: u32 = 500;

#[derive(Debug, thiserror::Error)]
enum PatternError {
    #[error("give one of `text`, `file` and `points`")]
    NotOne,
    #[error("{0} marbles in mid-air is past the limit of {MOST_POINTS}: use fewer")]
    TooMany(usize),
}

impl Draft<'_> {
    pub(super) fn formation(&mut self, pattern: Pattern) -> Result<Ending, Fault> {
        let points = self.points(pattern)?;
        self.fit_shape(|spec| Ending::formation(spec, &points))
    }

    pub(super) fn swarm(&mut self, pattern: Pattern) -> Result<Ending, Fault> {
        let points = self.points(pattern)?;
        Ok(self.on_board(&self.spec, None, |spec| Ending::swarm(spec, &points))?)
    }

    /// The font that was chosen for the scene's words, if one was.
    pub(super) fn font(&self) -> Option<&Font> {
        self.presentation.look.font.as_ref()?.content.as_ref()
    }

    fn points(&mut self, pattern: Pattern) -> Result<Vec<Vec2>, Fault> {
        let figure = match (pattern.text, pattern.file, pattern.points) {
            (Some(text), None, None) => Words::new(&text, self.font())
                .and_then(|words| words.figure(self.spec.aspect))
                .map_err(|error| Fault::new("text", error))?,
            (None, Some(file), None) => {
                let most = pattern.marbles.unwrap_or(USUAL_POINTS) as usize;
                if most > MOST_POINTS {
                    return Err(Fault::new("marbles", PatternError::TooMany(most)));
                }
                let (figure, warnings) = self.read("file", &file, Kind::Picture, |bytes| {
                    let picture = Picture::read(bytes)?;
                    Ok((picture.figure(most)?, picture.warnings))
                })?;
                self.warnings.extend(warnings);
                figure
            }
            (None, None, Some(points)) => {
                return Ok(points.iter().map(|(x, y)| Vec2::new(x.0, y.0)).collect());
            }
            _ => return Err(Fault::new("points", PatternError::NotOne)),
        };
        let colours = figure.colours(self.presentation.look.theme != Theme::Light);
        self.presentation.picture = colours.is_some();
        self.colours = colours.unwrap_or_default();
        Ok(figure.points)
    }
}
