//! A design worked out into pegs and walls, and its place over an ending.

use super::shape::edges_of;
use super::space::Space;
use super::{Design, Field, Part, Shape, gaps};
use crate::{BoardParts, MOST_PEGS, MOST_SPOUTS, MOST_WALLS, Peg, Spout, Vec2, Wall};

/// The most parts in a design.
pub const MOST_PARTS: usize = 50_000;

/// The most straight edges round all the shapes that fields fill.
pub const MOST_SEGMENTS: usize = 200_000;

/// The most places that all fields may try for their pegs, as a multiple of the most pegs. Shapes
/// overlap, and fill only part of the boxes round them.
const MOST_TRIES: f64 = 8.0;

/// How many times a page's height may be its width, or its width its height.
const LONGEST_PAGE: f64 = 20.0;

/// The furthest that anything may lie from the page, and the inverse of the least size, in widths.
const RANGE: f64 = 1e4;

/// How near to an edge of the page a border runs, in widths. It is left out, so that it is no lid.
const BORDER: f64 = 0.01;

/// Why a design gives no board. Parts are numbered from 0, and displayed from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum DesignError {
    #[error(
        "the board is {width} by {height}: use positive sizes, neither more than {LONGEST_PAGE} times the other"
    )]
    BadPage { width: f64, height: f64 },
    #[error("part {} of the board needs {needs}", part + 1)]
    BadPart { part: usize, needs: &'static str },
    #[error("the board has more than {limit} {what}: simplify it")]
    TooMany { what: &'static str, limit: usize },
    #[error("the board has no pegs, so marbles cannot be steered: add some, or a shape to fill")]
    NoPegs,
    #[error("a spout is not above all the pegs: move it higher than the highest peg")]
    LowSpout { part: usize, at: Vec2 },
    #[error("a spout lies beside the board: move it between the sides")]
    StraySpout { part: usize, at: Vec2 },
}

/// Every peg, wall and spout of a design, in the design's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    size: Vec2,
    pegs: Vec<Peg>,
    walls: Vec<Wall>,
    spouts: Vec<Spout>,
    peg_parts: Vec<usize>,
    wall_parts: Vec<usize>,
    spout_parts: Vec<usize>,
}

fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), DesignError> {
    if count > limit { Err(DesignError::TooMany { what, limit }) } else { Ok(()) }
}

impl Design {
    /// Works out every peg and wall. What lies off the page is left out.
    pub fn plan(&self) -> Result<Plan, DesignError> {
        let plan = self.unchecked_plan()?;
        if plan.pegs.is_empty() {
            return Err(DesignError::NoPegs);
        }
        plan.check_spouts().map(|()| plan)
    }

    /// The same for a board that is still being drawn: it may have no peg, and its spouts may be
    /// anywhere.
    pub fn unchecked_plan(&self) -> Result<Plan, DesignError> {
        Plan::of(self)
    }
}

impl Plan {
    fn of(design: &Design) -> Result<Self, DesignError> {
        check(design)?;
        let page = design.size;
        let (pegs, walls, spouts, peg_parts, wall_parts, spout_parts) = Default::default();
        let mut plan = Self { size: page, pegs, walls, spouts, peg_parts, wall_parts, spout_parts };
        for (index, part) in design.parts.iter().enumerate() {
            match part {
                Part::Peg(peg) => {
                    let nearest = peg.centre.sup(&Vec2::zeros()).inf(&page);
                    if (nearest - peg.centre).norm() < peg.radius {
                        plan.pegs.push(*peg);
                    }
                }
                Part::Walls(lines) => {
                    let pieces = lines.iter().flat_map(|line| line.windows(2));
                    let on_page = |ends: &[Vec2]| clipped(ends[0], ends[1], page, BORDER * page.x);
                    plan.walls.extend(pieces.filter_map(on_page));
                }
                Part::Solid(corners) => {
                    // One that reaches above the page keeps its top, or marbles would fall into it.
                    let room = Vec2::new(page.x, 2.0 * RANGE * page.x);
                    let edges = edges_of(corners);
                    plan.walls.extend(edges.filter_map(|(from, to)| clipped(from, to, room, 0.0)));
                }
                Part::Spout(spout) => plan.spouts.push(*spout),
                Part::Field(_) => {}
            }
            plan.spout_parts.resize(plan.spouts.len(), index);
            plan.peg_parts.resize(plan.pegs.len(), index);
            plan.wall_parts.resize(plan.walls.len(), index);
        }
        at_most(plan.walls.len(), MOST_WALLS, "straight pieces of wall")?;

        let mut space = Space::of(&plan.pegs, &plan.walls);
        let solids = solids(design);
        let is_in_solid = solids.interior();
        for (index, field) in fields(design) {
            let pegs = field.fill(page, &mut space).into_iter();
            plan.pegs.extend(pegs.filter(|peg| !is_in_solid(peg.centre)));
            plan.peg_parts.resize(plan.pegs.len(), index);
            at_most(plan.pegs.len(), MOST_PEGS, "pegs")?;
        }
        at_most(plan.spouts.len(), MOST_SPOUTS, "spouts").map(|()| plan)
    }

