//! Traces flights among the routes of a sweep. It changes none of them, so several can work at once.

use super::spacetime_index::FlightId;
use super::sweep::Sweep;
use crate::random::Random;
use crate::refine::path::Start;
use crate::trace::Problem;
use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{EASY_SEARCH, MOST_FAILURES, UNUSUAL};

pub(super) struct Tracer<'s, P> {
    pub sweep: &'s Sweep<P>,
    pub random: Random,
    /// The flights that it has traced, which is the measure of effort.
    pub traced: u64,
    /// Flights to keep clear of that are not among the sweep's routes yet.
    pub planned: Vec<TracedFlight>,
}

impl<'s, P: Problem> Tracer<'s, P> {
    pub fn new(sweep: &'s Sweep<P>, random: Random) -> Self {
        Self { sweep, random, traced: 0, planned: Vec::new() }
    }

    /// A random first flight for `marble`, after so many have been `tried`. Each failure counts for some more.
    pub fn start(&mut self, marble: usize, tried: usize) -> Option<TracedFlight> {
        let tried = tried + (self.sweep.failures(marble) as usize).pow(2);
        let first = self.sweep.problem.start(marble, tried, &mut self.random);
        // Finding that there is no start takes as long as many flights.
        self.traced += if first.is_none() { EASY_SEARCH / 10 } else { 0 };
        first
    }

    /// Sets the end of a `flight` of `marble`, and says what ends it. The more `doublings` of effort that its
    /// search has needed, the more unusual a bounce it takes.
    #[inline]
    pub fn fly(&mut self, marble: usize, flight: &mut TracedFlight, doublings: u32) -> Ahead {
        self.traced += 1;
        let ahead = self.sweep.problem.fly(marble, flight);
        let is_late = flight.end > self.sweep.problem.deadline();
        let is_unusual = f64::from(flight.viability) < UNUSUAL - 0.5 * f64::from(doublings);
        if is_unusual || (is_late && self.sweep.failures(marble) < MOST_FAILURES / 2) {
            Ahead::DeadEnd
        } else {
            ahead
        }
    }

    /// Follows `marble` on from `flight`, with no bend, to its finish or until it meets another. Adds to its
    /// `flights`, and gives any that it meets. `None` at a dead end, or after the `most` flights.
    pub fn follow(
        &mut self,
        marble: usize,
        mut flight: TracedFlight,
        most: usize,
        flights: &mut Vec<TracedFlight>,
    ) -> Option<Option<FlightId>> {
        let sweep = self.sweep;
        for _ in 0..most {
            let ahead = self.fly(marble, &mut flight, 0);
            flights.push(flight);
            let mut first = None::<(FlightId, f64)>;
            sweep.meetings(marble, &flight, |other, time| {
                first = first.filter(|&(_, earlier)| earlier <= time).or(Some((other, time)));
            });
            let mut is_blocked = false;
            self.meetings_beyond(marble, (&flight, ahead), |own, other| {
                is_blocked |= sweep.failures(marble) == 0 || !sweep.gives_way(own, other);
            });
            match (first, ahead) {
                _ if is_blocked => break,
                (Some((other, _)), _) => return Some(Some(other)),
                (None, Ahead::Finish) => return Some(None),
                (None, Ahead::Bounce(hit)) => flight = sweep.problem.bounce(&flight, &hit),
                (None, Ahead::DeadEnd) => break,
            }
        }
        None
    }

    /// Calls `visit` with each flight of another marble that the head or the tail which goes with a
    /// `flight` of `marble` meets, and the number of that head or tail.
    #[inline]
    fn meetings_beyond(
        &self,
        marble: usize,
        (flight, ahead): (&TracedFlight, Ahead),
        mut visit: impl FnMut(usize, FlightId),
    ) {
        let sweep = self.sweep;
        if matches!(flight.start, Start::Release) {
            for head in &sweep.problem.head(flight) {
                sweep.meetings(marble, head, |other, _| visit(FlightId::HEAD, other));
            }
        }
        if let Some(tail) = (ahead == Ahead::Finish).then(|| sweep.problem.tail(flight)).flatten() {
            sweep.meetings(marble, &tail, |other, _| visit(FlightId::TAIL, other));
        }
    }

    /// How many marbles a `flight` of `marble` would push aside, heeding none that is `ignored`. `None`
    /// if it comes to a dead end, or meets a marble that it may not push.
    #[inline]
    pub fn in_the_way(
        &self,
        marble: usize,
        (flight, ahead): (&TracedFlight, Ahead),
        ignored: Option<usize>,
        pushes: bool,
    ) -> Option<u32> {
        let sweep = self.sweep;
        let is_clear = |planned| sweep.problem.board().meeting(flight, planned).is_none();
        (ahead != Ahead::DeadEnd && self.planned.iter().all(is_clear)).then_some(())?;
        let mut count = Some(0);
        let mut meet = |own: usize, other: FlightId| {
            if Some(other.marble) != ignored {
                let can_move = || sweep.gives_way(own, other) || sweep.may_push(marble, other);
                count = count.filter(|_| pushes && can_move()).map(|count| count + 1);
            }
        };
        sweep.meetings(marble, flight, |other, _| meet(0, other));
        self.meetings_beyond(marble, (flight, ahead), meet);
        count
    }
}
