//! The lookup's falls by where they land, and the way back along each.

use rand::RngExt;
use retrograde_core::{Board, Flight, Source, Target, Vec2};

use super::fall::{Fall, is_uniform};
use crate::random::Random;
use crate::tuning::{
    EXACT_LANDINGS, LANDING_REACH, LANDING_TRIES, MARGIN, RANK_STRAY, RANK_STRAY_GROWTH, REAIM,
    SAME_BOUNCE,
};

/// One flight of a fall, in backward time, as it starts.
#[derive(Clone, Copy, Debug)]
struct Step {
    position: Vec2,
    velocity: Vec2,
}

/// The end of a fall.
#[derive(Clone, Debug)]
struct Exit {
    /// The fall's last flight, and the x at which that comes down to the targets.
    flight: Flight,
    x: f64,
    /// How fast it lands beside the others, from 0 to 1.
    rank: f64,
    /// Its way back, among the lookup's steps.
    steps: std::ops::Range<u32>,
}

/// The middle of a target, and how far from it a fall may land and still be of use.
pub(super) fn window(board: &Board, target: &Target) -> (f64, f64) {
    let half = 0.5 * (target.right - target.left);
    (target.left + half, half + LANDING_REACH * board.physics().marble_radius)
}

/// A fall's place on a board that is the same all the way across.
#[derive(Clone, Copy, Debug)]
struct Copied {
    /// −1 for the mirror image, or else 1.
    pub mirror: f64,
    pub shift: f64,
}

impl Copied {
    pub const ITSELF: Self = Self { mirror: 1.0, shift: 0.0 };

    #[inline]
    pub fn of(self, flight: Flight) -> Flight {
        let (position, velocity) = (flight.position, flight.velocity);
        Flight {
            position: Vec2::new(self.mirror * position.x + self.shift, position.y),
            velocity: Vec2::new(self.mirror * velocity.x, velocity.y),
            ..flight
        }
    }
}

/// The rest of the way back along one of the lookup's falls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guide {
    /// The indexes of its next step, and of the first that is another fall's.
    next: u32,
    end: u32,
    copied: Copied,
}

#[derive(Debug)]
pub(crate) struct Landings {
    /// From left to right.
    exits: Vec<Exit>,
    steps: Vec<Step>,
}

