//! An SVG drawing as artwork.

use retrograde_core::{Peg, Vec2};
use retrograde_show::look::Colour;
use retrograde_show::pixels::svg::Drawing;
use retrograde_show::pixels::svg::usvg::NonZeroRect;
use retrograde_show::pixels::{PixelsError, RgbaImage};

use super::cover::{Cover, Grid};
use super::marks::{Class, Form, Mark, Marks};
use super::trace::{Island, area};
use super::{Artwork, ArtworkError, inked, picture, too_detailed, trimmed};
use crate::import::board::Axes;

/// A drawing with this many pegs was made to be a board. A mascot's eyes and buttons are fewer.
const PEGBOARD: usize = 16;

/// A lone shape is a surface to be set with pegs, and not a mark, if it spans this share of its
/// page's width, is this share of that thick, and fills this share of the box round it.
const SURFACE_SPAN: f64 = 0.9;
const SURFACE_THICKNESS: f64 = 1.0 / 8.0;
const SURFACE_FULLNESS: f64 = 0.6;

/// Colours that are this near to black or to white in every channel are what drawing programs start
/// with, such as Illustrator's #231f20. They mean no choice.
const NEAR_BLACK: u8 = 0x24;
const NEAR_WHITE: u8 = 0xf8;

pub(super) fn read(bytes: &[u8], side: u32) -> Result<Artwork, ArtworkError> {
    let drawing = Drawing::parse(bytes).map_err(PixelsError::from)?;
    let page = Vec2::new(drawing.page().width().into(), drawing.page().height().into());
    let area = drawn_area(&drawing).ok_or(ArtworkError::Blank)?;
    let corner = |x: f32, y: f32| Vec2::new(x.into(), page.y - f64::from(y));
    let corners = (corner(area.left(), area.bottom()), corner(area.right(), area.top()));
    let grid = Grid::over(corners);
    let mut marks = Marks::of(drawing.tree.root(), page, &grid);
    let cover = paint(&mut marks.marks, &grid).ok_or(ArtworkError::Blank)?;

    let peg = |mark: &Mark| match *mark {
        Mark { form: Form::Disc(peg, is_solid), class: Class::Peg, .. } => Some((peg, is_solid)),
        _ => None,
    };
    let pegs: Vec<_> = marks.marks.iter().filter_map(peg).collect();
    let count = |class: Class| marks.marks.iter().filter(|mark| mark.class == class).count();
    let trace = |classes: &[Class]| match classes.iter().any(|&class| count(class) > 0) {
        true => cover.islands(classes),
        false => Some(Vec::new()),
    };
    let solids = trace(&[Class::Solid]).ok_or(ArtworkError::TooDetailed)?;
    let [strokes, fills, silhouette] =
        [&[Class::Stroke][..], &[Class::Fill], &[Class::Stroke, Class::Fill]].map(trace);
    let is_pegboard = pegs.len() >= PEGBOARD;
    let is_surface =
        count(Class::Fill) == 1 && fills.as_ref().is_some_and(|it| is_surface(it, page));
    let is_board = marks.has_labels || is_pegboard || is_surface;
    let mut warnings = drawing.warnings.clone();
    match (is_board, &strokes, &fills, &silhouette) {
        (true, None, ..) | (true, _, None, _) => return Err(ArtworkError::TooDetailed),
        (false, .., None) => warnings.push(too_detailed()),
        _ => {}
    }

    let mut pixels = drawing.render(area, side).ok_or(PixelsError::TooLarge)?;
    let bounds = inked(&pixels, corners).map(|(_, bounds)| bounds);
    let bounds = bounds.or(marks.has_labels.then_some(corners)).ok_or(ArtworkError::Blank)?;
    if is_board {
        pegs.iter().for_each(|(peg, _)| leave_to_theme(peg, &mut pixels, corners));
    }
    Ok(Artwork {
        page,
        axes: Axes { corner: drawing.origin + Vec2::y() * page.y, is_y_down: true },
        picture: trimmed(&pixels, corners).and_then(|(pixels, corners)| picture(pixels, corners)),
        bounds,
        pegs,
        spouts: marks.spouts,
        solids,
        strokes: strokes.unwrap_or_default(),
        fills: fills.unwrap_or_default(),
        silhouette: silhouette.unwrap_or_default(),
        middle_lines: marks.middle_lines,
        has_labels: marks.has_labels,
        is_surface,
        is_pegboard,
        warnings,
    })
}

