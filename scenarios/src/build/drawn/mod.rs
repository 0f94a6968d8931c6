//! Puts an ending under a board that was drawn, in place of the lattice.
//!
//! A board of `parts` is as its author wrote it. Artwork becomes a board only once the ending is
//! known, since the pegs that it needs depend on the marbles, the targets and the frame.

mod arrange;
mod parts;
mod placing;
mod sheet;

use std::cell::OnceCell;
use std::path::Path;

use retrograde_core::{BoardSpec, Ending, EndingError, Finish, Vec2};
use retrograde_show::look::{BoardArt, Colour};

use super::artwork::drawing_side;
use super::draft::Draft;
use crate::error::{Problem, SceneError};
use crate::format::{BoardSettings, Fault};
use crate::import::artwork::Artwork;
use crate::import::board::{DrawnBoard, PartLook};
use crate::import::file::{self, Kind};
use crate::overrides::Overrides;
use arrange::Arranger;
use parts::Source;

/// The least width of a marble on artwork, which competes for the eye, as a share of the frame's
/// shorter side. Narrow keys and a crowd can still make it less.
pub(super) const LEGIBLE_ON_ARTWORK: f64 = 1.0 / 66.0;

/// The page of a scenario's `parts`, unless it gives a `size`.
const USUAL_PAGE: Vec2 = Vec2::new(100.0, 40.0);

/// The largest marble that may be asked for, as a multiple of the one that suits a board. That one
/// is half as wide as the usual gap.
const MOST_OVERSIZE: f64 = 2.0;

/// The most pixels along a side of a board's picture, however large the frame.
const LARGEST_PICTURE: u32 = 4096;

/// The pixels along a side of the pictures of a board that is only sketched.
const SKETCHED_PICTURE: u32 = 640;

#[derive(Debug, thiserror::Error)]
enum DrawnError {
    #[error("give the board one of a `file`, a `text` and `parts`")]
    SeveralKinds,
    #[error("`size` is the page on which `parts` are placed; a drawing has its own")]
    SizeAlone,
}

/// A drawn board, with what every fit of it needs.
pub(super) struct Drawn {
    /// The artwork that it is made from, unless it is of parts.
    artwork: Option<Artwork>,
    /// Artwork is arranged for the first ending that is put under it. Later fits change only gravity
    /// and the size of the marbles.
    pub board: OnceCell<DrawnBoard>,
    /// The radius of the largest marble that passes it well, as a share of its width.
    radius_share: f64,
}

fn page_of(board: &BoardSettings) -> Vec2 {
    board.size.map_or(USUAL_PAGE, |(width, height)| Vec2::new(width, height))
}

/// The board of a scenario's `parts`, even if it has no peg yet or a spout is out of place.
pub(crate) fn unchecked_parts(board: &BoardSettings, overrides: &Overrides) -> Option<DrawnBoard> {
    let read = |source: Source| match source {
        Source::File(path) => {
            let bytes = file::read_as(&overrides.files, path, Kind::Picture)?;
            Ok(Artwork::read(&bytes, SKETCHED_PICTURE)?)
        }
        Source::Words(text) => {
            Ok(Artwork::of_words(text, None, parts::ONE_LINE, SKETCHED_PICTURE)?)
        }
    };
    // A drawing that cannot be read is left out, so that the rest can still be edited.
    let read_or_skip =
        |source: Source| Ok(read(source).unwrap_or_else(|_: Problem| Artwork::default()));
    let sheet = parts::sheet(page_of(board), board.parts.as_ref()?, read_or_skip).ok()?;
    Some(sheet.board(sheet.design().unchecked_plan().ok()?))
}

