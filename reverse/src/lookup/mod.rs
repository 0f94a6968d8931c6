//! The lookup: many forward falls through the board, stored backwards.
//!
//! The lattice repeats and is symmetric, so each fall also stands for its mirror image and for
//! every copy moved by whole pegs, for as long as the copy meets no wall.

pub(crate) mod viability;

use rand::RngExt;
use rayon::prelude::*;
use retrograde_core::{Board, Flight, Path, Source, Target, Vec2};

use crate::lookup::viability::{Contact, Viability};
use crate::random::{Purpose, Random, stream};

/// Flights that the lookup holds, roughly: enough to fill the table of viable states.
const FLIGHTS: usize = 240_000;

/// Falls that are simulated together, and the most such batches.
const BATCH: usize = 1024;
const MOST_BATCHES: usize = 48;

/// The most flights in one fall. Longer ones are marbles that were all but trapped.
const LONGEST_FALL: usize = 2_000;

/// The fastest sideways speed at release, in unit speeds.
const RELEASE_SPEED: f64 = 1.5;

/// A release at the top of its arc, within `spread` either side of the board's centre line.
pub(crate) fn random_release(board: &Board, spread: f64, random: &mut Random) -> Flight {
    let ((left, right), (low, high)) = (board.sides(), board.release_heights());
    let physics = board.physics();
    let spread = spread.min(0.5 * (right - left) - 1.01 * physics.marble_radius);
    let mut either_way = || 2.0 * random.random::<f64>() - 1.0;
    let x = 0.5 * (left + right) + spread * either_way();
    let y = 0.5 * (low + high) + 0.499 * (high - low) * either_way();
    let velocity = Vec2::new(RELEASE_SPEED * physics.unit_speed() * either_way(), 0.0);
    Flight::new(0.0, Vec2::new(x, y), velocity)
}

/// One flight of a fall, in backward time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub position: Vec2,
    pub velocity: Vec2,
    pub span: f64,
    /// The normal of the peg that it leaves, or zero at a wall.
    pub normal: Vec2,
    /// Whether it ends at the release.
    pub is_last: bool,
}

/// A forward fall, up to its last peg.
struct Fall {
    steps: Vec<Step>,
    contacts: Vec<(Contact, u32)>,
    exit: Flight,
}

impl Fall {
    fn simulate(board: &Board, random: &mut Random) -> Option<Self> {
        let (gravity, below) = (board.physics().gravity, board.peg_heights().0);
        let mut flights = vec![random_release(board, f64::INFINITY, random)];
        let mut hits = Vec::new();
        let mut flight = flights[0];
        while let Some(hit) = board.first_hit(&flight, flight.descent_to(below, gravity)?) {
            flight = board.bounce(&flight, &hit);
            flights.push(flight);
            hits.push(hit);
            if hits.len() > LONGEST_FALL || Path::comes_to_rest(&flights, board.physics()) {
                return None;
            }
        }
        let last = hits.iter().rposition(|hit| hit.peg.is_some())?;
        let mut fall = Self { steps: Vec::new(), contacts: Vec::new(), exit: flights[last + 1] };
        for (index, hit) in hits[..=last].iter().enumerate().rev() {
            let Flight { position, velocity, .. } =
                flights[index].after(hit.span, gravity).reversed();
            let normal = hit.peg.map_or(Vec2::zeros(), |_| hit.normal);
            if hit.peg.is_some() {
                let contact = Contact { normal, closing: -flights[index + 1].velocity };
                fall.contacts.push((contact, fall.steps.len() as u32));
            }
            fall.steps.push(Step {
                position,
                velocity,
                span: hit.span,
                normal,
                is_last: index == 0,
            });
        }
        Some(fall)
    }
}

/// A copy of one of the lookup's falls, from some step on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guide {
    /// The index of the step that the next bounce should start.
    pub step: usize,
    /// −1 for the mirror image, or else 1.
    pub mirror: f64,
    pub offset: Vec2,
}

