//! Reverse simulation of one marble: along the lookup where it can, and on demand where not.

pub(crate) mod leg;
mod retrace;
pub(crate) mod steer;

use retrograde_core::{Board, Flight, Hit, Source, Vec2};

use crate::lookup::viability::Contact;
use crate::lookup::{Guide, Lookup};
use crate::search::fall_time::Pace;
use crate::search::spacetime_index::SpacetimeIndex;
use crate::trace::leg::{Fate, Leg, Past};

/// The part of the tolerance that is left for rounding, most of all of times hours into a song.
const ROUNDING: f64 = 3e-10;

/// How near a bounce must be to the lookup's to be the same one, in marble radii.
const SAME_PLACE: f64 = 1e-10;

/// Below this tolerance the lookup is too sparse to hold a splice, so none is looked for.
const LEAST_SPLICING: f64 = 1e-3;

/// The most of the lookup's steps that are tried as a splice at one peg.
const SPLICE_TRIES: usize = 48;

/// The longest past, in mean falls.
const LONGEST_PAST: usize = 5;

/// The nudges that a climb may spend for each leg of the longest past.
const NUDGES_PER_LEG: usize = 10;

/// What stays the same through a solve.
#[derive(Debug)]
pub(crate) struct World {
    /// The board on which a forward run goes back in time.
    pub board: Board,
    pub lookup: Lookup,
    /// The furthest that a velocity may be moved from the law, as a share of the speed.
    pub leeway: f64,
    fastest_release: f64,
    most_legs: usize,
}

/// What a trace must keep clear of.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub crowd: &'a SpacetimeIndex<'a>,
    /// A marble of the crowd to pass through, because it is getting a new past too.
    pub ignored: usize,
    /// That marble's new legs, as far as they are known.
    pub partner: &'a [Leg],
    pub pace: Pace,
}

impl World {
    pub fn new(board: &Board, lookup: Lookup, tolerance: f64, fastest_release: f64) -> Self {
        let most_legs = LONGEST_PAST * lookup.mean_steps() + 20;
        let leeway = (tolerance - ROUNDING) / (1.0 + tolerance);
        Self { board: board.reversed(), lookup, leeway, fastest_release, most_legs }
    }

    /// The most nudges in one climb, which ends even one that gains a little for ever.
    pub fn most_nudges(&self) -> usize {
        NUDGES_PER_LEG * self.most_legs
    }

    /// Whether `velocity` is near enough to the `lawful` one.
    #[inline]
    pub fn allows(&self, velocity: Vec2, lawful: Vec2) -> bool {
        (velocity - lawful).norm_squared() <= self.leeway * self.leeway * lawful.norm_squared()
    }

    /// Follows a whole fall of the lookup from the last leg of `past`, and never leaves it.
    pub fn follow(&self, past: &mut Past, guide: Guide, obstacles: &Obstacles) {
        past.fate = self.trace(past, Some(guide), obstacles, false);
    }

    /// Traces from the start of the last leg of `past` until it is released or dies.
    pub fn extend(&self, past: &mut Past, obstacles: &Obstacles) {
        past.fate = self.trace(past, None, obstacles, true);
    }

    #[inline]
    fn trace(
        &self,
        past: &mut Past,
        mut guide: Option<Guide>,
        obstacles: &Obstacles,
        roam: bool,
    ) -> Fate {
        let physics = self.board.physics();
        let lead = obstacles.crowd.lead(past.marble, obstacles.ignored);
        loop {
            let index = past.legs.len() - 1;
            let leg = &mut past.legs[index];
            // A fall of the lookup may bounce high off the top row, and come down again.
            let lingers = guide.is_some_and(|guide| guide.offset.y == 0.0);
            let (hit, releases) = self.fly(leg, lingers);
            if let Some(block) = obstacles.crowd.first_block(past.marble, leg, obstacles.ignored) {
                return Fate::Blocked(block);
            }
            if leg.blocked_by_any(obstacles.partner, lead, physics).is_some() {
                return Fate::Unviable;
            }
            let Some(hit) = hit else {
                let speed = leg.flight.after(leg.span, physics.gravity).velocity.norm();
                let is_lawful = releases && speed < self.fastest_release;
                return if is_lawful { Fate::Released } else { Fate::Unviable };
            };
            let mut next = self.bounce(leg, &hit);
            let is_viable = self.keep_to(&mut guide, &mut next)
                || roam && self.roam(leg, &hit, &mut next, &mut guide);
            let is_timely = obstacles.pace.allows(&next.flight, self.board.peg_heights())
                && index < self.most_legs;
            if !(is_viable && is_timely && hit.span > 0.0 && next.gain.is_finite()) {
                return Fate::Unviable;
            }
            past.legs.push(next);
        }
    }