    /// Refuses a spout that lies beside the page, or is not above every peg.
    pub fn check_spouts(&self) -> Result<(), DesignError> {
        for (spout, &part) in self.spouts.iter().zip(&self.spout_parts) {
            let at = Vec2::new(spout.x, spout.y);
            if !(0.0..=self.size.x).contains(&spout.x) {
                return Err(DesignError::StraySpout { part, at });
            } else if spout.y <= self.top_of_pegs() {
                return Err(DesignError::LowSpout { part, at });
            }
        }
        Ok(())
    }

    /// The page's width and height.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The single pegs, and then those of the fields.
    pub fn pegs(&self) -> &[Peg] {
        &self.pegs
    }

    /// The walls.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// The spouts.
    pub fn spouts(&self) -> &[Spout] {
        &self.spouts
    }

    /// For each peg, the number of the part that it comes from.
    pub fn peg_parts(&self) -> &[usize] {
        &self.peg_parts
    }

    /// For each wall, the number of the part that it comes from.
    pub fn wall_parts(&self) -> &[usize] {
        &self.wall_parts
    }

    /// For each spout, the number of the part that it comes from.
    pub fn spout_parts(&self) -> &[usize] {
        &self.spout_parts
    }

    fn top_of_pegs(&self) -> f64 {
        self.pegs.iter().map(|peg| peg.centre.y + peg.radius).fold(0.0, f64::max)
    }

    /// The radius of the largest marble that passes its gaps well, and that has room between its
    /// spouts and its pegs.
    pub fn marble_radius(&self) -> f64 {
        self.headroom().min(0.5 * gaps::widest_marble(self.pegs(), self.walls(), self.size))
    }

    /// The radius of the largest marble that has room between its spouts and its pegs.
    pub fn headroom(&self) -> f64 {
        /// The share of a spout's height over the pegs that a marble's radius may take.
        const HEADROOM: f64 = 0.9;
        let room = self.spouts.iter().map(|spout| HEADROOM * (spout.y - self.top_of_pegs()));
        room.fold(f64::INFINITY, f64::min)
    }

    /// The board scaled so that the page's lower edge runs from `left` to `right` at height `floor`.
    pub fn parts(&self, left: f64, right: f64, floor: f64) -> BoardParts {
        let scale = (right - left) / self.size.x;
        let place = |point: Vec2| Vec2::new(left, floor) + point * scale;
        let peg = |peg: &Peg| Peg { centre: place(peg.centre), radius: peg.radius * scale };
        let wall = |wall: &Wall| Wall { from: place(wall.from), to: place(wall.to) };
        let spout = |spout: &Spout| {
            let at = place(Vec2::new(spout.x, spout.y));
            Spout { x: at.x, y: at.y, width: spout.width * scale, height: spout.height * scale }
        };
        BoardParts {
            pegs: self.pegs.iter().map(peg).collect(),
            walls: self.walls.iter().map(wall).collect(),
            spouts: self.spouts.iter().map(spout).collect(),
            top: floor + self.size.y.max(self.top_of_pegs()) * scale,
        }
    }
}

fn fields(design: &Design) -> impl Iterator<Item = (usize, &Field)> {
    design.parts.iter().enumerate().filter_map(|(index, part)| match part {
        Part::Field(field) => Some((index, field)),
        _ => None,
    })
}

