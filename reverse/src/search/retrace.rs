//! Tracing again from a change: the marble that is changed, and all whose routes hang on it.

use std::ops::Range;

use retrograde_core::Flight;

use super::route::Route;
use super::spacetime_index::FlightId;
use super::tracer::Tracer;
use crate::lookup::Guide;
use crate::trace::Problem;
use crate::trace::search_board::{Ahead, SearchBoard};
use crate::trace::traced_flight::TracedFlight;

/// One marble's new flights, which take the place of its old ones from the index `from` on.
#[derive(Debug)]
pub(super) struct Member<'a> {
    pub marble: usize,
    pub from: usize,
    pub flights: Vec<TracedFlight>,
    /// What ends the last of them.
    pub ahead: Ahead,
    guide: Option<Guide<'a>>,
    /// The stamp of its first flight, if that is unchanged and it has hit no marble since.
    alone_from: Option<u32>,
}

impl<'a> Member<'a> {
    #[inline]
    fn push(&mut self, mut flight: TracedFlight, problem: &impl Problem, tracer: &mut Tracer) {
        let (flight, ahead) = tracer.flight(self.alone_from, self.flights.len(), || {
            let ahead = problem.fly(self.marble, &mut flight, self.guide.is_some());
            (flight, ahead)
        });
        self.flights.push(flight);
        self.ahead = ahead;
    }

    /// Goes on through the next bounce. False if there is none.
    #[inline]
    fn step(&mut self, problem: &impl Problem, tracer: &mut Tracer) -> bool {
        let (Ahead::Bounce(hit), Some(last)) = (&self.ahead, self.flights.last()) else {
            return false;
        };
        let (flight, ahead) = tracer.flight(self.alone_from, self.flights.len(), || {
            let mut next = problem.board().bounce(last, hit);
            self.guide =
                self.guide.and_then(|guide| guide.follow(&mut next.launch, &problem.board().real));
            next.lawful = next.launch.velocity;
            let ahead = problem.fly(self.marble, &mut next, self.guide.is_some());
            (next, ahead)
        });
        self.flights.push(flight);
        self.ahead = ahead;
        true
    }

    /// Its tail, if that is no longer the one of its old `route`.
    pub fn new_tail(&self, problem: &impl Problem, route: &Route) -> Option<Vec<TracedFlight>> {
        let end = if problem.has_free_start() {
            let launch = |flights: &[TracedFlight]| flights.first().map(|flight| flight.launch);
            (self.from == 0 && launch(&self.flights) != launch(&route.flights))
                .then_some(self.flights.first())?
        } else {
            self.flights.last().filter(|_| self.ahead == Ahead::Finish)
        };
        Some(end.map_or(Vec::new(), |end| problem.tail(end)))
    }
}

/// A change that may be committed.
#[derive(Debug, Default)]
pub(super) struct Retrace<'a> {
    /// The first `count` are in use. The rest keep their memory.
    members: Vec<Member<'a>>,
    count: usize,
    pub reached: Vec<FlightId>,
    /// When each two members' last flights meet: a row for each, with a column for each before it.
    meetings: Vec<Option<f64>>,
}

impl<'a> Retrace<'a> {
    #[inline]
    pub fn members(&self) -> &[Member<'a>] {
        &self.members[..self.count]
    }

    /// Whether `id` is one of the flights that are being replaced.
    #[inline]
    pub fn replaces(&self, id: FlightId) -> bool {
        let covers =
            |member: &Member| member.from == 0 || (member.from <= id.flight && !id.is_tail());
        self.members().iter().any(|member| member.marble == id.marble && covers(member))
    }

