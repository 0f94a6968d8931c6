//! The search for one collision.
//!
//! It bends a marble's route at random, and sees whether that runs into another marble. If so the two
//! collide, and each needs a new route from there.

use rand::RngExt;

use super::best_first::{BestFirst, Query};
use super::quota::Quota;
use super::spacetime_index::FlightId;
use super::sweep::Sweep;
use super::tracer::Tracer;
use crate::trace::Problem;
use crate::trace::traced_flight::{TracedFlight, rough_exp2};
use crate::tuning::{COLLISION_SEARCH, LAG, LONGEST_CHAIN, PROBE, PROBE_EFFORT, SEEKS, VARIATIONS};

/// What comes of bending one marble's route.
pub(super) enum Outcome {
    /// It cannot be bent now, or no collision is owed where it is.
    Fixed,
    /// It met no other.
    Alone,
    /// It met another, but the two found no way on from there.
    Doomed,
    Found(Collision),
}

/// New routes for two marbles, on which they collide.
pub(super) struct Collision {
    /// Each marble's first flight that changes.
    from: [FlightId; 2],
    /// Its flights from that one to the collision, and those after it.
    before: [Vec<TracedFlight>; 2],
    after: [Vec<TracedFlight>; 2],
    /// About the height at which they meet.
    pub height: f64,
}

impl Collision {
    /// Gives both marbles their new routes, if those keep clear of each other and there is room for both
    /// at the finish. Gives whether it did.
    pub fn make<P: Problem>(&self, sweep: &mut Sweep<P>) -> bool {
        let ([one, two], whole) =
            (self.from, |it: usize| [&self.before[it][..], &self.after[it]].concat());
        let old = sweep.finish_route(one, &whole(0));
        let random = sweep.fork();
        let tracer = Tracer::new(sweep, random);
        let fits = self.after[1].iter().all(|&(mut flight)| {
            let ahead = sweep.problem.fly(two.marble, &mut flight);
            tracer.in_the_way(two.marble, (&flight, ahead), None, false).is_some()
        });
        match fits {
            true => sweep.finish_route(two, &whole(1)),
            false => sweep.finish_route(one, &old.flights[one.flight..]),
        };
        fits
    }
}

/// Looks for collisions that a quota owes at about one time.
pub(super) struct Seeker<'s, P> {
    pub tracer: Tracer<'s, P>,
    quota: &'s Quota,
    now: f64,
    /// The searches of the two marbles that are trying a collision.
    searches: [BestFirst; 2],
    /// The flights of the marble that was bent, from the bend to its meeting with another.
    approach: Vec<TracedFlight>,
}

impl<'s, P: Problem> Seeker<'s, P> {
    pub fn new(tracer: Tracer<'s, P>, quota: &'s Quota, now: f64) -> Self {
        Self { tracer, quota, now, searches: Default::default(), approach: Vec::new() }
    }

    /// Bends the route of `marble` until it meets another, and tries to make that a collision.
    pub fn seek(&mut self, marble: usize) -> Outcome {
        for _ in 0..SEEKS {
            let Some(from) = self.flight_to_bend(marble) else { return Outcome::Fixed };
            if let Some(other) = self.meeting(from) {
                return self.collide(from, other).map_or(Outcome::Doomed, Outcome::Found);
            }
        }
        Outcome::Alone
    }

    /// The flight of `marble` that can be bent now, if a collision is owed there.
    fn flight_to_bend(&mut self, marble: usize) -> Option<FlightId> {
        let sweep = self.tracer.sweep;
        let route = &sweep.crowd.routes()[marble];
        let flight = route.flights.partition_point(|flight| flight.launch.time <= self.now);
        // A marble on its first flight may start afresh, if it has a choice.
        let restarts = flight == 1 && !sweep.is_given(marble) && self.tracer.random.random();
        let flight = if restarts { 0 } else { flight };
        // Its collisions so far stay as they are.
        let is_free = !route.flights.get(flight..)?.iter().any(TracedFlight::follows_a_collision);
        let height = route.flights.get(flight + LAG).or(route.flights.last())?.launch.position.y;
        let can_bend = is_free && flight < route.flights.len() && (flight > 0 || restarts);
        (can_bend && self.quota.is_owed(self.now, height)).then_some(FlightId { marble, flight })
    }

