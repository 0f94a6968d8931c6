//! A board from the `parts` that a scenario lists.

use retrograde_core::Vec2;
use retrograde_core::design::{Design, DesignError, Field, Plan, Shape};
use retrograde_show::look::Colour;

use crate::format::{Fault, Part, Region, Spot};
use crate::import::board::{Axes, DrawnBoard, blend};

/// The board that these parts make on a page of this size.
pub(super) fn board(page: Vec2, parts: &[Part]) -> Result<DrawnBoard, Fault> {
    let design = parts.iter().fold(Design::new(page.x, page.y), |it, part| add(it, part, page));
    let plan = design.plan().map_err(|error| match error {
        DesignError::BadPart { part, .. }
        | DesignError::LowSpout { part, .. }
        | DesignError::StraySpout { part, .. } => Fault::item("board.parts", part, error),
        DesignError::BadPage { .. } => Fault::new("board.size", error),
        _ => Fault::new("board.parts", error),
    })?;
    let heights = heights(&plan, parts.len());
    Ok(DrawnBoard::new(plan, Axes::UPWARDS, |part, place| {
        let (colours, (bottom, top)) = (colours_of(&parts[part]), heights[part]);
        let step = 1.0 / (colours.len().max(2) - 1) as f64;
        let stops = (0..).zip(colours).map(|(index, &colour)| (f64::from(index) * step, colour));
        blend(&stops.collect::<Vec<_>>(), (top - place.y) / (top - bottom))
    }))
}

fn point((x, y): &Spot) -> Vec2 {
    Vec2::new(x.0, y.0)
}

fn add(design: Design, part: &Part, page: Vec2) -> Design {
    match part {
        Part::Peg { at, radius, .. } => design.peg(point(at), radius.0),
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
            design.field(if *outlined { field.outlined() } else { field })
        }
        Part::Wall { points, .. } => design.wall(points.iter().map(point)),
        Part::Ramp { from, to, .. } => design.ramp(point(from), point(to)),
        Part::Funnel { at, neck, mouth, height, .. } => {
            design.funnel(point(at), neck.0, mouth.0, height.0)
        }
        Part::Arc { at, radius, from, to, .. } => design.arc(point(at), radius.0, from.0, to.0),
        Part::Spout { at, width } => design.spout(point(at), width.0),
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

fn colours_of(part: &Part) -> &[Colour] {
    match part {
        Part::Peg { colour, .. }
        | Part::Field { colour, .. }
        | Part::Wall { colour, .. }
        | Part::Ramp { colour, .. }
        | Part::Funnel { colour, .. }
        | Part::Arc { colour, .. } => &colour.0,
        Part::Spout { .. } => &[],
    }
}

/// The least and the greatest height of each part's pegs and walls.
fn heights(plan: &Plan, parts: usize) -> Vec<(f64, f64)> {
    let pegs = plan.pegs().iter().map(|peg| [peg.centre.y; 2]).zip(plan.peg_parts());
    let walls = plan.walls().iter().map(|wall| [wall.from.y, wall.to.y]).zip(plan.wall_parts());
    let mut heights = vec![(f64::INFINITY, f64::NEG_INFINITY); parts];
    for ([one, other], &part) in pegs.chain(walls) {
        let (bottom, top) = heights[part];
        heights[part] = (bottom.min(one).min(other), top.max(one).max(other));
    }
    heights
}
