//! An SVG drawing as a board.
//!
//! A circle is a peg, a stroke with no fill is a wall, and any other filled shape is a field of
//! pegs. Shapes are told apart by their geometry, since drawing programs save the same circle as a
//! `circle`, an `ellipse` or a `path`.

mod outline;
mod paint;

use retrograde_core::Vec2;
use retrograde_core::design::{Design, DesignError, Field, MOST_SEGMENTS, Shape};
use retrograde_show::pixels::svg::usvg::{FillRule, Group, Node, Path, Transform};
use retrograde_show::pixels::svg::{Drawing, Role, SvgError};

use super::board::{Axes, DrawnBoard};
use outline::Outline;
use paint::Ink;

/// The furthest that the straight pieces of a curve stray from it, as a share of the page's width:
/// half a pixel of a 1080p frame.
const FLATNESS: f64 = 1.0 / 4000.0;

/// The share of the page's width and height that a shape must span to be its background.
const WHOLE_PAGE: f64 = 0.99;

const TOO_DETAILED: DesignError =
    DesignError::TooMany { what: "straight pieces in its lines and curves", limit: MOST_SEGMENTS };

/// Why a drawing gives no board.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BoardError {
    #[error(transparent)]
    Svg(#[from] SvgError),
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error("the shape at {place} needs {needs}")]
    BadShape { place: String, needs: &'static str },
    #[error("at {place}, {error}")]
    BadSpout { place: String, error: DesignError },
    #[error("the drawing has no pegs on its page: draw circles, filled shapes or words")]
    NoPegs,
}

/// What one element becomes, in the page's units with y up.
enum Part {
    Peg { centre: Vec2, radius: f64 },
    Wall(Vec<Vec2>),
    Field(Shape),
    Spout { mouth: Vec2, width: f64 },
}

impl Part {
    /// A place by which its author can find it.
    fn place(&self) -> Vec2 {
        match self {
            Self::Peg { centre: place, .. } | Self::Spout { mouth: place, .. } => *place,
            Self::Wall(points) => points[0],
            Self::Field(shape) => 0.5 * (shape.bounds().0 + shape.bounds().1),
        }
    }

    fn add_to(&self, design: Design) -> Design {
        match self {
            Self::Peg { centre, radius } => design.peg(*centre, *radius),
            Self::Wall(points) => design.wall(points.iter().copied()),
            Self::Field(shape) => design.field(Field::new(shape.clone()).outlined()),
            Self::Spout { mouth, width } => design.spout(*mouth, *width),
        }
    }
}

/// The board that an SVG file draws, and a line for each thing that was left out.
pub(crate) fn board(bytes: &[u8]) -> Result<(DrawnBoard, Vec<String>), BoardError> {
    let Drawing { tree, origin, warnings, .. } = Drawing::parse(bytes)?;
    let page = Vec2::new(tree.size().width().into(), tree.size().height().into());
    let mut reader = Reader { page, parts: Vec::new(), points: 0, warnings };
    reader.group(tree.root(), Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, page.y as f32))?;
    reader.drop_background();

    let Reader { parts, warnings, .. } = reader;
    let axes = Axes { corner: origin + Vec2::y() * page.y, is_y_down: true };
    let design = parts.iter().fold(Design::new(page.x, page.y), |so_far, it| it.0.add_to(so_far));
    let plan = design.plan().map_err(|error| match error {
        DesignError::NoPegs => BoardError::NoPegs,
        DesignError::BadPart { part, needs } => {
            BoardError::BadShape { place: axes.describe(parts[part].0.place()), needs }
        }
        DesignError::LowSpout { at, .. } | DesignError::StraySpout { at, .. } => {
            BoardError::BadSpout { place: axes.describe(at), error }
        }
        other => other.into(),
    })?;
    Ok((DrawnBoard::new(plan, axes, |part, place| parts[part].1.at(place)), warnings))
}

