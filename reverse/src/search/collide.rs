//! Adds collisions to a sweep whose marbles all have routes.
//!
//! It goes through time. While collisions are owed, it bends some marble's route at random, and sees
//! whether that runs into another marble. If so the two collide, and each needs a new route from
//! there. The collision is kept only if both find one, so every marble has a whole route at all times,
//! and the work can stop as soon as its budget is spent.

use rand::RngExt;

use super::beam::{Beam, Query};
use super::quota::Quota;
use super::spacetime_index::FlightId;
use super::sweep::{GoOn, Sweep};
use crate::error::SolveError;
use crate::trace::Problem;
use crate::trace::traced_flight::{TracedFlight, rough_exp2};
use crate::tuning::{
    COLLISION_EFFORT, COLLISION_PATIENCE, GRAVE_SHORTFALL, LAG, LONGEST_CHAIN, PROBE, SEEKS,
    VARIATIONS,
};

/// The part of a sweep's work that makes collisions.
struct Collider<'s, 'a, P> {
    sweep: &'s mut Sweep<'a, P>,
    quota: Quota,
    /// The searches of the two marbles that are trying a collision.
    beams: [Beam; 2],
    /// The flights of the marble that was bent, from the bend to its meeting with another.
    approach: Vec<TracedFlight>,
    /// The count of flights traced at which the effort so far is spent.
    most_traced: u64,
}

/// Makes as many of the collisions that the `quota` asks for as the budget of effort allows, by bending the
/// routes of the marbles that it `may_bend`. Gives whether it ended so short that it was spending most of that.
pub(super) fn add_collisions<P: Problem>(
    sweep: &mut Sweep<P>,
    quota: Quota,
    may_bend: impl Fn(usize) -> bool,
    go_on: GoOn,
) -> Result<bool, SolveError> {
    let step = 0.5 * sweep.problem.mean_flight();
    let spans = sweep.crowd.routes().iter().enumerate().filter_map(|(marble, route)| {
        Some((route.flights.first()?.launch.time, route.flights.last()?.end, marble))
    });
    // The latest comes first, so that the next to start is at the end.
    let mut waiting: Vec<_> = spans.filter(|it| may_bend(it.2)).collect();
    waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (count, seconds) = (waiting.len(), waiting.iter().map(|it| it.1 - it.0).sum::<f64>());
    // Each moment gets the share of the effort that it has of all the marbles' time in the air.
    let effort_each = COLLISION_EFFORT * count as f64 * step / seconds;
    let mut collider = Collider {
        sweep,
        quota,
        beams: Default::default(),
        approach: Vec::new(),
        most_traced: u64::MAX,
    };
    let (mut now, mut airborne, mut done) = (f64::NEG_INFINITY, Vec::new(), 0.0);
    let mut urgency = 0.0;
    while let Some(next) = airborne.first().map(|_| now + step).or(waiting.last().map(|it| it.0)) {
        now = next;
        while let Some((.., marble)) = waiting.pop_if(|it| it.0 <= now) {
            airborne.push(marble);
        }
        let routes = collider.sweep.crowd.routes();
        airborne.retain(|&marble| routes[marble].flights.last().is_some_and(|it| it.end > now));
        done += airborne.len() as f64 * step / seconds;
        go_on(done)?;
        // The effort goes with the square of the shortfall, so a scene that has what it needs is soon done.
        let shortfall = collider.quota.shortfall(now, done * count as f64);
        urgency = (shortfall / GRAVE_SHORTFALL).clamp(0.0, 1.0).powi(2);
        collider.seek_among(&airborne, now, urgency * effort_each * airborne.len() as f64);
    }
    Ok(urgency > 0.5)
}

impl<P: Problem> Collider<'_, '_, P> {
    /// Bends the routes of `marbles` at about the time `now`, until no collision is owed or so much
    /// `effort` is spent. One that goes on meeting no other is left alone.
    fn seek_among(&mut self, marbles: &[usize], now: f64, effort: f64) {
        // What one moment overspends comes out of the next. What it leaves is not saved up, or one hopeless
        // moment would use it all.
        self.most_traced = self.most_traced.min(self.sweep.traced) + effort as u64;
        let mut marbles: Vec<_> = marbles.iter().map(|&marble| (marble, 0)).collect();
        while self.sweep.traced < self.most_traced && !marbles.is_empty() {
            let pick = self.sweep.random.random_range(0..marbles.len());
            let (marble, misses) = &mut marbles[pick];
            match self.flight_to_bend(*marble, now).filter(|_| *misses < SEEKS) {
                Some(from) => match self.meeting(from, now) {
                    Some(other) => {
                        *misses = 0;
                        _ = self.collide(from, other)
                    }
                    None => *misses += 1,
                },
                None => _ = marbles.swap_remove(pick),
            }
        }
    }

    /// The flight of `marble` that can be bent at about the time `now`, if a collision is owed there.
    fn flight_to_bend(&mut self, marble: usize, now: f64) -> Option<FlightId> {
        let route = &self.sweep.crowd.routes()[marble];
        let flight = route.flights.partition_point(|flight| flight.launch.time <= now);
        // A marble on its first flight may start afresh, if it has a choice.
        let restarts = flight == 1 && !self.sweep.is_given(marble) && self.sweep.random.random();
        let flight = if restarts { 0 } else { flight };
        // Its collisions so far stay as they are.
        let is_free = !route.flights.get(flight..)?.iter().any(TracedFlight::follows_a_collision);
        let height = route.flights.get(flight + LAG).or(route.flights.last())?.launch.position.y;
        let can_bend = is_free && flight < route.flights.len() && (flight > 0 || restarts);
        (can_bend && self.quota.is_owed(now, height)).then_some(FlightId { marble, flight })
    }