    /// Starts each marble that has been `reached` on the flight that it has, apart from the first,
    /// which gets `changed` in its place: `None` takes it out altogether.
    pub fn start(
        &mut self,
        routes: &[Route],
        changed: Option<(TracedFlight, Option<Guide<'a>>)>,
        problem: &impl Problem,
        tracer: &mut Tracer,
    ) {
        self.count = self.reached.len();
        let unused = || Member {
            marble: 0,
            from: 0,
            flights: Vec::new(),
            ahead: Ahead::DeadEnd,
            guide: None,
            alone_from: None,
        };
        self.members.resize_with(self.members.len().max(self.count), unused);
        for (place, (member, id)) in self.members.iter_mut().zip(&self.reached).enumerate() {
            let first = if place == 0 {
                changed
            } else {
                Some((routes[id.marble].flights[id.flight], None))
            };
            member.flights.clear();
            member.marble = id.marble;
            member.from = id.flight;
            member.ahead = Ahead::DeadEnd;
            if let Some((flight, guide)) = first {
                member.guide = guide;
                member.alone_from = (place > 0).then_some(flight.stamp);
                member.push(flight, problem, tracer);
            }
        }
    }

    /// Takes the members at these two places through a collision at `time`.
    pub fn collide(
        &mut self,
        places: [usize; 2],
        time: f64,
        problem: &impl Problem,
        tracer: &mut Tracer,
    ) {
        let Ok(mut pair) = self.members.get_disjoint_mut(places) else { return };
        let ends = pair.each_mut().map(|member| {
            let last = member.flights.len() - 1;
            (member.marble, member.from + last, &mut member.flights[last])
        });
        let after = problem.board().collide(time, ends);
        for (member, flight) in pair.into_iter().zip(after) {
            (member.guide, member.alone_from) = (None, None);
            member.push(flight, problem, tracer);
        }
    }

    /// Runs the members together up to `until`, heeding no other marble. Gives the time at which
    /// the first comes to grief, or infinity if none does.
    pub fn run_until(&mut self, until: f64, problem: &impl Problem, tracer: &mut Tracer) -> f64 {
        let (board, gravity) = (problem.board(), problem.board().physics().gravity);
        self.meetings.clear();
        self.meetings.resize(self.count * self.count, None);
        (0..self.count).for_each(|place| self.find_meetings(place, 0..place, board));
        loop {
            let last = |place: usize| self.members[place].flights.last();
            // The earliest event: a member's own, or its meeting with another.
            let (mut soonest, mut event) = (f64::INFINITY, (0, None));
            for place in 0..self.count {
                let Some(flight) = last(place) else { continue };
                if flight.end < soonest && self.members[place].ahead != Ahead::Finish {
                    (soonest, event) = (flight.end, (place, None));
                }
                for (other, time) in self.meetings[place * self.count..][..place].iter().enumerate()
                {
                    if let Some(time) = time.filter(|&time| time <= soonest) {
                        (soonest, event) = (time, (place, Some(other)));
                    }
                }
            }
            if soonest > until || soonest == f64::INFINITY {
                return f64::INFINITY;
            }
            let (place, Some(other)) = event else {
                if !self.members[event.0].step(problem, tracer) {
                    return soonest;
                }
                self.find_meetings(event.0, 0..self.count, board);
                continue;
            };
            let collision = last(place).zip(last(other)).and_then(|(one, two)| {
                let height = |time: &f64| Flight::at(&one.launch, *time, gravity).position;
                board.collision(one, two).filter(|time| problem.may_collide_at(height(time)))
            });
            let Some(time) = collision else { return soonest };
            self.collide([place, other], time, problem, tracer);
            self.find_meetings(place, 0..self.count, board);
            self.find_meetings(other, 0..self.count, board);
        }
    }

    /// Notes when the last flight of the member at `place` meets that of each of the `others`.
    #[inline]
    fn find_meetings(&mut self, place: usize, others: Range<usize>, board: &SearchBoard) {
        for other in others.filter(|&other| other != place) {
            let (later, earlier) = (place.max(other), place.min(other));
            let flights =
                self.members[later].flights.last().zip(self.members[earlier].flights.last());
            self.meetings[later * self.count + earlier] =
                flights.and_then(|(one, two)| board.meeting(one, two));
        }
    }

    /// Runs each member on alone, to its finish or a dead end.
    pub fn run_on(&mut self, problem: &impl Problem, tracer: &mut Tracer) {
        self.members[..self.count]
            .iter_mut()
            .for_each(|member| while member.step(problem, tracer) {});
    }
}
