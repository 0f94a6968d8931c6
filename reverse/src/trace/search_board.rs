//! A board as the search sees it: with a margin round everything.
//!
//! Taking the bends out of a path moves it a little, so the search uses no near miss and no graze.
//! Either could then turn into its opposite.

use retrograde_core::{Board, Flight, Hit, Physics, marble_contact};

use super::tangent::Touch;
use super::traced_flight::TracedFlight;
use crate::refine::path::Start;
use crate::tuning::{GRAZE, LEAST_CLOSING, MARGIN};

/// The share of the distance between their centres by which two marbles that touch may seem to
/// overlap, through rounding.
const INSIDE_TOUCHING: f64 = 1e-8;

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
    wide: Board,
    margin: f64,
}

impl SearchBoard {
    pub fn new(board: Board) -> Self {
        let margin = MARGIN * board.physics().marble_radius;
        Self { wide: board.with_margin(margin), real: board, margin }
    }

    /// With no margin, for paths that are never straightened.
    pub fn exact(board: Board) -> Self {
        Self { wide: board.clone(), real: board, margin: 0.0 }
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
        (near.span > 0.0
            && self.is_firm(there.velocity.dot(&hit.normal), there.velocity.norm_squared(), GRAZE))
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
        let gravity = self.physics().gravity;
        let (start, curvature) = match hit.peg {
            Some(centre) => (Start::Peg { centre, reach: hit.reach }, hit.reach.recip()),
            None => (Start::Wall(self.real.walls()[hit.wall.unwrap_or(0)]), 0.0),
        };
        let velocity = flight.launch.at(flight.end, gravity).velocity;
        let e = self.real.restitution_of(hit);
        flight.after(&Touch::fixed(hit.normal, velocity, curvature, e, gravity), start, gravity)
    }

    /// When two flights' marbles first come within the margin of each other.
    #[inline]
    pub fn meeting(&self, a: &TracedFlight, b: &TracedFlight) -> Option<f64> {
        let Physics { gravity, marble_radius, .. } = *self.physics();
        let touching = 2.0 * marble_radius * (1.0 - INSIDE_TOUCHING);
        // Two that both have play are parted by a divider, or one is over the other.
        let play = f64::from(a.play.max(b.play));
        a.meets(b, touching + play, 2.0 * marble_radius + self.margin + play, gravity)
    }

    /// When two flights that meet collide, if they do so firmly, and well clear of their other bounces.
    #[inline]
    pub fn collision(&self, a: &TracedFlight, b: &TracedFlight) -> Option<f64> {
        let Physics { gravity, marble_radius, .. } = *self.physics();
        let (from, until) = (a.launch.time.max(b.launch.time), a.end.min(b.end));
        let (one, two) = (a.launch.at(from, gravity), b.launch.at(from, gravity));
        let (offset, velocity) = (one.position - two.position, one.velocity - two.velocity);
        let wait = marble_contact(offset, velocity, 2.0 * marble_radius)?;
        let closing = (offset + velocity * wait).dot(&velocity) / (2.0 * marble_radius);
        let spare = -self.margin / closing;
        let is_firm = self.is_firm(closing, velocity.norm_squared(), LEAST_CLOSING);
        (is_firm && spare < wait && from + wait + spare < until).then_some(from + wait)
    }

    /// Ends two flights in a collision at `time`, and gives the flights that follow. Each comes with its
    /// marble, and its index among that marble's flights.
    #[inline]
    pub fn collide(
        &self,
        time: f64,
        pair: [(usize, usize, &mut TracedFlight); 2],
    ) -> [TracedFlight; 2] {
        let physics = self.physics();
        let states = pair.each_ref().map(|(.., flight)| flight.launch.at(time, physics.gravity));
        let starts =
            pair.each_ref().map(|&(other, index, _)| Start::Marble { other, flight: index + 1 });
        let [(.., one), (.., two)] = pair;
        [(one, 0, 1), (two, 1, 0)].map(|(flight, own, other)| {
            flight.end = time;
            flight.after(
                &Touch::between(&states[own], &states[other], physics),
                starts[other],
                physics.gravity,
            )
        })
    }
}
