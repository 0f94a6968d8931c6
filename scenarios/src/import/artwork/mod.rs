//! Someone's artwork, read as a picture to show and as shapes for marbles to hit.
//!
//! The shapes are traced from pixels ([`trace`]), so that they are what can be seen: a stroke is as
//! wide as it looks, and what is clipped or covered is not there. An SVG drawing is painted for that
//! a second time, in colours that say what each shape is ([`marks`], [`cover`]). Only its circles
//! are taken exactly, as pegs.

mod cover;
mod marks;
mod outline;
mod svg;
mod trace;

use image::math::Rect;
use retrograde_core::{MOST_WALLS, Peg, Vec2, Wall};
use retrograde_show::look::{Bitmap, BoardPicture, Colour};
use retrograde_show::pixels::{self, Decoded, PixelsError, RgbaImage, bounds_of, cropped, resized};
use retrograde_show::text::Font;

use super::board::Axes;
use super::picture::without_ground;
use super::text::{LetteringError, Words};
pub(crate) use trace::Island;

/// The longer side at which shapes are traced, in pixels. Outlines are then true to half a pixel of
/// a 1080p frame.
const TRACED_SIDE: u32 = 1200;

/// The colour of words. The picture makes it dark where the ground is bright.
const LETTERS: Colour = Colour([0xe6; 3]);

/// Why a file or some words give no artwork.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArtworkError {
    #[error(transparent)]
    Pixels(#[from] PixelsError),
    #[error(transparent)]
    Lettering(#[from] LetteringError),
    #[error("there is nothing to be seen on its page: draw some shapes, lines or words")]
    Blank,
    #[error(
        "its outlines would take more than {} straight pieces of wall: simplify it, or label its \
         fine detail `art`",
        trace::MOST_CORNERS
    )]
    TooDetailed,
}

/// A drawing, a picture or words, in its own units, from the lower left corner of its page with y up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Artwork {
    pub page: Vec2,
    pub axes: Axes,
    /// What is shown. A drawing that has only plain pegs has none, since the theme draws those.
    pub picture: Option<BoardPicture>,
    /// The lower left and upper right corners of what is drawn.
    pub bounds: (Vec2, Vec2),
    /// Its circles, each with whether it is labelled solid.
    pub pegs: Vec<(Peg, bool)>,
    /// The middle of each spout's mouth, and its width.
    pub spouts: Vec<(Vec2, f64)>,
    /// The shapes that are labelled solid.
    pub solids: Vec<Island>,
    /// What has no label: the strokes, the filled shapes, and both of those as one.
    pub strokes: Vec<Island>,
    pub fills: Vec<Island>,
    pub silhouette: Vec<Island>,
    /// The middle lines of the strokes, between whose ends there may be narrow necks.
    pub middle_lines: Vec<Wall>,
    /// Whether any of its shapes is labelled.
    pub has_labels: bool,
    /// Whether its only filled shape is a broad and plain one across the page, to be set with pegs.
    pub is_surface: bool,
    /// Whether it has so many pegs that their gaps decide the size of the marbles.
    pub is_pegboard: bool,
    /// What could not be kept of it, a line each.
    pub warnings: Vec<String>,
}

impl Artwork {
    /// Whether it was drawn to be a board, so that its page is the board's. Any other is placed on one.
    pub fn is_board(&self) -> bool {
        self.has_labels || self.is_pegboard || self.is_surface
    }

    /// Reads an SVG drawing or any picture. What is shown has at most `side` pixels along a side.
    pub fn read(bytes: &[u8], side: u32) -> Result<Self, ArtworkError> {
        if pixels::svg::has_signature(bytes) {
            return svg::read(bytes, side);
        }
        let Decoded { pixels, warnings, .. } = Decoded::new(bytes, side)?;
        let mut artwork = Self::of_pixels(&pixels, side)?;
        artwork.warnings.extend(warnings);
        Ok(artwork)
    }

    /// Words in lines that suit a frame of this `aspect`.
    pub fn of_words(
        text: &str,
        font: Option<&Font>,
        aspect: f64,
        side: u32,
    ) -> Result<Self, ArtworkError> {
        Self::of_pixels(&Words::new(text, font)?.spaced_out(aspect, side, LETTERS), side)
    }

    /// A picture, in units of its pixels. Its shapes are what is opaque, or if all of it is, what
    /// differs from the colour round its edge.
    fn of_pixels(pixels: &RgbaImage, side: u32) -> Result<Self, ArtworkError> {
        let page = Vec2::new(pixels.width().into(), pixels.height().into());
        let (ink, bounds) = trimmed(pixels, (Vec2::zeros(), page)).ok_or(ArtworkError::Blank)?;
        let shown = within(&ink, side);
        let whole = within(&shown, TRACED_SIDE);
        // One that had clear margins has no ground, and one of a single colour is all figure.
        let figure = (ink.dimensions() == pixels.dimensions()).then(|| without_ground(&whole));
        let figure = figure.filter(|it| it.pixels().any(|pixel| pixel[3] > 0)).unwrap_or(whole);
        let cover: Vec<_> = figure.pixels().map(|pixel| pixel[3]).collect();
        let traced = trace::islands(&cover, figure.width() as usize, bounds);
        Ok(Self {
            page,
            axes: Axes { corner: Vec2::y() * page.y, is_y_down: true },
            picture: picture(shown, bounds),
            bounds,
            warnings: traced.is_none().then(too_detailed).into_iter().collect(),
            fills: traced.clone().unwrap_or_default(),
            silhouette: traced.unwrap_or_default(),
            ..Self::default()
        })
    }
}

const _: () = assert!(3 * trace::MOST_CORNERS < MOST_WALLS, "three layers must fit on one board");

fn too_detailed() -> String {
    "it is too detailed for marbles to bounce off, so they fall in front of it".to_owned()
}

fn picture(pixels: RgbaImage, corners: (Vec2, Vec2)) -> Option<BoardPicture> {
    Some(BoardPicture::new(corners, Bitmap::new(pixels.dimensions(), pixels.into_raw())?))
}

/// The picture, scaled down if it has more than `side` pixels along a side.
fn within(pixels: &RgbaImage, side: u32) -> RgbaImage {
    let scale = (f64::from(side) / f64::from(pixels.width().max(pixels.height()))).min(1.0);
    let scaled = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
    resized(pixels, scaled(pixels.width()), scaled(pixels.height()))
}

/// A picture that lies between two corners, without its clear margins, and the corners of that.
/// `None` if all of it is clear.
fn trimmed(pixels: &RgbaImage, corners: (Vec2, Vec2)) -> Option<(RgbaImage, (Vec2, Vec2))> {
    inked(pixels, corners).map(|(ink, corners)| (cropped(pixels, ink), corners))
}

/// The part of such a picture that is not clear: in pixels, and by its corners.
fn inked(pixels: &RgbaImage, (low, high): (Vec2, Vec2)) -> Option<(Rect, (Vec2, Vec2))> {
    let ink = bounds_of(pixels, |pixel| pixel[3] > 0)?;
    let size = Vec2::new(pixels.width().into(), pixels.height().into());
    let pixel = (high - low).component_div(&size);
    let place =
        |x: u32, y: u32| Vec2::new(low.x + f64::from(x) * pixel.x, high.y - f64::from(y) * pixel.y);
    let corners = (place(ink.x, ink.y + ink.height), place(ink.x + ink.width, ink.y));
    Some((ink, corners))
}
