//! The route back in time, from a target up to a release.

use retrograde_core::{Ending, Finish, Flight, Spout, Target, Vec2};

use super::problem::Problem;
use super::search_board::{Ahead, SearchBoard};
use super::to_bins::{self, BelowKeys};
use super::traced_flight::TracedFlight;
use crate::afterwards::rebound::rebound_from;
use crate::lookup::{Contact, Guide, Lookup};
use crate::random::Random;
use crate::tuning::{
    ASTRAY, HOPELESS, HOPPER_ROOM, LONGEST_PAST, MIXING_FLIGHTS, NARROW_FINISH, OPEN_FINISH,
    SPOUT_SLACK, START_TRIES,
};

/// What stays the same through a solve.
pub(crate) struct World<'a> {
    pub ending: &'a Ending,
    pub lookup: &'a Lookup,
    /// The board on which a forward run goes back in time.
    pub board: SearchBoard,
    pub below_keys: Option<BelowKeys<'a>>,
    /// For each goal, how hard it should land beside the others, from 0 to 1.
    pub ranks: Vec<Option<f64>>,
    /// The fastest that a marble may be released.
    pub fastest_release: f64,
    /// Whether marbles must keep to whole falls of the lookup.
    pub whole_falls: bool,
}

impl World<'_> {
    /// Whether a marble can be let go as `release`, forwards in time, with only this `share` of the
    /// speed and of a spout's width.
    pub fn is_release(&self, release: &Flight, share: f64) -> bool {
        let (board, gravity) = (&self.board.real, self.board.physics().gravity);
        let is_from = |spout: &Spout| {
            let is_within = |x: f64| (x - spout.x).abs() <= 0.5 * share * spout.width;
            let mouth =
                release.descent_to(spout.y, gravity).map(|span| release.after(span, gravity));
            (spout.y..=spout.y + spout.height).contains(&release.position.y)
                && is_within(release.position.x)
                && mouth.is_some_and(|mouth| is_within(mouth.position.x))
        };
        release.velocity.norm() <= share * self.fastest_release
            && release.position.y > board.peg_heights().1
            && (board.spouts().is_empty() || board.spouts().iter().any(is_from))
    }

    /// Whether two marbles may collide at this place.
    pub fn may_collide_at(&self, place: Vec2) -> bool {
        let Self { lookup, board, .. } = self;
        let is_mixed = || lookup.regions.at(place).age > MIXING_FLIGHTS * lookup.mean_flight;
        place.y < board.real.release_heights().0 && (board.real.spouts().is_empty() || is_mixed())
    }

    /// For a flight that rises to where marbles are released: how long it lasts, and whether it
    /// ends in a release. If it does not, it is in the way of a hopper or too high to come back.
    #[inline]
    fn rise(&self, flight: &Flight) -> Option<(f64, bool)> {
        let (board, gravity) = (&self.board.real, self.board.physics().gravity);
        let (rise, (low, high)) = (flight.velocity.y, board.release_heights());
        let apex = flight.position.y + 0.5 * rise * rise / gravity;
        if rise <= 0.0 || apex < low {
            return None;
        }
        let up_to =
            |height: f64| (rise - (2.0 * gravity * (apex - height).max(0.0)).sqrt()) / gravity;
        let release_below = |low: f64, high: f64| {
            let span = up_to(low + SPOUT_SLACK * (high - low));
            let is_inside = apex > high - SPOUT_SLACK * (high - low);
            (
                span,
                span > 0.0
                    && is_inside
                    && self.is_release(&flight.after(span, gravity).reversed(), SPOUT_SLACK),
            )
        };
        let room = HOPPER_ROOM * self.board.physics().marble_radius;
        let is_near = |spout: &&Spout| {
            let [from, to] = [0.0, 2.0 * rise / gravity]
                .map(|span| flight.position.x + flight.velocity.x * span);
            let reach = 0.5 * spout.width + room;
            apex > spout.y && from.min(to) < spout.x + reach && spout.x - reach < from.max(to)
        };
        let in_spouts = board
            .spouts()
            .iter()
            .filter(is_near)
            .map(|spout| release_below(spout.y, spout.y + spout.height));
        in_spouts.max_by_key(|&(_, releases)| releases).or_else(|| {
            Some(release_below(low, high)).filter(|&(_, releases)| releases || apex > high)
        })
    }
}

/// The goals of one stretch of a scene. Time runs backwards from the latest.
pub(crate) struct ToRelease<'a> {
    pub world: &'a World<'a>,
    /// Each marble's goal, and when it starts.
    pub goals: &'a [usize],
    pub start_times: Vec<f64>,
    /// The mean seconds that chance gives these marbles to fall.
    pub mean_fall: f64,
}

impl ToRelease<'_> {
    #[inline]
    fn target(&self, marble: usize) -> &Target {
        let ending = self.world.ending;
        &ending.targets()[ending.goals()[self.goals[marble]].target]
    }
}

