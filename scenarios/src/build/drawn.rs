//! Puts an ending under a board that was drawn, in place of the lattice.

use retrograde_core::{BoardSpec, Ending, EndingError, Finish, Vec2};

use super::draft::{Draft, Drawn};
use super::parts;
use crate::error::Problem;
use crate::format::Fault;
use crate::import::file::Kind;
use crate::import::svg;

/// The page of a scenario's `parts`, unless it gives a `size`.
const USUAL_PAGE: Vec2 = Vec2::new(100.0, 40.0);

/// The largest marble that may be asked for, as a multiple of the one that suits a board. That one
/// is half as wide as the usual gap.
const MOST_OVERSIZE: f64 = 2.0;

#[derive(Debug, thiserror::Error)]
enum DrawnError {
    #[error("give the board either a `file` or `parts`")]
    FileAndParts,
    #[error("`size` is the page on which `parts` are placed; a drawing has its own")]
    SizeAlone,
}

impl Draft<'_> {
    /// Reads the board that the scenario draws, if it does.
    pub(super) fn read_board(&mut self) -> Result<(), Fault> {
        let parse = |bytes: &[u8]| svg::board(bytes).map_err(Problem::from);
        let (board, warnings) = match (self.board.file.clone(), &self.board.parts) {
            (Some(_), Some(_)) => {
                return Err(Fault::new("board.file", DrawnError::FileAndParts));
            }
            (None, Some(parts)) => {
                let page = self.board.size.map(|(width, height)| Vec2::new(width, height));
                (parts::board(page.unwrap_or(USUAL_PAGE), parts)?, Vec::new())
            }
            _ if self.board.size.is_some() => {
                return Err(Fault::new("board.size", DrawnError::SizeAlone));
            }
            (Some(path), None) => self.read("board.file", &path, Kind::Picture, parse)?,
            (None, None) => return Ok(()),
        };
        self.warnings.extend(warnings.iter().map(|warning| format!("the board: {warning}")));
        let radius_share = board.plan.marble_radius() / board.plan.size().x;
        self.drawn = Some(Drawn { board, radius_share });
        Ok(())
    }

    /// The ending that `build` makes, under the drawn board if there is one.
    ///
    /// The board is as wide as the targets, and marbles must pass its gaps. Over keys and pads the
    /// marbles shrink until they do. Bins and formations would shrink with their marbles, so there
    /// the board grows.
    pub(super) fn on_board(
        &self,
        spec: &BoardSpec,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, EndingError> {
        let Some(Drawn { board, radius_share }) = &self.drawn else { return build(spec) };
        let mut spec = *spec;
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
        let (left, right, floor) = ending.span();
        ending.on(&board.plan.parts(left, right, floor))
    }

    /// Gives the picture the colours of the drawn board that stands over `ending`.
    pub(super) fn colour_board(&mut self, ending: &Ending) {
        let Some(Drawn { board, .. }) = &self.drawn else { return };
        let colours = &mut self.presentation.board_colours;
        if board.peg_colours.iter().any(Option::is_some) {
            colours.pegs.clone_from(&board.peg_colours);
        }
        if board.wall_colours.iter().any(Option::is_some) {
            // The side walls and the targets' own come first.
            let undrawn = ending.board().walls().len().saturating_sub(board.wall_colours.len());
            colours.walls = [&vec![None; undrawn][..], &board.wall_colours].concat();
        }
    }
}