    /// Bends the flight `from`, and gives any flight that its marble then meets and may collide with.
    fn meeting(&mut self, from: FlightId) -> Option<FlightId> {
        let crowd = &self.tracer.sweep.crowd;
        let first = match from.flight {
            0 => self.tracer.start(from.marble, 0)?,
            _ => crowd.flight(from).bent(1.0, &mut self.tracer.random),
        };
        self.approach.clear();
        let other = self.tracer.follow(from.marble, first, PROBE, &mut self.approach)??;
        let route = crowd.routes().get(other.marble)?;
        let height = route.flights.get(other.flight)?.launch.position.y;
        (other.flight >= route.free_from()
            && self.chain(from, other) <= LONGEST_CHAIN
            && self.quota.is_owed(self.now, height))
        .then_some(other)
    }

    /// How long a chain a collision would make between the marbles of these flights. It counts only
    /// marbles whose times are given. Any other can be let go a moment sooner or later to suit.
    fn chain(&self, one: FlightId, two: FlightId) -> u8 {
        let sweep = self.tracer.sweep;
        let chain = |id: FlightId| sweep.is_given(id.marble).then(|| sweep.crowd.flight(id).chain);
        chain(one).zip(chain(two)).map_or(0, |(one, two)| one.max(two) + 1)
    }

    /// Ends the approach in a collision with the `other` flight, and takes both marbles on to the finish.
    fn collide(&mut self, from: FlightId, other: FlightId) -> Option<Collision> {
        let theirs = self.find_angle(from, other)?;
        let (tracer, [one, two]) = (&mut self.tracer, &mut self.searches);
        // Forwards no route is doomed, so a search that goes on failing is walled in.
        let most = if P::IS_BACKWARD { COLLISION_SEARCH } else { COLLISION_SEARCH / 4 };
        tracer.planned = one.finish(tracer, most)?;
        // The second search began before it could see the first marble's route.
        two.begin(two.query);
        let (second, first) = (two.finish(tracer, most), std::mem::take(&mut tracer.planned));
        Some(Collision {
            from: [from, other],
            after: [first, second?],
            before: [self.approach.clone(), vec![theirs]],
            height: theirs.launch.position.y,
        })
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
            let bits = 1.5 * longest as f64 * self.tracer.random.random::<f64>();
            let bent = best.bent(rough_exp2(-bits), &mut self.tracer.random);
            self.approach.truncate(kept);
            is_met =
                self.tracer.follow(from.marble, bent, 2, &mut self.approach) == Some(Some(other));
        }
    }

    /// Ends the approach, which is a route from the flight `from` on, in a collision with the `other` flight,
    /// and starts both marbles' searches. Gives the other flight, cut short, or else how many bounces
    /// the two made before one was doomed.
    fn try_angle(&mut self, from: FlightId, other: FlightId) -> Result<TracedFlight, usize> {
        let own = FlightId { flight: from.flight + self.approach.len() - 1, ..from };
        let mut theirs = *self.tracer.sweep.crowd.flight(other);
        let (ends, board) =
            ([own, other].map(|id| (id.marble, id.flight)), self.tracer.sweep.problem.board());
        let last = self.approach.last_mut();
        let mut after =
            last.and_then(|last| board.collide([last, &mut theirs], ends)).ok_or(0_usize)?;
        after.iter_mut().for_each(|flight| flight.chain = self.chain(from, other));
        for (side, search) in self.searches.iter_mut().enumerate() {
            let (first, ignored) = (Some(after[side]), Some(ends[1 - side].0));
            search.begin(Query { marble: ends[side].0, first, ignored, ..Query::default() });
        }
        for life in 0..2 * PROBE {
            let depth = life / 2 + 1;
            self.searches[life % 2]
                .advance(&mut self.tracer, depth, PROBE_EFFORT * depth as u64)
                .ok_or(life)?;
        }
        Ok(theirs)
    }
}
