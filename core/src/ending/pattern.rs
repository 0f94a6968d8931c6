//! Points in mid-air: formations and swarms.

use super::footprint::Footprint;
use super::{Ending, EndingError, MOST_POINTS, check_count};
use crate::{BoardSpec, Finish, Goal, Restitution, Target, Vec2};

/// The least distance between a pattern's closest points, in marble radii. A swarm's is wider, which
/// leaves it room to scatter in.
const FORMATION_PITCH: f64 = 3.8;
const SWARM_PITCH: f64 = 6.0;

/// The most points of a pattern for each radius of its width. All of them must pass through the
/// board above it within moments of each other, so a taller pattern is spread wider.
const PATTERN_LOAD: f64 = 0.75;

/// The width that the board adds to a pattern's own, in distances between its closest points.
const PATTERN_MARGIN: f64 = 6.0;

/// The most room at each side for marbles to come in from, in radii.
const SIDE_ROOM: f64 = 14.0;

/// The least width of a formation's board, in the distances that a marble drifts sideways as it drops
/// to the lowest point. In a narrower one, hardly any would get there without meeting a side.
const DRIFT_ROOM: f64 = 3.0;

impl Ending {
    /// Marbles that pass through `points` at one instant, in the open air below the pegs. Goal `i`
    /// is point `i`. The points are scaled so that the closest two leave a little room.
    pub fn formation(spec: &BoardSpec, points: &[Vec2]) -> Result<Self, EndingError> {
        let (targets, mut footprint) = pattern(spec, points, FORMATION_PITCH)?;
        footprint.depth = 2.0 * spec.peg_spacing;
        // A marble leaves the pegs sideways at about √(g · spacing), and drops for √(2 · height / g).
        let drift = (2.0 * footprint.top * spec.peg_spacing).sqrt();
        footprint.widen(0.5 * (DRIFT_ROOM * drift - (footprint.right - footprint.left)).max(0.0));
        let goals = (0..points.len()).map(|point| Goal::new(point, 0.0)).collect();
        Self::new(footprint.board(spec, Vec::new())?, targets, goals, Finish::Formation)
    }

    /// Elastic marbles that start on `points` above the pegs, scatter, and return when every
    /// velocity is negated. The solver chooses the moment of the turn.
    pub fn swarm(spec: &BoardSpec, points: &[Vec2]) -> Result<Self, EndingError> {
        let mut spec = *spec;
        spec.physics.restitution = Restitution::ELASTIC;
        let (mut targets, footprint) = pattern(&spec, points, SWARM_PITCH)?;
        let height = footprint.top;
        let (board, base) =
            Footprint { top: 0.0, depth: height, ..footprint }.board(&spec, Vec::new())?;
        for target in &mut targets {
            target.y += board.release_heights().0;
        }
        // The last target is the foot of the board, from which a take's readers measure its height.
        targets.push(Target { left: footprint.left, right: footprint.right, y: 0.0, pitch: None });
        let goals = (0..points.len()).map(|point| Goal::new(point, 0.0)).collect();
        Self::new((board, base), targets, goals, Finish::Swarm { turn: 0.0 })
    }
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
    let room = (2.0 * spec.peg_spacing).min(SIDE_ROOM * radius);
    footprint.widen(room + 0.04 * (footprint.right - footprint.left));
    Ok((targets, footprint))
}
