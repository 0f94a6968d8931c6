//! The artwork of a drawn board, as it was drawn.

use std::sync::OnceLock;

use retrograde_core::{Spout, Vec2};
use retrograde_show::look::{BoardArt, BoardPicture};

use super::moment::Moment;
use crate::draw::{Canvas, Image, Rect, Rgba};
use crate::scenes::lost_marks::{is_lost, made_legible};
use crate::scenes::style::Style;

/// The longest side of a picture that is painted from, in pixels. Any graphics card takes this.
const LONGEST_SIDE: usize = 8192;

/// A board's artwork, made ready to paint when it is first seen.
pub(super) struct Artwork {
    pub art: BoardArt,
    /// Each picture at its own size, at half of that, and so on. Painters blend only four pixels, so
    /// thin lines would flicker in a picture that was shrunk to less than half.
    halvings: OnceLock<Vec<Vec<Image>>>,
}

impl Artwork {
    pub fn new(art: &BoardArt) -> Self {
        Self { art: art.clone(), halvings: OnceLock::new() }
    }

    /// The height of its highest part.
    pub fn top(&self) -> f64 {
        self.art.pictures.iter().map(|it| it.corners().1.y).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The colour in which a spout was drawn, if it was and that shows on this `ground`.
    pub fn colour_of(&self, spout: &Spout, ground: Rgba) -> Option<Rgba> {
        let inside = Vec2::new(spout.x, spout.y + 0.25 * spout.height);
        let colour = self.art.pictures.iter().rev().find_map(|it| it.colour_at(inside))?;
        Some(colour.into()).filter(|&colour| !is_lost(colour, ground))
    }

    pub fn shows_peg(&self, index: usize) -> bool {
        self.art.pictured_pegs.binary_search(&index).is_ok()
    }

    pub fn shows_wall(&self, index: usize) -> bool {
        self.art.pictured_walls.binary_search(&index).is_ok()
    }
}

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let Artwork { art, halvings } = &moment.stage.artwork;
    let halvings = halvings
        .get_or_init(|| art.pictures.iter().map(|it| halvings_of(it, moment.style())).collect());
    // What is lost on the ground keeps a line round it. The picture covers that line's inner half.
    let colours = &moment.stage.board_colours.walls;
    for &index in &art.pictured_walls {
        let colour = colours.get(index).copied().flatten().map(Rgba::from);
        if let Some(wall) = moment.take.walls.get(index)
            && colour.is_some_and(|colour| is_lost(colour, moment.inks().horizon))
        {
            let [from, to] = [wall.from, wall.to].map(|end| moment.view.pixel(end));
            canvas.line(from, to, 0.3 * moment.radius(), moment.inks().muted);
        }
    }
    for (picture, halvings) in art.pictures.iter().zip(halvings) {
        let [left, bottom, right, top] = picture.area;
        paint(canvas, moment.view.area([left, right], [bottom, top]), halvings);
    }
}

/// Paints the smallest of a picture's `halvings` that is no coarser than the canvas.
pub(in crate::scenes) fn paint(canvas: &mut Canvas, area: Rect, halvings: &[Image]) {
    let is_fine = |image: &&Image| image.width() as f64 >= area.width();
    if let Some(image) = halvings.iter().rfind(is_fine).or(halvings.first()) {
        canvas.picture(area, image, Rgba::WHITE);
    }
}

pub(in crate::scenes) fn halvings_of(picture: &BoardPicture, style: &Style) -> Vec<Image> {
    let whole = made_legible(&picture.pixels, style);
    let next = |image: &Image| (image.width().max(image.height()) > 1).then(|| halved(image));
    let all = std::iter::successors(Some(whole), next);
    all.filter(|image| image.width().max(image.height()) <= LONGEST_SIDE).collect()
}

fn halved(image: &Image) -> Image {
    let (width, height) = (image.width(), image.height());
    Image::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let (upper, lower) = (image.row(2 * y), image.row((2 * y + 1).min(height - 1)));
        let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
        let four = [upper[left], upper[right], lower[left], lower[right]];
        std::array::from_fn(|part| {
            ((four.iter().map(|it| u16::from(it[part])).sum::<u16>() + 2) / 4) as u8
        })
    })
}
