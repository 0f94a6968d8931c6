//! The route back in time, from a target up to a release.

use rand::RngExt;
use retrograde_core::{Board, Finish, Flight, Hit, Spout};

use super::constraints::Constraints;
use super::problem::Problem;
use super::search_board::{Ahead, SearchBoard};
use super::to_bins::into_bin;
use super::traced_flight::TracedFlight;
use super::world::World;
use crate::afterwards::rebound::rebound_from;
use crate::lookup::{Contact, fastest_release};
use crate::random::Random;
use crate::tuning::{AIM_RANGE, DENSITY_WEIGHT, HOPPER_ROOM, LONGEST_PAST, SPOUT_SLACK};

/// Whether a marble can be let go on `board` as `release`, forwards in time, with only this `share` of
/// the speed and of a spout's width.
pub(crate) fn is_release(board: &Board, release: &Flight, share: f64) -> bool {
    let gravity = board.physics().gravity;
    let is_from = |spout: &Spout| {
        let is_within = |x: f64| (x - spout.x).abs() <= 0.5 * share * spout.width;
        let mouth = release.descent_to(spout.y, gravity).map(|span| release.after(span, gravity));
        (spout.y..=spout.y + spout.height).contains(&release.position.y)
            && is_within(release.position.x)
            && mouth.is_some_and(|mouth| is_within(mouth.position.x))
    };
    release.velocity.norm() <= share * fastest_release(board)
        && release.position.y > board.peg_heights().1
        && (board.spouts().is_empty() || board.spouts().iter().any(is_from))
}

/// For a flight that rises to where marbles are released: how long it lasts, and whether it
/// ends in a release. If it does not, it is in the way of a hopper or too high to come back.
#[inline]
fn rise(board: &Board, flight: &Flight) -> Option<(f64, bool)> {
    let gravity = board.physics().gravity;
    let (rise, (low, high)) = (flight.velocity.y, board.release_heights());
    let apex = flight.position.y + 0.5 * rise * rise / gravity;
    if rise <= 0.0 || apex < low {
        return None;
    }
    let up_to = |height: f64| (rise - (2.0 * gravity * (apex - height).max(0.0)).sqrt()) / gravity;
    let release_below = |low: f64, high: f64| {
        let span = up_to(low + SPOUT_SLACK * (high - low));
        let is_inside = span > 0.0 && apex > high - SPOUT_SLACK * (high - low);
        (span, is_inside && is_release(board, &flight.after(span, gravity).reversed(), SPOUT_SLACK))
    };
    let room = HOPPER_ROOM * board.physics().marble_radius;
    let is_near = |spout: &&Spout| {
        let [from, to] =
            [0.0, 2.0 * rise / gravity].map(|span| flight.position.x + flight.velocity.x * span);
        let reach = 0.5 * spout.width + room;
        apex > spout.y && from.min(to) < spout.x + reach && spout.x - reach < from.max(to)
    };
    let near = board.spouts().iter().filter(is_near);
    let in_spouts = near.map(|spout| release_below(spout.y, spout.y + spout.height));
    in_spouts
        .max_by_key(|&(_, releases)| releases)
        .or_else(|| Some(release_below(low, high)).filter(|&(_, releases)| releases || apex > high))
}

/// The turn that would send `flight` up into `spout`, if it has about the speed for that and misses as it is.
#[inline]
fn turn_into(spout: &Spout, board: &Board, flight: &Flight, random: &mut Random) -> Option<f64> {
    let (Flight { position, velocity, .. }, gravity) = (*flight, board.physics().gravity);
    let (climb, needed) = (0.5 * velocity.norm_squared() / gravity, spout.y - position.y);
    // Turning it at a bounce changes its speed a little too. From further down, a peg is likely to be in the way.
    let (play, deepest) = (0.3 * spout.height, AIM_RANGE * board.peg_spacing());
    let climbs = needed - play..needed + spout.height + play;
    (velocity.y > 0.0 && needed < deepest && climbs.contains(&climb)).then_some(())?;
    // Its sideways speed must be that of a release, and keep it inside from the mouth to the top of its arc.
    let speed = velocity.norm();
    let (at_top, half) = (speed / gravity, 0.5 * SPOUT_SLACK * spout.width);
    let at_mouth = at_top - (2.0 * (climb - needed).max(0.0) / gravity).sqrt();
    let fastest = SPOUT_SLACK * fastest_release(board);
    let [least, most] =
        [at_mouth, at_top].into_iter().fold([-fastest, fastest], |[least, most], time| {
            let reaching = |side: f64| (spout.x + side - position.x) / time;
            [least.max(reaching(-half)), most.min(reaching(half))]
        });
    (least < most && !(least..most).contains(&velocity.x)).then_some(())?;
    let sideways = least + (most - least) * random.random::<f64>();
    Some((velocity.x - sideways) / speed)
}

