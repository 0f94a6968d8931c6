//! What each element of an SVG drawing is on a board.
//!
//! Shapes are told apart by their geometry, since drawing programs save the same circle as a
//! `circle`, an `ellipse` or a `path`.

use std::rc::Rc;

use retrograde_core::{Peg, Vec2, Wall};
use retrograde_show::pixels::svg::Role;
use retrograde_show::pixels::svg::tiny_skia::Mask;
use retrograde_show::pixels::svg::usvg::{Group, Node, Opacity, Paint, Path, Rect, Transform};

use super::cover::Grid;
use super::outline::{self, Outline};

/// The furthest that the straight pieces of a curve stray from it, as a share of the page's width.
const FLATNESS: f64 = 1.0 / 4000.0;

/// The share of the page's width and height that a background or a border spans, and of its area.
const WHOLE_PAGE: f64 = 0.97;

/// The radius of the largest circle that is a peg, as a share of the page's width. A larger one is
/// more likely a badge or a face, with other things drawn on it.
const LARGEST_PEG: f64 = 1.0 / 8.0;

/// What is less opaque than this is a shadow or a tint. It is no obstacle, and hides none.
const FAINT: f32 = 0.5;

/// The most clips, masks, filters and pictures whose own shapes are followed. Each takes a megabyte.
const MOST_MASKS: usize = 64;

/// What marbles make of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// It is labelled solid.
    Solid,
    /// A stroke with no fill.
    Stroke,
    /// Any other shape with no label.
    Fill,
    /// A circle that is taken exactly, and so is not traced.
    Peg,
    /// Decoration, which only hides what is under it.
    Art,
}

pub(super) enum Form<'a> {
    /// A path, the way from its coordinates to the page's, and which of its paints count.
    Path { path: &'a Path, to_page: Transform, is_filled: bool, is_stroked: bool },
    /// A circle, and whether it is labelled solid.
    Disc(Peg, bool),
    /// An embedded picture. Its mask is its shape.
    Picture,
}

/// One thing that is drawn.
pub(super) struct Mark<'a> {
    pub form: Form<'a>,
    pub class: Class,
    /// Where it shows, if it is clipped or masked.
    pub mask: Option<Rc<Mask>>,
}

/// What the groups round an element do to it.
#[derive(Clone)]
struct Context {
    to_page: Transform,
    role: Option<Role>,
    opacity: f32,
    mask: Option<Rc<Mask>>,
}

/// All that a drawing holds, in the page's units with y up.
#[derive(Default)]
pub(super) struct Marks<'a> {
    /// From the hindmost.
    pub marks: Vec<Mark<'a>>,
    pub spouts: Vec<(Vec2, f64)>,
    pub middle_lines: Vec<Wall>,
    pub has_labels: bool,
    page: Vec2,
    /// How many of the first marks cover the whole page.
    backgrounds: usize,
    masks: usize,
}

