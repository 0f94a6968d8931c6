//! A board from the `parts` that a scenario lists.

use std::path::Path;

use retrograde_core::Vec2;
use retrograde_core::design::{DesignError, Field, MOST_PARTS, Shape};

use super::placing::Placing;
use super::sheet::{Obstacles, Paint, Pegging, Sheet};
use crate::error::Problem;
use crate::format::{Fault, Fills, Part, Region, Spot};
use crate::import::artwork::Artwork;
use crate::import::board::{Axes, DrawnBoard};

/// The shape of a frame so wide that words are broken only where they say so.
pub(super) const ONE_LINE: f64 = 1000.0;

/// The distance between the pegs of a row or of a drawing's fills as a share of the page's width,
/// and their radius as a share of that distance. They are a field's.
const USUAL_SPACING: f64 = 1.0 / 26.0;
const PEG_SHARE: f64 = 0.125;

/// The most drawings and words on a board. Each is kept as a picture.
const MOST_PICTURES: usize = 16;

/// Where artwork comes from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    File(&'a Path),
    Words(&'a str),
}

/// The board that these parts make on a page of this size.
pub(super) fn board(
    page: Vec2,
    parts: &[Part],
    read: impl FnMut(Source) -> Result<Artwork, Problem>,
) -> Result<DrawnBoard, Fault> {
    let sheet = sheet(page, parts, read)?;
    let plan = sheet.design().plan().map_err(|mut error| match &mut error {
        DesignError::BadPart { part, .. }
        | DesignError::LowSpout { part, .. }
        | DesignError::StraySpout { part, .. } => {
            *part = sheet.origin_of(*part).unwrap_or_default();
            Fault::item("board.parts", *part, error)
        }
        DesignError::BadPage { .. } => Fault::new("board.size", error),
        _ => Fault::new("board.parts", error),
    })?;
    Ok(sheet.board(plan))
}

/// These parts on a page of this size, not yet checked.
pub(super) fn sheet(
    page: Vec2,
    parts: &[Part],
    mut read: impl FnMut(Source) -> Result<Artwork, Problem>,
) -> Result<Sheet, Fault> {
    let too_many = |what, limit| Fault::new("board.parts", DesignError::TooMany { what, limit });
    let is_picture = |part: &&Part| matches!(part, Part::Drawing { .. } | Part::Words { .. });
    if parts.iter().filter(is_picture).count() > MOST_PICTURES {
        return Err(too_many("drawings and words", MOST_PICTURES));
    }
    if parts.iter().map(|part| row_steps(part, page)).sum::<f64>() > MOST_PARTS as f64 {
        return Err(too_many("pegs in rows", MOST_PARTS));
    }
    let mut sheet = Sheet::new(page, Axes::UPWARDS);
    for (index, part) in parts.iter().enumerate() {
        sheet.origin = Some(index);
        add(&mut sheet, part, page, &mut read)
            .map_err(|it| Fault::item("board.parts", index, it))?;
    }
    Ok(sheet)
}

fn point((x, y): &Spot) -> Vec2 {
    Vec2::new(x.0, y.0)
}

/// The steps from a row's first peg to its last, which are no shorter than its spacing. 0 for any
/// other part.
fn row_steps(part: &Part, page: Vec2) -> f64 {
    /// Ends that are rounded to a few digits must not cost a row a peg.
    const ROUNDING: f64 = 1.01;
    let Part::Row { from, to, spacing, .. } = part else { return 0.0 };
    let spacing = spacing.map_or(USUAL_SPACING * page.x, |it| it.0);
    (ROUNDING * (point(to) - point(from)).norm() / spacing).floor()
}