impl Landings {
    /// `landing` gives the x at which a fall comes down.
    pub(super) fn new<'a>(
        falls: impl Iterator<Item = &'a Fall>,
        landing: impl Fn(&Fall) -> f64,
        gravity: f64,
    ) -> Self {
        let (mut exits, mut steps) = (Vec::new(), Vec::new());
        for fall in falls {
            let first = steps.len() as u32;
            steps.extend(fall.flights.iter().zip(&fall.hits).rev().map(|(flight, hit)| {
                let Flight { position, velocity, .. } = flight.after(hit.span, gravity).reversed();
                Step { position, velocity }
            }));
            let (flight, steps) = (*fall.exit(), first..steps.len() as u32);
            exits.push(Exit { flight, x: landing(fall), rank: 0.0, steps });
        }
        let energy = |Exit { flight, .. }: &Exit| {
            flight.velocity.y.powi(2) + 2.0 * gravity * flight.position.y
        };
        exits.sort_by(|a, b| energy(a).total_cmp(&energy(b)));
        let count = exits.len() as f64;
        exits.iter_mut().enumerate().for_each(|(index, exit)| exit.rank = index as f64 / count);
        exits.sort_by(|a, b| a.x.total_cmp(&b.x));
        Self { exits, steps }
    }

    /// Puts `flight`, which a bounce has just started, back on the fall, from which rounding would
    /// soon take it. `None` if it is another bounce than the fall's, as when a copy meets a wall.
    #[inline]
    pub fn follow(&self, guide: Guide, flight: &mut Flight, board: &Board) -> Option<Guide> {
        let &Step { position, velocity } =
            self.steps[..guide.end as usize].get(guide.next as usize)?;
        let step =
            guide.copied.of(Flight { position, velocity, source: Source::Lookup, ..*flight });
        let is_near =
            |change: Vec2, size: f64| change.norm_squared() <= SAME_BOUNCE * SAME_BOUNCE * size;
        let is_same =
            is_near(step.position - flight.position, board.physics().marble_radius.powi(2))
                && is_near(step.velocity - flight.velocity, velocity.norm_squared());
        is_same.then(|| {
            *flight = step;
            Guide { next: guide.next + 1, ..guide }
        })
    }

    /// Whether any fall lands near `target`.
    pub(super) fn reach(&self, board: &Board, target: &Target) -> bool {
        !self.exits_towards(board, target).is_empty()
    }

    /// The exits from which a landing on `target` is drawn.
    fn exits_towards(&self, board: &Board, target: &Target) -> &[Exit] {
        if is_uniform(board) {
            return &self.exits;
        }
        // Falls spread on their way down to a target that is far below the pegs.
        let (middle, reach) = window(board, target);
        let reach =
            reach + 0.5 * (board.peg_heights().0 - target.y - 2.0 * board.peg_spacing()).max(0.0);
        let [first, last] =
            [-reach, reach].map(|side| self.exits.partition_point(|exit| exit.x < middle + side));
        &self.exits[first..last]
    }

    /// A marble's state as it lands on `target`, and its way back unless its last flight had to be aimed
    /// afresh. It is about `rank` of the way from the slowest to the fastest if that matters. The more
    /// tries that have failed, counting from `tried`, the less it is held to that.
    pub fn on(
        &self,
        board: &Board,
        target: &Target,
        rank: Option<f64>,
        tried: usize,
        random: &mut Random,
    ) -> Option<(Flight, Option<Guide>)> {
        let exits = Some(self.exits_towards(board, target)).filter(|exits| !exits.is_empty())?;
        (tried..tried + LANDING_TRIES).find_map(|tries| {
            let exit = &exits[random.random_range(0..exits.len())];
            let stray = RANK_STRAY + RANK_STRAY_GROWTH * tries as f64;
            rank.is_none_or(|rank| (exit.rank - rank).abs() < stray).then_some(())?;
            let reaim = REAIM * tries.saturating_sub(EXACT_LANDINGS) as f64;
            self.aim(exit, board, target, reaim, random)
        })
    }

    /// Brings `exit` down on `target`, changing its sideways speed by at most `reaim` of its speed.
    #[inline]
    fn aim(
        &self,
        exit: &Exit,
        board: &Board,
        target: &Target,
        reaim: f64,
        random: &mut Random,
    ) -> Option<(Flight, Option<Guide>)> {
        let (gravity, radius) = (board.physics().gravity, board.physics().marble_radius);
        let span = exit.flight.descent_to(target.y + radius, gravity)?;
        let arrival = exit.flight.after(span, gravity);
        let margin = (MARGIN * radius).min(0.25 * (target.right - target.left));
        let (least, most) = (target.left + margin, target.right - margin);
        let aim = least + (most - least) * random.random::<f64>();
        let mut copied = Copied::ITSELF;
        if is_uniform(board) {
            if random.random() {
                copied = Copied { mirror: -1.0, shift: board.sides().0 + board.sides().1 };
            }
            let pegs = (aim - copied.of(arrival).position.x) / board.peg_spacing();
            copied.shift += libm::round(pegs) * board.peg_spacing();
        }
        let mut arrival = Flight { source: Source::Lookup, ..copied.of(arrival) };
        let mut guide = Some(Guide { next: exit.steps.start, end: exit.steps.end, copied });
        if !(least..=most).contains(&arrival.position.x) {
            let change = (aim - arrival.position.x) / span;
            (change * change < reaim * reaim * arrival.velocity.norm_squared()).then_some(())?;
            (arrival.position.x, arrival.velocity.x) = (aim, arrival.velocity.x + change);
            (arrival.source, guide) = (Source::OnDemand, None);
        }
        // It keeps the margin from the walls. A pad is a wall too, so the test is made a little higher.
        let above = arrival.position + Vec2::y() * (2.0 * MARGIN * radius);
        board.clear_of_walls_by(above, (1.0 + MARGIN) * radius).then_some((arrival, guide))
    }
}
