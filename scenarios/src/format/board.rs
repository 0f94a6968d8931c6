//! The `board` section. What it leaves out is fitted to the scene.

use std::path::PathBuf;

use retrograde_show::settings::Need::{Artwork, Falling, Lattice, Pegboard};

use super::numbers::{EXTENTS, LENGTHS};
use super::parts::{Fills, Part};

retrograde_show::settings! {
    #[derive(Debug)]
    pub(crate) struct BoardSettings as "board" {
        /// A drawing or a picture to use as the board. It is shown as it was drawn, and marbles
        /// bounce off its shapes.
        file: Option<PathBuf> = None => flag_as("board").control("Your own board")
            .files(".svg,.svgz,.png,.webp,.gif,.jpg,.jpeg").needs(Pegboard)
            .replaces(&[
                "board.text", "board.parts", "board.size", "board.rows", "board.peg_spacing",
                "board.peg_radius",
            ]);
        /// Words to use as the board. They are set in the look's `font`, if it has one.
        text: Option<String> = None => flag_as("board-text").control("Or a board of words").needs(Pegboard)
            .replaces(&[
                "board.file", "board.parts", "board.size", "board.rows", "board.peg_spacing",
                "board.peg_radius",
            ]);
        /// What the filled shapes of such a board are, unless they are labelled. Marbles bounce off
        /// solid ones, and fall through those that are set with pegs.
        fills: Fills = Fills::Auto => flag().control("Filled shapes").needs(Artwork);
        /// Pegs, fields, walls and spouts, in place of the usual pegs.
        parts: Option<Vec<Part>> = None => needs(Pegboard);
        /// The page on which `parts` are placed, in a unit of its own.
        size: Option<(f64, f64)> = None, in EXTENTS => unset("`(100, 40)`").needs(Pegboard);
        /// How many evenly spaced spouts the marbles are dropped from.
        spouts: Option<u32> = None, in 1..=retrograde_core::MOST_SPOUTS as u32 => unset("rain, or as drawn")
            .flag().control("Spouts").usual(&[1.0, 2.0, 3.0, 5.0, 8.0]).needs(Falling).needs(Pegboard);
        /// Rows of pegs.
        rows: Option<u32> = None, in 1..=200 => unset("fills the frame").needs(Lattice);
        /// The distance between neighbouring pegs. Marbles must fit through the gaps.
        peg_spacing: Option<f64> = None, in LENGTHS
            => unit("board units").unset("2, or fits the frame").needs(Lattice);
        /// The radius of a peg.
        peg_radius: Option<f64> = None, in LENGTHS
            => unit("board units").unset("0.25, or fits a song").needs(Lattice);
        /// The width of each semitone. It is raised to 2.09 marble radii if it is less.
        key_width: Option<f64> = None, in LENGTHS
            => unit("board units").unset("1, or fits the marbles");
    }
}

impl BoardSettings {
    /// Whether it sets anything that only the lattice of pegs has.
    pub fn shapes_the_lattice(&self) -> bool {
        self.rows.is_some() || self.peg_spacing.is_some() || self.peg_radius.is_some()
    }
}