struct Reader<'a> {
    page: Vec2,
    parts: Vec<(Part, Ink<'a>)>,
    /// The points of all outlines so far.
    points: usize,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Reads a group, whose parent's coordinates `to_page` maps to the page's.
    fn group(&mut self, group: &'a Group, to_page: Transform) -> Result<(), DesignError> {
        let to_page = to_page.pre_concat(group.transform());
        if group.mask().is_some() || self.is_cropped(group, to_page) {
            self.warn("its clips and masks are ignored; cut the shapes themselves to size");
        }
        for node in group.children() {
            match node {
                _ if !is_shown(node) => {}
                _ if is_spout(node) && !holds_spouts(node) => self.spout(node, to_page),
                Node::Group(inner) => self.group(inner, to_page)?,
                Node::Text(text) => self.group(text.flattened(), to_page)?,
                Node::Path(path) => self.path(path, to_page)?,
                Node::Image(_) => self.warn("its pictures are left out; trace them into paths"),
            }
        }
        Ok(())
    }

    /// Whether a clip hides any of the page. Figma clips every export to its frame, which does not.
    fn is_cropped(&self, group: &Group, to_page: Transform) -> bool {
        group.clip_path().is_some_and(|clip| {
            let to_page = to_page.pre_concat(clip.transform());
            let bounds = clip.root().bounding_box().and_then(|it| it.transform(to_page));
            !bounds
                .is_some_and(|it| self.is_whole(Vec2::new(it.width().into(), it.height().into())))
        })
    }

    fn is_whole(&self, size: Vec2) -> bool {
        size >= WHOLE_PAGE * self.page
    }

    fn spout(&mut self, node: &Node, to_page: Transform) {
        if let Some(bounds) = node.bounding_box().and_then(|bounds| bounds.transform(to_page)) {
            // With y up, the box's least y is the lower edge, through which marbles leave.
            let mouth = Vec2::new(bounds.left().midpoint(bounds.right()).into(), bounds.y().into());
            self.parts.push((Part::Spout { mouth, width: bounds.width().into() }, Ink::NONE));
        }
    }

    fn path(&mut self, path: &'a Path, to_page: Transform) -> Result<(), DesignError> {
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0);
        let outlines =
            Outline::all(path.data(), to_page, FLATNESS * self.page.x).ok_or(TOO_DETAILED)?;
        let fill = fill.filter(|_| outlines.iter().any(Outline::has_area));
        let Some(paint) = fill.map(|it| it.paint()).or(stroke.map(|it| it.paint())) else {
            return Ok(());
        };
        let ink = Ink::new(paint, to_page);
        if let Some(circles) = outline::separate_circles(&outlines) {
            let pegs = circles.into_iter().map(|(centre, radius)| Part::Peg { centre, radius });
            self.parts.extend(pegs.map(|peg| (peg, ink)));
            return Ok(());
        }
        let lines: Vec<_> = outlines.into_iter().map(|outline| outline.points).collect();
        self.points += lines.iter().map(Vec::len).sum::<usize>();
        if self.points > MOST_SEGMENTS {
            return Err(TOO_DETAILED);
        }
        match fill.map(|fill| fill.rule()) {
            Some(FillRule::EvenOdd) => self.parts.push((Part::Field(Shape::even_odd(lines)), ink)),
            Some(FillRule::NonZero) => self.parts.push((Part::Field(Shape::non_zero(lines)), ink)),
            None => self.parts.extend(lines.into_iter().map(|line| (Part::Wall(line), ink))),
        }
        Ok(())
    }

    /// Drawing programs save a page's colour as a rectangle behind everything. As a field it would
    /// bury the drawing, so it counts as one only if nothing else has pegs.
    fn drop_background(&mut self) {
        let is_background = |part: &Part| {
            let Part::Field(shape) = part else { return false };
            let (low, high) = shape.bounds();
            let size = high - low;
            let of_rectangle = size.product() / size.sum();
            self.is_whole(size) && shape.thickness() >= WHOLE_PAGE * of_rectangle
        };
        let behind = self.parts.iter().take_while(|(part, _)| is_background(part)).count();
        let has_pegs = |(part, _): &(Part, Ink)| matches!(part, Part::Peg { .. } | Part::Field(_));
        if behind > 0 && self.parts[behind..].iter().any(has_pegs) {
            self.parts.drain(..behind);
            self.warn(
                "the rectangle that covers its page is taken for a background; \
                 make it a little smaller to fill it with pegs",
            );
        }
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.to_owned());
        }
    }
}

/// Whether any of a node is not hidden. A shape with no paint is not: it may mark a spout.
fn is_shown(node: &Node) -> bool {
    match node {
        Node::Group(group) => group.opacity().get() > 0.0 && group.children().iter().any(is_shown),
        Node::Text(text) => text.flattened().children().iter().any(is_shown),
        Node::Path(path) => path.is_visible() || path.fill().is_none() && path.stroke().is_none(),
        Node::Image(image) => image.is_visible(),
    }
}

fn is_spout(node: &Node) -> bool {
    Role::of(node) == Some(Role::Spout)
}

/// Whether this is a group of several spouts, as against the drawing of one.
fn holds_spouts(node: &Node) -> bool {
    let Node::Group(group) = node else { return false };
    group.children().iter().any(|child| is_spout(child) || holds_spouts(child))
}