    /// Sets the leg's span. Gives what it hits, and whether it ends high enough to be released.
    #[inline]
    pub fn fly(&self, leg: &mut Leg, lingers: bool) -> (Option<Hit>, bool) {
        let physics = self.board.physics();
        let (gravity, (low, high)) = (physics.gravity, self.board.release_heights());
        let (y, rise) = (leg.flight.position.y, leg.flight.velocity.y);
        let apex = y + 0.5 * rise * rise / gravity;
        let releases = rise > 0.0 && apex >= low && !lingers;
        let limit = if releases {
            let over = apex - high.max(y + physics.marble_radius);
            (rise - (2.0 * gravity * over.max(0.0)).sqrt()) / gravity
        } else {
            leg.flight.descent_to(self.board.peg_heights().0, gravity).unwrap_or(0.0)
        };
        let hit = self.board.first_hit(&leg.flight, limit);
        leg.span = hit.map_or(limit, |hit| hit.span);
        (hit, releases)
    }

    #[inline]
    pub fn bounce(&self, leg: &Leg, hit: &Hit) -> Leg {
        let next = Flight { source: Source::OnDemand, ..self.board.bounce(&leg.flight, hit) };
        let curvature = hit.peg.map_or(0.0, |_| self.board.peg_reach().recip());
        let surface = (self.board.restitution_of(hit), curvature);
        leg.bounced(hit, next, surface, self.board.physics().gravity)
    }

    /// Replaces `next` with the guide's step if that is the same bounce, or else drops the guide.
    #[inline]
    fn keep_to(&self, guide: &mut Option<Guide>, next: &mut Leg) -> bool {
        let Some(current) = guide.take() else { return false };
        let step = &self.lookup.steps[current.step];
        let (position, velocity) = (current.place(step.position), current.turn(step.velocity));
        let near = SAME_PLACE * self.board.physics().marble_radius;
        let same = (position - next.flight.position).norm_squared() <= near * near
            && self.allows(velocity, next.lawful);
        if same {
            next.flight = Flight { position, velocity, source: Source::Lookup, ..next.flight };
            *guide = (!step.is_last).then_some(Guide { step: current.step + 1, ..current });
        }
        same
    }

    /// Whether a bounce found on demand is viable. Splices it onto the lookup if it can.
    #[inline]
    fn roam(&self, leg: &Leg, hit: &Hit, next: &mut Leg, guide: &mut Option<Guide>) -> bool {
        let closing = leg.flight.after(hit.span, self.board.physics().gravity).velocity;
        let Some(peg) = hit.peg else { return self.lookup.viability.covers(closing) };
        let Some(alike) = self.lookup.viability.alike(&Contact { normal: hit.normal, closing })
        else {
            return false;
        };
        if self.leeway >= LEAST_SPLICING {
            let mut tries = alike.iter().take(SPLICE_TRIES);
            *guide = tries.find_map(|&step| self.splice(next, step as usize, peg, hit.normal));
        }
        true
    }

    /// Aims `next` at the end of the lookup's step `index`, moved onto `peg`. The marble does not
    /// jump: the gap between the two starts is made up by velocity, within the tolerance here and,
    /// as `keep_to` then checks, at the next bounce.
    #[inline]
    fn splice(&self, next: &mut Leg, index: usize, peg: Vec2, normal: Vec2) -> Option<Guide> {
        let step = &self.lookup.steps[index];
        let mirror = (step.normal.x * normal.x).signum();
        let mut guide = Guide { step: index + 1, mirror, offset: Vec2::zeros() };
        guide.offset = peg - guide.turn(step.position - step.normal * self.board.peg_reach());
        let detour = (guide.place(step.position) - next.flight.position) / step.span;
        let velocity = guide.turn(step.velocity) + detour;
        let fits = self.allows(velocity, next.lawful) && self.allows(velocity - detour, velocity);
        (fits && !step.is_last).then(|| {
            next.flight.velocity = velocity;
            guide
        })
    }
}