impl Draft<'_> {
    /// Reads the board that the scenario draws, if it does.
    pub(super) fn read_board(&mut self) -> Result<(), Fault> {
        let BoardSettings { file, text, parts, size, .. } = &mut self.board;
        if size.is_some() && parts.is_none() {
            return Err(Fault::new("board.size", DrawnError::SizeAlone));
        }
        self.drawn = Some(match (file.clone(), text.clone(), parts.take()) {
            (None, None, None) => return Ok(()),
            (None, None, Some(parts)) => {
                let page = page_of(&self.board);
                let read = |source: Source| self.artwork("board.parts", source, parts::ONE_LINE);
                let board = parts::board(page, &parts, read)?;
                let radius_share = board.plan.marble_radius() / page.x;
                Drawn { artwork: None, board: board.into(), radius_share }
            }
            (Some(path), None, None) => self.drawn_from("board.file", Source::File(&path))?,
            (None, Some(text), None) => self.drawn_from("board.text", Source::Words(&text))?,
            (None, ..) => return Err(Fault::new("board.text", DrawnError::SeveralKinds)),
            (Some(_), ..) => return Err(Fault::new("board.file", DrawnError::SeveralKinds)),
        });
        Ok(())
    }

    fn drawn_from(&mut self, field: &'static str, source: Source) -> Result<Drawn, Fault> {
        let artwork = self.artwork(field, source, self.spec.aspect);
        let artwork = artwork.map_err(|problem| Fault::new(field, problem))?;
        let shape = self.presentation.export.shape();
        let radius_share =
            arrange::radius_share(&artwork, shape).map_err(|problem| match source {
                Source::File(path) => Fault::new(field, SceneError::new(path.display(), problem)),
                Source::Words(_) => Fault::new(field, problem),
            })?;
        Ok(Drawn { artwork: Some(artwork), board: OnceCell::new(), radius_share })
    }

    /// Reads the artwork that this field names. Words are set in lines that suit this `aspect`.
    fn artwork(
        &mut self,
        field: &'static str,
        source: Source,
        aspect: f64,
    ) -> Result<Artwork, Problem> {
        let side = drawing_side(self.presentation.export.size).min(LARGEST_PICTURE);
        let mut read = |path: &Path| {
            let parse = |bytes: &[u8]| Ok(Artwork::read(bytes, side)?);
            self.read(field, path, Kind::Picture, parse).map_err(|fault| fault.problem)
        };
        let artwork = match source {
            Source::File(path) => read(path)?,
            Source::Words(text) => {
                let font = self.presentation.look.font.as_ref().and_then(|it| it.content.as_ref());
                Artwork::of_words(text, font, aspect, side)?
            }
        };
        self.warnings.extend(artwork.warnings.iter().map(|line| format!("the board: {line}")));
        Ok(artwork)
    }

    /// Whether the board is made from a drawing, a picture or words.
    pub(super) fn has_artwork(&self) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| drawn.artwork.is_some())
    }

    /// The ending that `build` makes, under the drawn board if there is one. So many evenly spaced
    /// `spouts` will be put over it.
    ///
    /// The board is as wide as the targets, and marbles must pass its gaps. Over keys and pads the
    /// marbles shrink until they do. Bins and formations would shrink with their marbles, so there
    /// the board grows.
    pub(super) fn on_board(
        &self,
        spec: &BoardSpec,
        spouts: Option<usize>,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, EndingError> {
        let Some(Drawn { artwork, board, radius_share }) = &self.drawn else { return build(spec) };
        let (lattice, mut spec) = (*spec, *spec);
        // The lattice is about to be replaced, so it need not be tall or let the marbles through.
        spec.rows = Some(1);
        let mut ending = build(&spec)?;
        let ((left, right, _), radius) = (ending.span(), spec.physics.marble_radius);
        let suited = radius_share * (right - left);
        if radius > suited {
            if !matches!(ending.finish(), Finish::Rebound | Finish::Finale { .. }) {
                ending = ending.widened_to(radius / radius_share);
            } else if self.physics.marble_radius.is_none() {
                spec.physics.marble_radius = suited;
                ending = build(&spec)?;
            } else if radius >= MOST_OVERSIZE * suited {
                let (diameter, gap) = (2.0 * radius, 2.0 * MOST_OVERSIZE * suited);
                return Err(EndingError::MarblesTooWide { diameter, gap });
            }
        }
        let arrange = || {
            let (frame, fills) = (self.presentation.export.shape(), self.board.fills);
            Arranger { artwork: artwork.as_ref()?, fills, ending: &ending, lattice, spouts, frame }
                .board()
        };
        let board = match board.get() {
            Some(board) => board,
            None => arrange().map(|it| board.get_or_init(|| it)).ok_or(EndingError::NoPegs)?,
        };
        let (left, right, floor) = ending.span();
        ending.on(&board.plan.parts(left, right, floor))
    }

    /// Gives the presentation the colours and the pictures of the drawn board that stands over `ending`.
    pub(super) fn dress_board(&mut self, ending: &Ending) {
        let Some(board) = self.drawn.as_ref().and_then(|drawn| drawn.board.get()) else { return };
        // The side walls and the targets' own come first.
        let walls = ending.board().walls().len();
        let undrawn = walls.saturating_sub(board.wall_looks.len());
        let colours = |first: usize, looks: &[PartLook]| -> Vec<Option<Colour>> {
            let all = std::iter::repeat_n(None, first).chain(looks.iter().map(|look| look.colour));
            if looks.iter().any(|look| look.colour.is_some()) { all.collect() } else { Vec::new() }
        };
        let pictured = |first: usize, looks: &[PartLook]| {
            (first..)
                .zip(looks)
                .filter_map(|(index, look)| look.is_pictured.then_some(index))
                .collect()
        };
        let (left, right, floor) = ending.span();
        let place = |at: Vec2| Vec2::new(left, floor) + at * ((right - left) / board.plan.size().x);
        self.presentation.board_colours.pegs = colours(0, &board.peg_looks);
        self.presentation.board_colours.walls = colours(undrawn, &board.wall_looks);
        self.presentation.board_art = BoardArt {
            pictures: board.pictures.iter().map(|(_, picture)| picture.moved(place)).collect(),
            pictured_pegs: pictured(0, &board.peg_looks),
            pictured_walls: pictured(undrawn, &board.wall_looks),
            drawn_walls: undrawn..walls,
        };
    }
}