fn add(
    sheet: &mut Sheet,
    part: &Part,
    page: Vec2,
    read: impl FnOnce(Source) -> Result<Artwork, Problem>,
) -> Result<(), Problem> {
    let paint = paint_of(part);
    match part {
        Part::Peg { at, radius, .. } => sheet.add(paint, |it| it.peg(point(at), radius.0)),
        Part::Row { from, to, spacing, radius, .. } => {
            let (steps, spacing) =
                (row_steps(part, page), spacing.map_or(USUAL_SPACING * page.x, |it| it.0));
            let radius = radius.map_or(PEG_SHARE * spacing, |it| it.0);
            for step in 0..=steps as u32 {
                let centre = point(from).lerp(&point(to), f64::from(step) / steps.max(1.0));
                sheet.add(paint.clone(), |it| it.peg(centre, radius));
            }
        }
        Part::Field { shape, pattern, spacing, radius, angle, outlined, .. } => {
            let whole_page = || Shape::rectangle(Vec2::zeros(), page);
            let field = Field::new(shape.as_ref().map_or_else(whole_page, shape_of));
            let mut field = field.pattern(*pattern).turned(angle.map_or(0.0, |angle| angle.0));
            if let Some(spacing) = spacing {
                field = field.spacing(spacing.0);
            }
            if let Some(radius) = radius {
                field = field.radius(radius.0);
            }
            sheet.add(paint, |it| it.field(if *outlined { field.outlined() } else { field }));
        }
        Part::Wall { points, .. } => sheet.add(paint, |it| it.wall(points.iter().map(point))),
        Part::Ramp { from, to, .. } => sheet.add(paint, |it| it.ramp(point(from), point(to))),
        Part::Funnel { at, neck, mouth, height, .. } => {
            sheet.add(paint, |it| it.funnel(point(at), neck.0, mouth.0, height.0));
        }
        Part::Arc { at, radius, from, to, .. } => {
            sheet.add(paint, |it| it.arc(point(at), radius.0, from.0, to.0));
        }
        Part::Spout { at, width } => sheet.add(paint, |it| it.spout(point(at), width.0)),
        Part::Drawing { file, at, size, angle, fills } => {
            let artwork = read(Source::File(file))?;
            add_artwork(
                sheet,
                &artwork,
                (point(at), size.0, angle.map_or(0.0, |it| it.0)),
                *fills,
                page,
            );
        }
        Part::Words { text, at, size, angle, fills } => {
            let artwork = read(Source::Words(text))?;
            add_artwork(
                sheet,
                &artwork,
                (point(at), size.0, angle.map_or(0.0, |it| it.0)),
                *fills,
                page,
            );
        }
    }
    Ok(())
}

/// Adds artwork with its middle at a place, with its longer side of a size, and turned by an angle.
fn add_artwork(
    sheet: &mut Sheet,
    artwork: &Artwork,
    (to, size, angle): (Vec2, f64, f64),
    fills: Fills,
    page: Vec2,
) {
    let (low, high) = artwork.bounds;
    let placing = Placing { from: 0.5 * (low + high), to, scale: size / (high - low).max(), angle };
    let obstacles = match fills {
        Fills::Auto if artwork.is_pegboard => Obstacles::Narrow,
        Fills::Auto | Fills::Solid => Obstacles::All,
        Fills::Pegs => Obstacles::Strokes,
    };
    let spacing = USUAL_SPACING * page.x;
    let pegging = Pegging { spacing, radius: PEG_SHARE * spacing };
    for shape in sheet.place(artwork, placing, obstacles, spacing) {
        sheet.add(Paint::Backdrop, |design| design.field(pegging.field(shape)));
    }
}

fn shape_of(region: &Region) -> Shape {
    match region {
        Region::Rectangle { from, to } => Shape::rectangle(point(from), point(to)),
        Region::Circle { at, radius, hole: None } => Shape::circle(point(at), radius.0),
        Region::Circle { at, radius, hole: Some(hole) } => Shape::ring(point(at), radius.0, hole.0),
        Region::Ellipse { at, radii } => Shape::ellipse(point(at), [radii.0.0, radii.1.0]),
        Region::Polygon { points } => Shape::polygon(points.iter().map(point)),
    }
}

fn paint_of(part: &Part) -> Paint {
    match part {
        Part::Peg { colour, .. }
        | Part::Row { colour, .. }
        | Part::Field { colour, .. }
        | Part::Wall { colour, .. }
        | Part::Ramp { colour, .. }
        | Part::Funnel { colour, .. }
        | Part::Arc { colour, .. } => Paint::Colours(colour.0.clone()),
        Part::Spout { .. } | Part::Drawing { .. } | Part::Words { .. } => Paint::Pictured,
    }
}