impl Guide {
    #[inline]
    pub fn turn(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.mirror * vector.x, vector.y)
    }

    #[inline]
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.turn(point) + self.offset
    }
}

#[derive(Debug)]
pub(crate) struct Lookup {
    pub steps: Vec<Step>,
    pub viability: Viability,
    /// Each fall's flight from its last peg, and its first step, from the slowest to land up.
    exits: Vec<(Flight, usize)>,
    mean_fall: f64,
}

impl Lookup {
    /// `None` if marbles hardly ever get through this board.
    pub fn build(board: &Board, seed: u64) -> Option<Self> {
        let (mut steps, mut contacts, mut exits) = (Vec::new(), Vec::new(), Vec::new());
        for batch in 0..MOST_BATCHES {
            let simulate =
                |index| Fall::simulate(board, &mut stream(seed, Purpose::Sample, index, batch));
            let falls: Vec<_> = (0..BATCH).into_par_iter().filter_map(simulate).collect();
            for fall in falls {
                let first = steps.len();
                exits.push((fall.exit, first));
                contacts.extend(
                    fall.contacts.iter().map(|&(contact, step)| (contact, step + first as u32)),
                );
                steps.extend(fall.steps);
            }
            if steps.len() >= FLIGHTS && exits.len() >= 2 * BATCH {
                break;
            }
        }
        let gravity = board.physics().gravity;
        let landing = |exit: &Flight| exit.velocity.y.powi(2) + 2.0 * gravity * exit.position.y;
        exits.sort_by(|a, b| landing(&a.0).total_cmp(&landing(&b.0)));
        let mean_fall = exits.iter().map(|exit| exit.0.time).sum::<f64>() / exits.len() as f64;
        let viability = Viability::new(&contacts);
        (!exits.is_empty()).then_some(Self { steps, viability, exits, mean_fall })
    }

    /// The mean seconds from release to the last peg.
    pub fn mean_fall(&self) -> f64 {
        self.mean_fall
    }

    /// The mean seconds between bounces.
    pub fn mean_flight(&self) -> f64 {
        self.mean_fall * self.exits.len() as f64 / self.steps.len() as f64
    }

    /// The mean number of flights in a fall.
    pub fn mean_steps(&self) -> usize {
        self.steps.len().div_ceil(self.exits.len())
    }

    /// Moves the fall that lands `rank` of the way from slowest to fastest over `target`. Gives its
    /// arrival in backward time and the guide to its past, unless no copy of it lands there.
    #[inline]
    pub fn arrival(
        &self,
        board: &Board,
        target: &Target,
        rank: f64,
        random: &mut Random,
    ) -> Option<(Flight, Guide)> {
        let (gravity, radius) = (board.physics().gravity, board.physics().marble_radius);
        let (exit, step) =
            self.exits[((rank * self.exits.len() as f64) as usize).min(self.exits.len() - 1)];
        let landing = exit.after(exit.descent_to(target.y + radius, gravity)?, gravity);
        let (left, right) = board.sides();
        let mut guide = Guide { step, mirror: 1.0, offset: Vec2::zeros() };
        if random.random() {
            (guide.mirror, guide.offset.x) = (-1.0, left + right);
        }
        let aim = target.left + (target.right - target.left) * random.random::<f64>();
        let pegs = (aim - guide.place(landing.position).x) / board.peg_spacing();
        guide.offset.x += libm::round(pegs) * board.peg_spacing();
        let position = guide.place(landing.position);
        // Clear of the edges by more than rounding, which could otherwise put it outside.
        let margin = (1e-6 * radius).min(0.25 * (target.right - target.left));
        let lands = target.left + margin <= position.x && position.x <= target.right - margin;
        let velocity = -guide.turn(landing.velocity);
        (lands && board.clear_of_walls(position))
            .then_some((Flight { time: 0.0, position, velocity, source: Source::Lookup }, guide))
    }
}
