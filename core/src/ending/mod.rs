//! Final conditions with a board to match: all that the solver is told.

mod crowding;
mod footprint;
mod goal;
mod settings;

pub use crowding::goal_densities;
pub use footprint::MOST_PEGS;
pub(crate) use goal::lowest;
pub use goal::{Finish, Goal, Target};
pub use settings::{COLLISIONS, Method, SolveSettings, TOLERANCES};

use self::footprint::Footprint;
use crate::{Board, BoardSpec, Restitution, Vec2};

/// How deep a keyboard is drawn, in key widths. The board leaves room for it in the frame.
pub const KEYBOARD_DEPTH: f64 = 6.5;

/// The most goals in an ending.
pub const MOST_GOALS: usize = 200_000;

/// The most points in a formation or a swarm, whose marbles are all in the air at once.
pub const MOST_POINTS: usize = 5_000;

/// The latest goal, in seconds. Past it, the rounding of times would use up the tolerance.
pub const LONGEST_ENDING: f64 = 4.0 * 3600.0;

/// A bin's width in marble diameters: a pile stays in single file, and its pixels nearly square.
const BIN_WIDTH: f64 = 1.12;

/// Marbles poured a second for each bin of the board, at the default gravity and marble size.
const POUR_RATE: f64 = 0.42;

/// The least seconds between two marbles into one bin, at the default gravity and marble size.
const POUR_GAP: f64 = 0.3;

/// The least distance between a pattern's closest points, in marble radii. A swarm's is wider, since
/// each early collision shortens the time from which it can return.
const FORMATION_PITCH: f64 = 3.8;
const SWARM_PITCH: f64 = 6.0;

/// The most points of a pattern for each radius of its width. All of them must pass through the
/// board above it within moments of each other, so a taller pattern is spread wider.
const PATTERN_LOAD: f64 = 0.75;

/// The width that the board adds to a pattern's own, in distances between its closest points.
const PATTERN_MARGIN: f64 = 6.0;

/// Why an ending cannot be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum EndingError {
    #[error("there is nothing for a marble to do: give at least one note, count or point")]
    Empty,
    #[error("{count} marbles is past the limit of {limit}: use fewer, or a shorter part")]
    TooManyGoals { count: usize, limit: usize },
    #[error("a marble is due at {time} s: use times from 0 to {LONGEST_ENDING} s")]
    BadTime { time: f64 },
    #[error("a goal names target {target}, but there are only {targets}")]
    NoSuchTarget { target: usize, targets: usize },
    #[error("target {index} needs numbers within a million of 0, with `left` no more than `right`")]
    BadTarget { index: usize },
    #[error(
        "the board would have {count:.0} pegs, past the limit of {MOST_PEGS}: use fewer rows, a wider peg spacing or a narrower scene"
    )]
    TooManyPegs { count: f64 },
    #[error("{name} is {value}: use a number from {least} to {most}")]
    OutOfRange { name: &'static str, value: f64, least: f64, most: f64 },
    #[error(
        "marbles {diameter:.3} wide cannot pass the gaps of {gap:.3} between pegs: use smaller marbles or pegs, or a wider peg spacing"
    )]
    MarblesTooWide { diameter: f64, gap: f64 },
    #[error("point {index} is not finite, or is the same as another: move or remove it")]
    BadPoint { index: usize },
}

/// How a scene must end: a board, its targets, and the goals that marbles must meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    board: Board,
    targets: Vec<Target>,
    goals: Vec<Goal>,
    finish: Finish,
}

fn check_count(count: usize, limit: usize) -> Result<(), EndingError> {
    match count {
        0 => Err(EndingError::Empty),
        _ if count > limit => Err(EndingError::TooManyGoals { count, limit }),
        _ => Ok(()),
    }
}

impl Ending {
    fn new(
        board: Board,
        targets: Vec<Target>,
        goals: Vec<Goal>,
        finish: Finish,
    ) -> Result<Self, EndingError> {
        for &Goal { target, time, .. } in &goals {
            if target >= targets.len() {
                return Err(EndingError::NoSuchTarget { target, targets: targets.len() });
            }
            if !(0.0..=LONGEST_ENDING).contains(&time) {
                return Err(EndingError::BadTime { time });
            }
        }
        Ok(Self { board, targets, goals, finish })
    }

    /// Keys, or any other targets, under a board that is as wide as they are.
    pub fn keys(
        spec: &BoardSpec,
        targets: Vec<Target>,
        goals: Vec<Goal>,
    ) -> Result<Self, EndingError> {
        check_count(goals.len(), MOST_GOALS)?;
        let mut footprint = Footprint::of(&targets)?;
        if let Some(key) = targets.iter().find(|target| target.pitch.is_some()) {
            footprint.depth = KEYBOARD_DEPTH * (key.right - key.left);
        } else {
            footprint.widen(spec.physics.marble_radius);
        }
        Self::new(footprint.board(spec, &[])?, targets, goals, Finish::Rebound)
    }