impl Problem for ToRelease<'_> {
    fn board(&self) -> &SearchBoard {
        &self.world.board
    }

    fn mean_flight(&self) -> f64 {
        self.world.lookup.mean_flight
    }

    fn mean_fall(&self) -> f64 {
        self.mean_fall
    }

    fn start_times(&self) -> &[f64] {
        &self.start_times
    }

    fn start(
        &self,
        marble: usize,
        tried: usize,
        random: &mut Random,
    ) -> Option<(Flight, Option<Guide<'_>>)> {
        let World { lookup, board, ranks, whole_falls, .. } = self.world;
        (0..START_TRIES).find_map(|_| {
            let tried = if *whole_falls { 0 } else { tried };
            let landing = lookup.landings.on(
                &board.real,
                self.target(marble),
                ranks[self.goals[marble]],
                tried,
                random,
            )?;
            let flight = Flight { time: self.start_times[marble], ..landing.arrival.reversed() };
            (self.may_start_as(&flight) && (landing.guide.is_some() || !whole_falls))
                .then_some((flight, landing.guide))
        })
    }

    fn worth_of_finishing(&self) -> f64 {
        if self.world.board.real.spouts().is_empty() { OPEN_FINISH } else { NARROW_FINISH }
    }

    fn has_free_start(&self) -> bool {
        true
    }

    fn may_start_as(&self, flight: &Flight) -> bool {
        let below_keys = self.world.below_keys.as_ref();
        let origin = self.world.ending.goals()[self.goals[0]].time;
        flight.velocity.y > 0.0
            && below_keys.is_none_or(|below| below.may_arrive_as(flight.reversed(), origin))
    }

    #[inline]
    fn fly(&self, marble: usize, flight: &mut TracedFlight, is_guided: bool) -> Ahead {
        let World { ending, lookup, board, whole_falls, .. } = self.world;
        let (physics, launch) = (board.physics(), flight.launch);
        let ground = ending.lowest() + physics.marble_radius;
        let (limit, releases) = self
            .world
            .rise(&launch)
            .unwrap_or_else(|| (launch.descent_to(ground, physics.gravity).unwrap_or(0.0), false));
        let hit = match board.fly(flight, limit.max(0.0)) {
            Ahead::Bounce(hit) => hit,
            Ahead::Finish if releases && (is_guided || !whole_falls) => return Ahead::Finish,
            Ahead::Finish => {
                // It is lost once it stops rising, and need not trouble the others on its way down.
                let rising = (launch.velocity.y / physics.gravity).max(0.5 * lookup.mean_flight);
                flight.end = flight.end.min(launch.time + rising);
                return Ahead::DeadEnd;
            }
            Ahead::DeadEnd => return Ahead::DeadEnd,
        };
        let there = launch.after(hit.span, physics.gravity);
        let region = lookup.regions.at(there.position);
        let closing = there.velocity * region.per_speed;
        let by_velocity = lookup.viability.of(&Contact {
            region: lookup.regions.index(there.position),
            normal: hit.normal,
            closing,
        });
        flight.by_velocity = by_velocity.max(HOPELESS) as f32;
        flight.by_place = region.density as f32;
        // Landing on a raised pad on the route would be a strike that nobody asked for.
        let is_on_pad = ending.finish() == Finish::Rebound
            && hit.peg.is_none()
            && hit.normal.y > 0.0
            && there.position.y <= ending.span().2 + 1.001 * physics.marble_radius;
        let fall = there.time - self.start_times[marble] + region.age;
        let is_viable =
            by_velocity > HOPELESS && f64::from(flight.best_place - flight.by_place) < ASTRAY;
        let is_good =
            (is_guided || (is_viable && !whole_falls)) && fall < LONGEST_PAST * self.mean_fall;
        if is_good && !is_on_pad { Ahead::Bounce(hit) } else { Ahead::DeadEnd }
    }

    fn may_collide_at(&self, place: Vec2) -> bool {
        self.world.may_collide_at(place)
    }

    fn tail(&self, first: &TracedFlight) -> Vec<TracedFlight> {
        let (physics, arrival) = (self.world.board.physics(), first.launch.reversed());
        let mut flights = match (self.world.ending.finish(), &self.world.below_keys) {
            (_, Some(below)) => below.first_flights(arrival).unwrap_or_default(),
            (Finish::Rebound, _) => vec![rebound_from(&arrival, physics)],
            (Finish::Bins { .. }, _) => {
                vec![to_bins::into_bin(&arrival, self.world.ending.targets(), physics)]
            }
            _ => Vec::new(),
        };
        flights.iter_mut().for_each(|flight| *flight = flight.reversed(physics.gravity));
        flights
    }

    fn tails_give_way(&self) -> bool {
        self.world.ending.finish() == Finish::Rebound
    }
}
