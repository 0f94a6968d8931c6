//! A design worked out into pegs and walls, and its place over an ending.

use super::space::Space;
use super::{Design, Field, Part, gaps};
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
}

fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), DesignError> {
    if count > limit { Err(DesignError::TooMany { what, limit }) } else { Ok(()) }
}

impl Design {
    /// Works out every peg and wall. What lies off the page is left out.
    pub fn plan(&self) -> Result<Plan, DesignError> {
        Plan::of(self)
    }
}

impl Plan {
    fn of(design: &Design) -> Result<Self, DesignError> {
        check(design)?;
        let page = design.size;
        let (pegs, walls, spouts, peg_parts, wall_parts) = Default::default();
        let mut plan = Self { size: page, pegs, walls, spouts, peg_parts, wall_parts };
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
                    plan.walls.extend(pieces.filter_map(|ends| on_page(ends[0], ends[1], page)));
                }
                Part::Field(_) | Part::Spout(_) => {}
            }
            plan.peg_parts.resize(plan.pegs.len(), index);
            plan.wall_parts.resize(plan.walls.len(), index);
        }
        at_most(plan.walls.len(), MOST_WALLS, "straight pieces of wall")?;

        let mut space = Space::of(&plan.pegs, &plan.walls);
        for (index, field) in fields(design) {
            plan.pegs.extend(field.fill(page, &mut space));
            plan.peg_parts.resize(plan.pegs.len(), index);
            at_most(plan.pegs.len(), MOST_PEGS, "pegs")?;
        }
        if plan.pegs.is_empty() {
            return Err(DesignError::NoPegs);
        }
        for (part, spout) in design.parts.iter().enumerate() {
            let &Part::Spout(spout) = spout else { continue };
            let at = Vec2::new(spout.x, spout.y);
            if !(0.0..=page.x).contains(&spout.x) {
                return Err(DesignError::StraySpout { part, at });
            } else if spout.y <= plan.top_of_pegs() {
                return Err(DesignError::LowSpout { part, at });
            }
            plan.spouts.push(spout);
        }
        at_most(plan.spouts.len(), MOST_SPOUTS, "spouts").map(|()| plan)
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

    fn top_of_pegs(&self) -> f64 {
        self.pegs.iter().map(|peg| peg.centre.y + peg.radius).fold(0.0, f64::max)
    }

    /// The radius of the largest marble that passes its gaps well, and that has room between its
    /// spouts and its pegs.
    pub fn marble_radius(&self) -> f64 {
        /// The share of a spout's height over the pegs that a marble's radius may take.
        const HEADROOM: f64 = 0.9;
        let room = self.spouts.iter().map(|spout| HEADROOM * (spout.y - self.top_of_pegs()));
        room.fold(0.5 * gaps::widest_marble(self.pegs(), self.walls(), self.size), f64::min)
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
/// What runs along an edge is left out, so that a border drawn round the page is no lid or floor.
fn on_page(from: Vec2, to: Vec2, page: Vec2) -> Option<Wall> {
    /// How near to an edge a border runs, in widths of the page.
    const BORDER: f64 = 0.01;
    let (run, mut enter, mut leave) = (to - from, 0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if run[axis] == 0.0 {
            let margin = BORDER * page.x;
            (margin..page[axis] - margin).contains(&from[axis]).then_some(())?;
        } else {
            let [a, b] = [0.0, page[axis]].map(|edge| (edge - from[axis]) / run[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    let wall = Wall { from: from + run * enter, to: to - run * (1.0 - leave) };
    (enter < leave && (wall.to - wall.from).norm() > page.x / (RANGE * RANGE)).then_some(wall)
}