    /// One bin for each count. The goals run bin by bin, each from the bottom of its pile up.
    pub fn bins(spec: &BoardSpec, counts: &[u32]) -> Result<Self, EndingError> {
        let total = counts.iter().map(|&count| count as usize).sum();
        check_count(total, MOST_GOALS)?;
        spec.validate()?;
        let radius = spec.physics.marble_radius;
        let edge = |index: usize| index as f64 * 2.0 * radius * BIN_WIDTH;
        let mouth = |bin| Target { left: edge(bin), right: edge(bin + 1), y: 0.0, pitch: None };
        let targets: Vec<_> = (0..counts.len()).map(mouth).collect();
        // A marble has arrived once its centre is level with the tips, and so between them.
        let tips: Vec<_> = (0..=counts.len()).map(|bin| Vec2::new(edge(bin), radius)).collect();
        let tallest = f64::from(counts.iter().copied().max().unwrap_or(0));
        let floor = -2.0 * radius * (tallest + 0.5);
        let footprint = Footprint { bottom: floor, ..Footprint::of(&targets)? };
        let board = footprint.board(spec, &tips)?;
        Self::new(board, targets, pour(spec, counts), Finish::Bins { floor })
    }

    /// Marbles that pass through `points` at one instant, in the open air below the pegs. Goal `i`
    /// is point `i`. The points are scaled so that the closest two leave a little room.
    pub fn formation(spec: &BoardSpec, points: &[Vec2]) -> Result<Self, EndingError> {
        let (targets, mut footprint) = pattern(spec, points, FORMATION_PITCH)?;
        footprint.depth = 2.0 * spec.peg_spacing;
        let goals = (0..points.len()).map(|point| Goal::new(point, 0.0)).collect();
        Self::new(footprint.board(spec, &[])?, targets, goals, Finish::Formation)
    }

    /// Elastic marbles that start on `points` above the pegs, scatter, and return when every
    /// velocity is negated. The solver chooses the moment of the turn.
    pub fn swarm(spec: &BoardSpec, points: &[Vec2]) -> Result<Self, EndingError> {
        let mut spec = *spec;
        spec.physics.restitution = Restitution::ELASTIC;
        let (mut targets, footprint) = pattern(&spec, points, SWARM_PITCH)?;
        let height = footprint.top;
        let board = Footprint { top: 0.0, depth: height, ..footprint }.board(&spec, &[])?;
        for target in &mut targets {
            target.y += board.release_heights().0;
        }
        // The last target is the foot of the board, from which a take's readers measure its height.
        targets.push(Target { left: footprint.left, right: footprint.right, y: 0.0, pitch: None });
        let goals = (0..points.len()).map(|point| Goal::new(point, 0.0)).collect();
        Self::new(board, targets, goals, Finish::Swarm { turn: 0.0 })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The places that marbles must reach.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The height of the lowest target.
    pub fn lowest(&self) -> f64 {
        lowest(&self.targets)
    }

    /// Which place each marble must reach, and when.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// What the targets are.
    pub fn finish(&self) -> Finish {
        self.finish
    }
}

/// Times the goals so that every pile grows evenly through one pour, as short as the board allows.
fn pour(spec: &BoardSpec, counts: &[u32]) -> Vec<Goal> {
    /// Bins near enough to draw on the same part of the board.
    const NEIGHBOURS: usize = 12;
    /// The golden ratio's fraction, whose multiples spread most evenly.
    const STAGGER: f64 = 0.618_033_988_749_895;
    let busiest = counts.windows(NEIGHBOURS.min(counts.len()));
    let load = busiest.map(|bins| bins.iter().sum::<u32>() as f64 / bins.len() as f64);
    let tallest = f64::from(counts.iter().copied().max().unwrap_or(0));
    let usual = crate::Physics::default();
    let pace = |physics: crate::Physics| physics.marble_radius / physics.unit_speed();
    let duration = (load.fold(0.0, f64::max) / POUR_RATE).max(tallest * POUR_GAP);
    let duration = duration * pace(spec.physics) / pace(usual);
    let pile = |(bin, &count): (usize, &u32)| {
        let phase = (bin as f64 * STAGGER).fract();
        (0..count)
            .map(move |k| Goal::new(bin, duration * (f64::from(k) + phase) / f64::from(count)))
    };
    counts.iter().enumerate().flat_map(pile).collect()
}

/// A narrow target at each point, scaled and moved so that the lowest is at height 0.
fn pattern(
    spec: &BoardSpec,
    points: &[Vec2],
    least_pitch: f64,
) -> Result<(Vec<Target>, Footprint), EndingError> {
    check_count(points.len(), MOST_POINTS)?;
    spec.validate()?;
    let mut closest = f64::INFINITY;
    for (index, point) in points.iter().enumerate() {
        let gaps = points[..index].iter().map(|other| (point - other).norm_squared());
        closest = gaps.fold(closest, f64::min);
        if closest == 0.0 || !point.norm_squared().is_finite() {
            return Err(EndingError::BadPoint { index });
        }
    }
    let radius = spec.physics.marble_radius;
    let corner = points.iter().fold(points[0], |corner, point| corner.inf(point));
    let width = points.iter().map(|point| point.x - corner.x).fold(0.0, f64::max) / closest.sqrt();
    let pitch = least_pitch.max(points.len() as f64 / (width + PATTERN_MARGIN) / PATTERN_LOAD);
    let scale = pitch * radius / closest.sqrt();
    let place = |point: &Vec2| {
        let (at, slack) = ((point - corner) * scale, 0.2 * radius);
        Target { left: at.x - slack, right: at.x + slack, y: at.y, pitch: None }
    };
    let targets: Vec<_> = points.iter().map(place).collect();
    let mut footprint = Footprint::of(&targets)?;
    footprint.widen(2.0 * spec.peg_spacing + 0.04 * (footprint.right - footprint.left));
    Ok((targets, footprint))
}