impl<'a> Marks<'a> {
    /// The marks of a drawing on a page of this size. Masks are made for `grid`.
    pub fn of(root: &'a Group, page: Vec2, grid: &Grid) -> Self {
        let to_page = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, page.y as f32);
        let mut marks = Self { page, ..Self::default() };
        marks.group(root, Context { to_page, role: None, opacity: 1.0, mask: None }, grid);
        // Drawing programs save a page's colour as a rectangle behind everything.
        if marks.backgrounds < marks.marks.len() {
            marks.marks[..marks.backgrounds].iter_mut().for_each(|mark| mark.class = Class::Art);
        }
        marks
    }

    fn group(&mut self, group: &'a Group, mut context: Context, grid: &Grid) {
        context.to_page = context.to_page.pre_concat(group.transform());
        context.opacity *= group.opacity().get();
        for node in group.children().iter().filter(|node| is_shown(node)) {
            let role = Role::of(node);
            self.has_labels |= role.is_some();
            let mut inner = Context { role: role.or(context.role), ..context.clone() };
            match node {
                _ if role == Some(Role::Spout) && !holds_spouts(node) => self.spout(node, &context),
                Node::Group(group) => {
                    if self.is_masked(group, context.to_page) {
                        inner.mask = self.mask(node, &context, grid).or(inner.mask);
                    }
                    self.group(group, inner, grid);
                }
                Node::Text(text) => self.group(text.flattened(), inner, grid),
                Node::Path(path) => self.path(path, &inner),
                Node::Image(_) => {
                    let Some(mask) = self.mask(node, &context, grid) else { continue };
                    let is_background = self.spans_page(node.bounding_box(), context.to_page);
                    inner.mask = Some(mask);
                    self.add(Form::Picture, Class::Fill, is_background, &inner);
                }
            }
        }
    }

    /// Whether a group shows as other than its shapes. Figma clips every export to its frame, which
    /// changes nothing.
    fn is_masked(&self, group: &Group, to_page: Transform) -> bool {
        let is_cropped = group.clip_path().is_some_and(|clip| {
            let to_page = to_page.pre_concat(group.transform()).pre_concat(clip.transform());
            let is_frame = |node: &Node| match node {
                Node::Path(path) => self.is_page(&self.outlines(path, to_page)),
                _ => self.spans_page(node.bounding_box(), to_page),
            };
            !clip.root().children().iter().any(is_frame)
        });
        is_cropped || group.mask().is_some() || !group.filters().is_empty()
    }

    fn mask(&mut self, node: &Node, context: &Context, grid: &Grid) -> Option<Rc<Mask>> {
        self.masks += 1;
        let mask = || grid.mask(node, context.to_page, context.mask.as_deref());
        (self.masks <= MOST_MASKS).then(mask)?.map(Rc::new)
    }

    fn spans_page(&self, bounds: Option<Rect>, to_page: Transform) -> bool {
        let bounds = bounds.and_then(|bounds| bounds.transform(to_page));
        bounds.is_some_and(|it| {
            Vec2::new(it.width().into(), it.height().into()) >= WHOLE_PAGE * self.page
        })
    }

    /// Whether some outlines are one that goes round the whole page.
    fn is_page(&self, outlines: &[Outline]) -> bool {
        let [outline] = outlines else { return false };
        let on_page = |point: &Vec2| point.sup(&Vec2::zeros()).inf(&self.page);
        let outline = Outline { points: outline.points.iter().map(on_page).collect() };
        outline.area() >= WHOLE_PAGE * self.page.product()
    }

    /// The lines of a path. One that is too intricate for them to be of any use has none.
    fn outlines(&self, path: &Path, to_page: Transform) -> Vec<Outline> {
        Outline::all(path.data(), to_page, FLATNESS * self.page.x).unwrap_or_default()
    }

    fn spout(&mut self, node: &Node, context: &Context) {
        if let Some(bounds) = node.bounding_box().and_then(|it| it.transform(context.to_page)) {
            // With y up, the box's least y is the lower edge, through which marbles leave.
            let mouth = Vec2::new(bounds.left().midpoint(bounds.right()).into(), bounds.y().into());
            self.spouts.push((mouth, bounds.width().into()));
        }
    }

    fn path(&mut self, path: &'a Path, context: &Context) {
        let (to_page, is_solid) = (context.to_page, context.role == Some(Role::Solid));
        let counts = |paint: &Paint, opacity: Opacity| {
            is_solid || context.opacity * opacity.get() * densest(paint) >= FAINT
        };
        let outlines = self.outlines(path, to_page);
        let stroke = path.stroke().filter(|it| counts(it.paint(), it.opacity()));
        // A solid with no paint at all is an unseen obstacle.
        let is_filled =
            path.fill().map_or(is_solid && stroke.is_none(), |it| counts(it.paint(), it.opacity()))
                && (outlines.is_empty() || outlines.iter().any(Outline::has_area));
        if !is_filled && stroke.is_none() {
            return;
        }
        let rim =
            stroke.map_or(0.0, |it| 0.5 * f64::from(it.width().get() * magnification(to_page)));
        let is_whole = stroke.is_none_or(|it| is_filled || it.dasharray().is_none());
        let is_small =
            |&(_, radius): &(Vec2, f64)| is_solid || radius + rim <= LARGEST_PEG * self.page.x;
        let circles = outline::separate_circles(&outlines).filter(|all| all.iter().all(is_small));
        if let Some(circles) = circles.filter(|_| is_whole && context.role != Some(Role::Art)) {
            let disc =
                |(centre, radius)| Form::Disc(Peg { centre, radius: radius + rim }, is_solid);
            let mark =
                |circle| Mark { form: disc(circle), class: Class::Peg, mask: context.mask.clone() };
            return self.marks.extend(circles.into_iter().map(mark));
        }
        let is_page = self.is_page(&outlines);
        let class = match (is_filled, is_page) {
            (true, _) => Class::Fill,
            // A border round the page is no lid or floor.
            (false, true) => Class::Art,
            (false, false) => Class::Stroke,
        };
        if class == Class::Stroke && context.role != Some(Role::Art) {
            let pieces = outlines.iter().flat_map(|outline| outline.points.array_windows());
            let room = retrograde_core::MOST_WALLS - self.middle_lines.len();
            self.middle_lines.extend(pieces.map(|&[from, to]| Wall { from, to }).take(room));
        }
        let form = Form::Path { path, to_page, is_filled, is_stroked: stroke.is_some() };
        self.add(form, class, is_page && is_filled, context);
    }

    /// Adds a mark of this `class`, unless a label gives it another.
    fn add(&mut self, form: Form<'a>, class: Class, covers_page: bool, context: &Context) {
        let class = match context.role {
            Some(Role::Solid) => Class::Solid,
            Some(Role::Art) => Class::Art,
            _ => class,
        };
        if covers_page && class != Class::Solid && self.backgrounds == self.marks.len() {
            self.backgrounds += 1;
        }
        self.marks.push(Mark { form, class, mask: context.mask.clone() });
    }
}

/// How many times longer a transform makes things, on average over the directions.
pub(super) fn magnification(transform: Transform) -> f32 {
    (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt()
}

/// The opacity of a paint where that is greatest.
fn densest(paint: &Paint) -> f32 {
    let stops = match paint {
        Paint::LinearGradient(gradient) => gradient.stops(),
        Paint::RadialGradient(gradient) => gradient.stops(),
        Paint::Color(_) | Paint::Pattern(_) => return 1.0,
    };
    stops.iter().map(|stop| stop.opacity().get()).fold(0.0, f32::max)
}

/// Whether any of a node is not hidden. A shape with no paint is not: it may mark a spout or a solid.
fn is_shown(node: &Node) -> bool {
    match node {
        Node::Group(group) => group.opacity().get() > 0.0 && group.children().iter().any(is_shown),
        Node::Text(text) => text.flattened().children().iter().any(is_shown),
        Node::Path(path) => path.is_visible() || path.fill().is_none() && path.stroke().is_none(),
        Node::Image(image) => image.is_visible(),
    }
}

/// Whether this is a group of several spouts, as against the drawing of one.
fn holds_spouts(node: &Node) -> bool {
    let Node::Group(group) = node else { return false };
    group.children().iter().any(|it| Role::of(it) == Some(Role::Spout) || holds_spouts(it))
}