/// The marbles of one stretch of a scene. Time runs backwards from the `origin`.
pub(crate) struct ToRelease<'a> {
    pub world: &'a World<'a>,
    pub marbles: &'a [Constraints],
    pub origin: f64,
}

impl Problem for ToRelease<'_> {
    const IS_BACKWARD: bool = true;

    fn board(&self) -> &SearchBoard {
        &self.world.board
    }

    fn mean_flight(&self) -> f64 {
        self.world.lookup.mean_flight
    }

    fn start(&self, marble: usize, tried: usize, random: &mut Random) -> Option<TracedFlight> {
        let World { ending, lookup, board, below_keys, ranks } = self.world;
        let Constraints { goal, time, .. } = self.marbles[marble];
        let (target, rank) = (&ending.targets()[ending.goals()[goal?].target], ranks[goal?]);
        let (arrival, guide) = lookup.landings.on(&board.real, target, rank, tried, random)?;
        let falls_on =
            below_keys.as_ref().is_none_or(|below| below.first_flights(arrival).is_some());
        let launch = Flight { time: self.origin - time, ..arrival.reversed() };
        falls_on.then(|| TracedFlight::starting(launch, guide))
    }

    #[inline]
    fn fly(&self, marble: usize, flight: &mut TracedFlight) -> Ahead {
        let World { ending, lookup, board, .. } = self.world;
        let (physics, launch) = (board.physics(), flight.launch);
        // No fall of the lookup comes back up from below its ground, so no route goes back down there.
        let (limit, releases) = rise(&board.real, &launch).unwrap_or_else(|| {
            (launch.descent_to(lookup.ground, physics.gravity).unwrap_or(0.0), false)
        });
        let hit = match board.fly(flight, limit.max(0.0)) {
            _ if board.is_exact() && flight.guide.is_none() => return Ahead::DeadEnd,
            Ahead::Bounce(hit) => hit,
            Ahead::Finish if releases => return Ahead::Finish,
            _ => return Ahead::DeadEnd,
        };
        let there = launch.after(hit.span, physics.gravity);
        let region = lookup.regions.at(there.position);
        let viability = lookup.viability.of(&Contact {
            region: lookup.regions.index(there.position),
            normal: hit.normal,
            closing: there.velocity * region.per_speed,
        });
        flight.promise =
            (viability.max(f32::MIN_EXP.into()) + DENSITY_WEIGHT * region.density) as f32;
        // A real fall is viable, however unusual.
        flight.viability = if flight.guide.is_some() { 0.0 } else { viability as f32 };
        // Landing on a raised pad on the way would be a strike that nobody asked for.
        let is_on_pad = hit.peg.is_none()
            && hit.normal.y > 0.0
            && ending.finish() == Finish::Rebound
            && there.position.y <= ending.span().2 + 1.001 * physics.marble_radius;
        let fall = there.time - (self.origin - self.marbles[marble].time) + region.age;
        if !is_on_pad && fall < LONGEST_PAST * lookup.mean_fall {
            Ahead::Bounce(hit)
        } else {
            Ahead::DeadEnd
        }
    }

    #[inline]
    fn bounce(&self, flight: &TracedFlight, hit: &Hit) -> TracedFlight {
        let World { lookup, board, .. } = self.world;
        let mut next = board.bounce(flight, hit);
        if let Some(guide) = flight.guide {
            next.guide = lookup.landings.follow(guide, &mut next.launch, &board.real);
        }
        next
    }

    #[inline]
    fn aim(&self, _: usize, flight: &Flight, random: &mut Random) -> Option<f64> {
        let board = &self.world.board.real;
        board.spouts().iter().find_map(|spout| turn_into(spout, board, flight, random))
    }

    fn head(&self, first: &TracedFlight) -> Vec<TracedFlight> {
        let World { ending, board, below_keys, .. } = self.world;
        let (physics, arrival) = (board.physics(), first.launch.reversed());
        let onward = match (ending.finish(), below_keys) {
            (_, Some(below)) => below.first_flights(arrival).unwrap_or_default(),
            (Finish::Rebound, _) => vec![rebound_from(&arrival, physics)],
            (Finish::Bins { .. }, _) => vec![into_bin(&arrival, ending.targets(), physics)],
            _ => Vec::new(),
        };
        onward.into_iter().map(|flight| flight.reversed(physics.gravity)).collect()
    }

    fn heads_give_way(&self) -> bool {
        self.world.ending.finish() == Finish::Rebound
    }
}