/// The part of the page that has any shapes, with a margin for their soft edges.
fn drawn_area(drawing: &Drawing) -> Option<NonZeroRect> {
    const MARGIN: f32 = 0.004;
    let shapes = drawing.tree.root().abs_layer_bounding_box()?;
    let margin = MARGIN * shapes.width().max(shapes.height());
    shapes
        .to_rect()
        .outset(margin, margin)?
        .intersect(&drawing.page().to_rect())?
        .to_non_zero_rect()
}

/// Paints the marks by class. A circle of which part is hidden is no peg, and is traced with the rest.
fn paint<'a>(marks: &mut [Mark], grid: &'a Grid) -> Option<Cover<'a>> {
    let (cover, mut has_changed) = (Cover::of(marks, grid)?, false);
    for mark in marks.iter_mut() {
        if let Form::Disc(peg, is_solid) = mark.form
            && cover.hides(&peg)
        {
            (mark.class, has_changed) = (if is_solid { Class::Solid } else { Class::Fill }, true);
        }
    }
    if has_changed { Cover::of(marks, grid) } else { Some(cover) }
}

/// Whether these are one broad shape across the page, with nothing drawn on it or cut out of it.
fn is_surface(fills: &[Island], page: Vec2) -> bool {
    let [island] = fills else { return false };
    let shape = island.shape(|corner| corner);
    let (low, high) = shape.bounds();
    island.inner.is_empty()
        && area(&island.shore) >= SURFACE_FULLNESS * (high - low).product()
        && high.x - low.x >= SURFACE_SPAN * page.x
        && shape.thickness() >= SURFACE_THICKNESS * page.x
}

/// Erases a peg from a picture that lies between two corners, if it is plain black or white and
/// stands alone on the bare page. The theme then draws it as one of its own.
fn leave_to_theme(peg: &Peg, pixels: &mut RgbaImage, (low, high): (Vec2, Vec2)) {
    /// The pixels beyond its rim that its soft edge may reach.
    const FRINGE: f64 = 1.5;
    let size = Vec2::new(pixels.width().into(), pixels.height().into());
    let scale = size.component_div(&(high - low));
    let centre = Vec2::new(peg.centre.x - low.x, high.y - peg.centre.y).component_mul(&scale);
    let radius = peg.radius * scale.max() + FRINGE;
    let span = |axis: usize| {
        (centre[axis] - radius - 1.0) as u32..(centre[axis] + radius + 2.0).min(size[axis]) as u32
    };
    let places = || span(1).flat_map(|y| span(0).map(move |x| (x, y)));
    let beyond = |(x, y): (u32, u32)| {
        (Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - centre).norm() - radius
    };
    let is_plain = |place: (u32, u32)| {
        let [red, green, blue, alpha] = pixels[place].0;
        match beyond(place) {
            ..=0.0 => alpha <= u8::MAX / 2 || is_no_choice(Colour([red, green, blue])),
            ..=1.0 => alpha == 0,
            _ => true,
        }
    };
    if places().all(is_plain) {
        places().filter(|&it| beyond(it) <= 0.0).for_each(|it| pixels[it].0 = [0; 4]);
    }
}

fn is_no_choice(Colour(channels): Colour) -> bool {
    channels.iter().all(|&it| it <= NEAR_BLACK) || channels.iter().all(|&it| it >= NEAR_WHITE)
}