    /// Bends the flight `from`, and gives any flight that its marble then meets and may collide with.
    fn meeting(&mut self, from: FlightId, now: f64) -> Option<FlightId> {
        let sweep = &mut *self.sweep;
        let first = match from.flight {
            0 => sweep.start(from.marble, 0)?,
            _ => sweep.crowd.flight(from).bent(1.0, &mut sweep.random),
        };
        self.approach.clear();
        let other = self.sweep.follow(from.marble, first, PROBE, &mut self.approach)??;
        let route = self.sweep.crowd.routes().get(other.marble)?;
        let height = route.flights.get(other.flight)?.launch.position.y;
        (other.flight >= route.free_from()
            && self.chain(from, other) <= LONGEST_CHAIN
            && self.quota.is_owed(now, height))
        .then_some(other)
    }

    /// How long a chain a collision would make between the marbles of these flights. It counts only
    /// marbles whose times are given. Any other can be let go a moment sooner or later to suit.
    fn chain(&self, one: FlightId, two: FlightId) -> u8 {
        let chain = |id: FlightId| {
            self.sweep.is_given(id.marble).then(|| self.sweep.crowd.flight(id).chain)
        };
        chain(one).zip(chain(two)).map_or(0, |(one, two)| one.max(two) + 1)
    }

    /// Ends the approach in a collision with the `other` flight, if both marbles then find a way on.
    fn collide(&mut self, from: FlightId, other: FlightId) -> Option<()> {
        let height = self.sweep.crowd.flight(other).launch.position.y;
        let theirs = self.find_angle(from, other)?;
        self.finish_both([from, other], theirs)?;
        self.quota.count(height);
        Some(())
    }

    /// Bends the approach until its collision with the `other` flight dooms neither marble. Gives that flight,
    /// cut short. Each try starts from the best so far, with a bend that is slighter the longer that one lived,
    /// so that it changes the bounce at which it died and not those before.
    fn find_angle(&mut self, from: FlightId, other: FlightId) -> Option<TracedFlight> {
        let kept = self.approach.len().saturating_sub(2);
        let (mut best, mut longest, mut vain) = (self.approach[kept], 0, 0);
        let mut is_met = true;
        loop {
            let life = match is_met.then(|| self.try_angle(from, other)) {
                Some(Ok(theirs)) => return Some(theirs),
                Some(Err(life)) => life,
                None => 0,
            };
            vain = if life > longest { 0 } else { vain + 1 };
            if is_met && life >= longest {
                (best, longest) = (self.approach[kept], life);
            }
            (vain < VARIATIONS * (1 + longest)).then_some(())?;
            // Each bounce of both marbles multiplies the bend by about eight.
            let bits = 1.5 * longest as f64 * self.sweep.random.random::<f64>();
            let bent = best.bent(rough_exp2(-bits), &mut self.sweep.random);
            self.approach.truncate(kept);
            is_met =
                self.sweep.follow(from.marble, bent, 2, &mut self.approach) == Some(Some(other));
        }
    }

    /// Ends the approach, which is a route from the flight `from` on, in a collision with the `other` flight,
    /// and starts both marbles' searches. Gives the other flight, cut short, or else how many bounces
    /// the two made before one was doomed.
    fn try_angle(&mut self, from: FlightId, other: FlightId) -> Result<TracedFlight, usize> {
        let own = FlightId { flight: from.flight + self.approach.len() - 1, ..from };
        let mut theirs = *self.sweep.crowd.flight(other);
        let (ends, board) =
            ([own, other].map(|id| (id.marble, id.flight)), self.sweep.problem.board());
        let last = self.approach.last_mut();
        let mut after =
            last.and_then(|last| board.collide([last, &mut theirs], ends)).ok_or(0_usize)?;
        after.iter_mut().for_each(|flight| flight.chain = self.chain(from, other));
        for (side, beam) in self.beams.iter_mut().enumerate() {
            let (first, ignored) = (Some(after[side]), Some(ends[1 - side].0));
            beam.begin(Query { marble: ends[side].0, first, ignored, ..Query::default() });
        }
        for life in 0..2 * PROBE {
            self.beams[life % 2].advance(self.sweep, life / 2 + 1).ok_or(life)?;
        }
        Ok(theirs)
    }

    /// Takes both searches to the finish, and gives each marble its new route from the flight `from` on. That
    /// of the second begins with `theirs`. If either search fails, the routes stay as they were.
    fn finish_both(&mut self, from: [FlightId; 2], theirs: TracedFlight) -> Option<()> {
        let (sweep, [one, two]) = (&mut *self.sweep, &mut self.beams);
        // Forwards no route is doomed, so a search that goes on failing is walled in.
        let patience = COLLISION_PATIENCE - usize::from(!P::IS_BACKWARD);
        (one.query.patience, two.query.patience) = (patience, patience);
        let flights = one.finish(sweep)?;
        let old = sweep.finish_route(from[0], &[&self.approach[..], &flights].concat());
        // The second search began before it could see the first marble's route.
        two.query.ignored = None;
        let found = two.finish(sweep).filter(|flights| {
            flights.iter().all(|&(mut flight)| {
                let ahead = sweep.problem.fly(from[1].marble, &mut flight);
                sweep.in_the_way(from[1].marble, (&flight, ahead), None, false).is_some()
            })
        });
        match &found {
            Some(flights) => sweep.finish_route(from[1], &[&[theirs], &flights[..]].concat()),
            None => sweep.finish_route(from[0], &old.flights[from[0].flight..]),
        };
        found.map(|_| ())
    }
}
