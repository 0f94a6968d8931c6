//! A board as the search sees it: with a margin round everything.
//!
//! Taking the bends out of a path moves it a little, so the search uses no near miss and no graze.
//! Either could then turn into its opposite.

use retrograde_core::{Board, Flight, Hit, Physics, collide, marble_contact};

use super::tangent::Touch;
use super::traced_flight::TracedFlight;
use crate::refine::path::Start;
use crate::tuning::{GRAZE, LEAST_CLOSING, MARBLE_MARGIN, MARGIN};

/// The share of the distance between their centres by which two marbles that touch may seem to
/// overlap, through rounding.
const INSIDE_TOUCHING: f64 = 1e-8;

/// How far a wall may run along its normal through rounding, in radii. Any further, and it is a tip's.
const SQUARE: f64 = 1e-9;

/// What ends a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ahead {
    Bounce(Hit),
    /// The marble is where it should be, and its path is complete.
    Finish,
    /// Nothing good can come of it: the path must change before this.
    DeadEnd,
}

pub(crate) struct SearchBoard {
    pub real: Board,
    /// The board for marbles that are larger by `margin`. What they hit, a real one comes too near.
    wide: Board,
    margin: f64,
    /// The margin between two marbles.
    gap: f64,
    /// The size of the largest bend.
    bend: f64,
}

impl SearchBoard {
    pub fn new(board: Board, bend: f64) -> Self {
        let margin = MARGIN * board.physics().marble_radius;
        Self {
            wide: board.with_margin(margin),
            gap: MARBLE_MARGIN * board.physics().marble_radius,
            real: board,
            margin,
            bend,
        }
    }

    /// With no margin, for paths that are never straightened.
    pub fn exact(board: Board) -> Self {
        Self { wide: board.clone(), real: board, margin: 0.0, gap: 0.0, bend: 0.0 }
    }

    #[inline]
    pub fn is_exact(&self) -> bool {
        self.margin == 0.0
    }

    #[inline]
    pub fn physics(&self) -> &Physics {
        self.real.physics()
    }

    /// Ends `flight` at the first thing that it comes near within `limit` seconds, or else after them,
    /// with [`Ahead::Finish`].
    #[inline]
    pub fn fly(&self, flight: &mut TracedFlight, limit: f64) -> Ahead {
        let near = self.wide.first_hit(&flight.launch, limit);
        let hit = near.and_then(|near| {
            if self.is_exact() { Some(near) } else { self.real_hit(&flight.launch, &near) }
        });
        flight.end = flight.launch.time + hit.or(near).map_or(limit, |hit| hit.span);
        match near {
            None => Ahead::Finish,
            Some(_) => hit.map_or(Ahead::DeadEnd, Ahead::Bounce),
        }
    }

    /// The hit that follows coming `near` something, if it is a firm one on that same thing.
    #[inline]
    fn real_hit(&self, flight: &Flight, near: &Hit) -> Option<Hit> {
        let physics = self.physics();
        let there = flight.after(near.span, physics.gravity);
        let is_usual = self.real.is_lattice();
        let quick = near
            .peg
            .filter(|_| is_usual)
            .and_then(|peg| self.real.hit_near(flight, peg, near.span));
        let hit = quick.or_else(|| {
            let limit = self.margin / (GRAZE * (there.velocity.norm() + physics.unit_speed()));
            let hit = self.real.first_hit(&there, limit)?;
            Some(Hit::after(hit, near.span))
                .filter(|hit| (hit.peg, hit.wall) == (near.peg, near.wall))
        })?;
        // A hop off a wall must clear the margin, or the wide marble would never come back to it.
        let closing = there.velocity.dot(&hit.normal);
        let hop = 0.5 * (closing * self.real.restitution_of(&hit)).powi(2) / physics.gravity;
        let is_clear = hit.peg.is_some() || hop > 2.0 * self.margin * hit.normal.y;
        (near.span > 0.0 && is_clear && self.is_firm(closing, there.velocity.norm_squared(), GRAZE))
            .then_some(hit)
    }

    /// Whether a touch at this `closing` speed is neither a graze nor softer than `least` unit speeds.
    #[inline]
    fn is_firm(&self, closing: f64, speed_squared: f64, least: f64) -> bool {
        let Physics { gravity, marble_radius, .. } = *self.physics();
        let softest = (GRAZE * GRAZE * speed_squared).max(least * least * gravity * marble_radius);
        closing < 0.0 && closing * closing > softest
    }

    /// The flight that follows `flight`, which ends in `hit`.
    #[inline]
    pub fn bounce(&self, flight: &TracedFlight, hit: &Hit) -> TracedFlight {
        let Physics { gravity, marble_radius, .. } = *self.physics();
        let (start, curvature) = match hit.peg {
            Some(centre) => (Start::Peg { centre, reach: hit.reach }, hit.reach.recip()),
            None => {
                let wall = self.real.walls()[hit.wall.unwrap_or(0)];
                let is_tip = (wall.to - wall.from).dot(&hit.normal).abs() > SQUARE * marble_radius;
                (Start::Wall(wall), if is_tip { marble_radius.recip() } else { 0.0 })
            }
        };
        let (arriving, e) = (flight.launch.after(hit.span, gravity), self.real.restitution_of(hit));
        let touch = Touch::fixed(hit.normal, arriving.velocity, curvature, e, gravity);
        flight.after(arriving, &touch, start, marble_radius, self.bend)
    }

    /// When two flights' marbles first come within the margin of each other.
    #[inline]
    pub fn meeting(&self, a: &TracedFlight, b: &TracedFlight) -> Option<f64> {
        let Physics { gravity, marble_radius, .. } = *self.physics();
        let touching = 2.0 * marble_radius * (1.0 - INSIDE_TOUCHING);
        // The larger play is enough: two that both have some are in different bins, or one over the other.
        let play = f64::from(a.play.max(b.play));
        a.meets(b, touching + play, 2.0 * marble_radius + self.gap + play, gravity)
    }

    /// Ends two flights that meet in a collision, and gives the flights that follow. `ids` has each
    /// one's marble, and its index among that marble's flights. `None` if the touch would be soft, or so
    /// near another bounce that straightening might swap the two.
    pub fn collide(
        &self,
        [a, b]: [&mut TracedFlight; 2],
        ids: [(usize, usize); 2],
    ) -> Option<[TracedFlight; 2]> {
        let Physics { gravity, marble_radius, restitution, .. } = *self.physics();
        let (from, until) = (a.launch.time.max(b.launch.time), a.end.min(b.end));
        let (one, two) = (a.launch.at(from, gravity), b.launch.at(from, gravity));
        let (offset, velocity) = (one.position - two.position, one.velocity - two.velocity);
        let wait = marble_contact(offset, velocity, 2.0 * marble_radius)?;
        let normal = (offset + velocity * wait).normalize();
        let (time, closing) = (from + wait, normal.dot(&velocity));
        let spare = -self.gap / closing;
        let is_firm = self.is_firm(closing, velocity.norm_squared(), LEAST_CLOSING);
        let (mut one, mut two) = (a.launch.at(time, gravity), b.launch.at(time, gravity));
        let is_below_releases = one.position.y < self.real.release_heights().0;
        (is_firm && is_below_releases && spare < wait && time + spare < until).then_some(())?;

        (a.end, b.end) = (time, time);
        (one.velocity, two.velocity) =
            collide(one.velocity, two.velocity, normal, restitution.marble);
        Some([(one, ids[1]), (two, ids[0])].map(|(launch, (other, before))| {
            TracedFlight::after_collision(launch, Start::Marble { other, flight: before + 1 })
        }))
    }
}