/// All the solid parts as one shape. Each outline is made to turn the same way, so that where two
/// overlap they do not cancel.
fn solids(design: &Design) -> Shape {
    let outline = |part: &Part| {
        let Part::Solid(corners) = part else { return None };
        let is_clockwise = edges_of(corners).map(|(from, to)| from.perp(&to)).sum::<f64>() < 0.0;
        Some(if is_clockwise { corners.iter().rev().copied().collect() } else { corners.clone() })
    };
    Shape::non_zero(design.parts.iter().filter_map(outline).collect())
}

/// Refuses wild numbers, and a design that is too much work, before any peg is placed.
fn check(design: &Design) -> Result<(), DesignError> {
    let page = design.size;
    if !(page.x > 0.0 && (LONGEST_PAGE.recip()..=LONGEST_PAGE).contains(&(page.y / page.x))) {
        return Err(DesignError::BadPage { width: page.x, height: page.y });
    }
    at_most(design.parts.len(), MOST_PARTS, "parts")?;
    let edges = fields(design).map(|(_, field)| field.shape.edges().count()).sum();
    at_most(edges, MOST_SEGMENTS, "straight pieces round its filled shapes")?;
    for (index, part) in design.parts.iter().enumerate() {
        if let Some(needs) = lack_of(part, page) {
            return Err(DesignError::BadPart { part: index, needs });
        }
    }
    let tries = fields(design).map(|(_, field)| field.tries(page));
    at_most((tries.sum::<f64>() / MOST_TRIES) as usize, MOST_PEGS, "pegs")
}

fn lack_of(part: &Part, page: Vec2) -> Option<&'static str> {
    const PLACES: &str = "places that are finite and near the page";
    let is_place = |point: &Vec2| point.iter().all(|number| number.abs() <= RANGE * page.x);
    let is_size = |size: f64| (page.x / RANGE..=RANGE * page.x).contains(&size);
    let need = |met: bool, needs| (!met).then_some(needs);
    match part {
        Part::Peg(peg) => need(is_place(&peg.centre), PLACES)
            .or(need(is_size(peg.radius), "a radius of at least 1/10,000 of the board's width")),
        Part::Walls(lines) => need(lines.iter().flatten().all(is_place), PLACES)
            .or(need(lines.iter().all(|line| line.len() >= 2), "at least two points")),
        Part::Solid(corners) => need(corners.iter().all(is_place), PLACES)
            .or(need(corners.len() >= 3, "at least three corners")),
        Part::Spout(Spout { x, y, width, .. }) => need(is_place(&Vec2::new(*x, *y)), PLACES)
            .or(need(*width > 0.0 && *width <= page.x, "a width above 0, and within the board's")),
        Part::Field(field) => {
            let outlines = field.shape.outlines();
            let sizes = || field.spacing.iter().chain(&field.radius);
            need(outlines.iter().flatten().all(is_place) && field.angle.is_finite(), PLACES)
                .or(need(outlines.iter().any(|it| it.len() >= 3), "at least three corners"))
                .or(need(
                    sizes().all(|&size| is_size(size)),
                    "a spacing and a radius of at least 1/10,000 of the board's width",
                ))
                .or_else(|| {
                    let (spacing, radius) = field.sizes(page);
                    need(spacing > 2.0 * radius, "a spacing of more than twice its pegs' radius")
                })
        }
    }
}

/// The part of a wall that lies on the page, if it has any length (Liang and Barsky's clipping).
/// What runs along an edge, within `margin` of it, is left out.
fn clipped(from: Vec2, to: Vec2, page: Vec2, margin: f64) -> Option<Wall> {
    let (run, mut enter, mut leave) = (to - from, 0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if run[axis] == 0.0 {
            (margin..page[axis] - margin).contains(&from[axis]).then_some(())?;
        } else {
            let [a, b] = [0.0, page[axis]].map(|edge| (edge - from[axis]) / run[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    let wall = Wall { from: from + run * enter, to: to - run * (1.0 - leave) };
    (enter < leave && (wall.to - wall.from).norm() > page.x / (RANGE * RANGE)).then_some(wall)
}
