//! A design in the making, with how each of its parts looks and where it comes from.

use std::collections::BTreeMap;

use retrograde_core::design::{Design, Field, Plan, Shape};
use retrograde_core::{Peg, Vec2, Wall};
use retrograde_show::look::{BoardPicture, Colour};

use super::placing::Placing;
use crate::import::artwork::{Artwork, Island};
use crate::import::board::{Axes, DrawnBoard, PartLook, blend};

/// A filled shape is broad if it is this many spacings thick, so that it holds a field of pegs.
const BROAD: f64 = 2.0;

/// How far within a shape its outline's colour is read, as a share of the page's width.
const WITHIN: f64 = 1.0 / 1000.0;

/// The least radius of a drawn circle that is a peg, as a share of the page's width.
const SPECK: f64 = 1.0 / 5000.0;

/// Where a part gets its colour.
#[derive(Clone, Debug)]
pub(super) enum Paint {
    /// These blend from its top to its bottom. With none, the theme decides.
    Colours(Vec<Colour>),
    /// It is one of the things in a picture.
    Pictured,
    /// It takes the colour of any picture behind it.
    Backdrop,
}

/// Which of the artwork's shapes marbles bounce off, besides those that are labelled solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacles {
    All,
    /// All but broad fills.
    Narrow,
    /// Only strokes and pegs.
    Strokes,
    None,
}

/// The distance between the pegs that are added to artwork, and their radius.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pegging {
    pub spacing: f64,
    pub radius: f64,
}

impl Pegging {
    pub fn field(self, shape: Shape) -> Field {
        Field::new(shape).spacing(self.spacing).radius(self.radius)
    }
}

pub(super) struct Sheet {
    design: Design,
    page: Vec2,
    axes: Axes,
    /// The index of the scenario's part that is being added.
    pub origin: Option<usize>,
    /// For each part of the design.
    origins: Vec<Option<usize>>,
    paints: Vec<Paint>,
    pictures: Vec<(Option<usize>, BoardPicture)>,
}

impl Sheet {
    pub fn new(page: Vec2, axes: Axes) -> Self {
        let (origins, paints, pictures) = Default::default();
        Self {
            design: Design::new(page.x, page.y),
            page,
            axes,
            origin: None,
            origins,
            paints,
            pictures,
        }
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    /// The index of the scenario's part that a part of the design comes from.
    pub fn origin_of(&self, part: usize) -> Option<usize> {
        self.origins.get(part).copied().flatten()
    }

    /// Adds the one part that `add` gives the design.
    pub fn add(&mut self, paint: Paint, add: impl FnOnce(Design) -> Design) {
        self.design = add(std::mem::replace(&mut self.design, Design::new(0.0, 0.0)));
        self.origins.push(self.origin);
        self.paints.push(paint);
    }

    /// Adds the picture, the spouts and the obstacles of some artwork. It returns the filled shapes
    /// that are no obstacles, on a board whose pegs are `spacing` apart.
    pub fn place(
        &mut self,
        artwork: &Artwork,
        placing: Placing,
        obstacles: Obstacles,
        spacing: f64,
    ) -> Vec<Shape> {
        let picture = artwork.picture.as_ref().and_then(|picture| placing.picture(picture));
        self.pictures.extend(picture.map(|picture| (self.origin, picture)));
        for &(Peg { centre, radius }, is_solid) in &artwork.pegs {
            let radius = radius * placing.scale;
            if (is_solid || obstacles != Obstacles::None) && radius >= SPECK * self.page.x {
                self.add(Paint::Pictured, |design| design.peg(placing.point(centre), radius));
            }
        }
        for &(mouth, width) in &artwork.spouts {
            self.add(Paint::Pictured, |it| it.spout(placing.point(mouth), width * placing.scale));
        }
        let shape = |island: &Island| island.shape(|corner| placing.point(corner));
        let (open, solid): (Vec<_>, Vec<_>) =
            artwork.fills.iter().partition(|fill| match obstacles {
                Obstacles::All => false,
                Obstacles::Narrow => shape(fill).thickness() >= BROAD * spacing,
                Obstacles::Strokes | Obstacles::None => true,
            });
        let unlabelled = match obstacles {
            Obstacles::All => artwork.silhouette.iter().collect(),
            Obstacles::Narrow | Obstacles::Strokes => artwork.strokes.iter().chain(solid).collect(),
            Obstacles::None => Vec::new(),
        };
        for island in artwork.solids.iter().chain(unlabelled) {
            let corners = island.shore.iter().map(|&corner| placing.point(corner));
            self.add(Paint::Pictured, |design| design.solid(corners));
        }
        open.into_iter().map(shape).collect()
    }

    /// The board of a plan of its design.
    pub fn board(&self, plan: Plan) -> DrawnBoard {
        let heights = self.heights(&plan);
        let look = |part: usize, places: &[Vec2]| {
            let pictures = self.pictures.iter().rev().map(|(_, picture)| picture);
            let behind = || {
                pictures.flat_map(|it| places.iter().map(|&at| it.colour_at(at))).flatten().next()
            };
            let colour = match &self.paints[part] {
                Paint::Colours(colours) => {
                    let ((bottom, top), last) =
                        (heights[&self.origins[part]], colours.len().max(2) - 1);
                    let stops =
                        colours.iter().enumerate().map(|(at, &it)| (at as f64 / last as f64, it));
                    blend(&stops.collect::<Vec<_>>(), (top - places[0].y) / (top - bottom))
                }
                Paint::Pictured | Paint::Backdrop => behind(),
            };
            PartLook { colour, is_pictured: matches!(self.paints[part], Paint::Pictured) }
        };
        let peg_look = |(peg, &part): (&Peg, &usize)| {
            // The picture has no plain black or white peg, which is left to the theme.
            let look = look(part, &[peg.centre, peg.centre + Vec2::y() * (0.9 * peg.radius)]);
            PartLook { is_pictured: look.is_pictured && look.colour.is_some(), ..look }
        };
        let wall_look = |(wall, &part): (&Wall, &usize)| {
            let (middle, along) = (0.5 * (wall.from + wall.to), (wall.to - wall.from).normalize());
            // Traced outlines run clockwise, so their shapes lie to the right.
            look(part, &[middle, middle + Vec2::new(along.y, -along.x) * (WITHIN * self.page.x)])
        };
        DrawnBoard {
            peg_looks: plan.pegs().iter().zip(plan.peg_parts()).map(peg_look).collect(),
            wall_looks: plan.walls().iter().zip(plan.wall_parts()).map(wall_look).collect(),
            pictures: self.pictures.clone(),
            origins: self.origins.clone(),
            axes: self.axes,
            plan,
        }
    }

    /// The least and the greatest height of the pegs and walls of each of the scenario's parts.
    fn heights(&self, plan: &Plan) -> BTreeMap<Option<usize>, (f64, f64)> {
        let pegs = plan.pegs().iter().map(|peg| [peg.centre.y; 2]).zip(plan.peg_parts());
        let walls = plan.walls().iter().map(|wall| [wall.from.y, wall.to.y]).zip(plan.wall_parts());
        let mut heights = BTreeMap::new();
        for ([one, other], &part) in pegs.chain(walls) {
            let (bottom, top) = heights.entry(self.origins[part]).or_insert((one, one));
            (*bottom, *top) = (one.min(other).min(*bottom), one.max(other).max(*top));
        }
        heights
    }
}
