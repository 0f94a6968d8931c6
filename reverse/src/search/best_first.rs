//! The search for one marble's route, among the routes of all the others.
//!
//! It grows a tree of flights, and always goes on from the most promising. Going on from a flight a second
//! time gives it a slight bend, and a bounce or two later that is a route of its own. Each try makes its flight
//! less attractive, and all the others at the same depth too. So an easy route is followed straight to its
//! finish, and at a hard place the search widens and then backs up. This is the stack algorithm of
//! sequential decoding.

use std::collections::BinaryHeap;

use retrograde_core::Hit;

use super::tracer::Tracer;
use crate::trace::Problem;
use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{AIMS, DEPTH_COST, EASY_SEARCH, LAG, PUSH_COST, RETRY_COST};

/// Merits are whole numbers, so that they have an order. This many make a bit.
const BIT: f64 = 1024.0;

/// What to search for.
#[derive(Clone, Copy, Default)]
pub(super) struct Query {
    pub marble: usize,
    /// The flight to go on from, or `None` for any start that the problem allows.
    pub first: Option<TracedFlight>,
    /// A marble whose present route is about to be replaced, and so is not in the way.
    pub ignored: Option<usize>,
    /// The effort after which it may take other marbles' places, if it ever may.
    pub push_after: Option<u64>,
}

/// A flight that ends in a bounce, and might lead to the finish.
struct Candidate {
    flight: TracedFlight,
    hit: Hit,
    /// The index of the candidate that it follows.
    parent: Option<usize>,
    /// The flights of its route so far, and the marbles that they would push aside.
    depth: usize,
    pushed: u32,
    /// Whether its own lawful bounce has been followed.
    is_tried: bool,
}

/// The candidates of one depth.
#[derive(Default)]
struct Level {
    /// The merit and the index of each. At depth 0 there is only `None`, which is a fresh start.
    waiting: BinaryHeap<(i32, Option<usize>)>,
    tries: usize,
}

/// One search, which can be taken further and further.
#[derive(Default)]
pub(super) struct BestFirst {
    pub query: Query,
    candidates: Vec<Candidate>,
    /// Levels past the last of the `merits` are left from earlier queries.
    levels: Vec<Level>,
    /// For each depth, the merit of its best candidate, less the cost of the tries there.
    merits: Vec<i32>,
    effort: u64,
    /// The flights from the query's first to the finish, once they are found.
    found: Option<Vec<TracedFlight>>,
}

impl BestFirst {
    /// Starts on another query, and keeps its memory.
    pub fn begin(&mut self, query: Query) {
        (self.query, self.effort, self.found) = (query, 0, None);
        self.candidates.clear();
        self.merits.clear();
        self.offer(0, 0, None);
    }

    /// The flights from the query's first to the finish, unless that takes more than the `most` effort.
    pub fn finish<P: Problem>(
        &mut self,
        tracer: &mut Tracer<P>,
        most: u64,
    ) -> Option<Vec<TracedFlight>> {
        self.advance(tracer, usize::MAX, most).and(self.found.take())
    }

    /// Takes the search to the finish, or at least to this `depth`. `None` if there is no way, or if its
    /// effort comes to the `most` first.
    pub fn advance<P: Problem>(
        &mut self,
        tracer: &mut Tracer<P>,
        depth: usize,
        most: u64,
    ) -> Option<()> {
        while self.found.is_none() && self.merits.len() <= depth {
            let best = *self.merits.iter().max().filter(|_| self.effort < most)?;
            let level = self.merits.iter().position(|&merit| merit == best)?;
            let (merit, from) = self.levels[level].waiting.pop()?;
            let traced = tracer.traced;
            let merit = match from {
                Some(parent) => self
                    .go_on_from(tracer, parent)
                    .then(|| merit.saturating_sub((BIT * RETRY_COST) as i32)),
                None => self.start(tracer, merit),
            };
            self.effort += (tracer.traced - traced).max(1);
            self.levels[level].tries += 1;
            self.levels[level].waiting.extend(merit.map(|merit| (merit, from)));
            self.rate(level);
        }
        Some(())
    }

    /// Tries a first flight. Gives the merit of trying another, if there is a choice: that of this one, or if it
    /// leads nowhere, the `merit` as it was.
    fn start<P: Problem>(&mut self, tracer: &mut Tracer<P>, merit: i32) -> Option<i32> {
        let Query { marble, first, .. } = self.query;
        let flight = first.or_else(|| tracer.start(marble, self.levels[0].tries));
        let started = flight.and_then(|flight| self.grow(tracer, flight, None));
        first.is_none().then(|| started.unwrap_or(merit))
    }

    /// Tries a flight that follows the candidate `parent`: the lawful one, or after that a variation. Gives whether
    /// another try could come out otherwise.
    fn go_on_from<P: Problem>(&mut self, tracer: &mut Tracer<P>, parent: usize) -> bool {
        let is_new = !std::mem::replace(&mut self.candidates[parent].is_tried, true);
        let Candidate { flight, hit, parent: before, .. } = &self.candidates[parent];
        match *before {
            // The bend goes into a twin of the parent, and so shows a bounce sooner.
            Some(before) if !is_new => {
                let twin = flight.bent(1.0, &mut tracer.random);
                if let Some((next, twin)) = self.pass_through(tracer, twin, before) {
                    self.grow(tracer, next, Some(twin));
                }
                true
            }
            before => {
                let lawful = tracer.sweep.problem.bounce(flight, hit);
                let next = if is_new { lawful } else { lawful.bent(1.0, &mut tracer.random) };
                let lives = self.grow(tracer, next, Some(parent)).is_some();
                if is_new {
                    self.aim(tracer, lawful, parent);
                }
                // A first flight is never bent, and a bend just after it is too slight to save the second.
                lives || before.is_some()
            }
        }
    }

    /// If the `flight` that follows the candidate `parent` only needs turning to get to the finish, bends an
    /// earlier one to suit. This is Newton's method: each try starts from the one before.
    fn aim<P: Problem>(
        &mut self,
        tracer: &mut Tracer<P>,
        mut flight: TracedFlight,
        mut parent: usize,
    ) -> Option<()> {
        for _ in 0..AIMS {
            let turn =
                tracer.sweep.problem.aim(self.query.marble, &flight.launch, &mut tracer.random)?;
            // The bend goes into the latest flight in which it is slight enough.
            let (mut size, mut bounces) = (flight.bend_to_turn(turn), 0);
            while !flight.may_bend_by(size) {
                let earlier = &self.candidates[parent];
                size /= f64::from(flight.growth);
                (flight, parent, bounces) = (earlier.flight, earlier.parent?, bounces + 1);
            }
            flight = flight.bent_by(size);
            for _ in 0..bounces {
                (flight, parent) = self.pass_through(tracer, flight, parent)?;
            }
            self.trace(tracer, flight, Some(parent));
        }
        None
    }

    /// Traces a `flight` that follows the candidate `parent`, only to get to the one after it. Gives that one, and
    /// the index of its parent.
    #[inline]
    fn pass_through<P: Problem>(
        &mut self,
        tracer: &mut Tracer<P>,
        flight: TracedFlight,
        parent: usize,
    ) -> Option<(TracedFlight, usize)> {
        let index = self.trace(tracer, flight, Some(parent))?;
        let Candidate { flight, hit, .. } = &self.candidates[index];
        Some((tracer.sweep.problem.bounce(flight, hit), index))
    }

    /// Traces `flight`, and offers it to be gone on from if it may lead somewhere. Gives its merit.
    #[inline]
    fn grow<P: Problem>(
        &mut self,
        tracer: &mut Tracer<P>,
        flight: TracedFlight,
        parent: Option<usize>,
    ) -> Option<i32> {
        let index = self.trace(tracer, flight, parent)?;
        let Candidate { flight, depth, pushed, .. } = &self.candidates[index];
        let merit = (BIT * (f64::from(flight.promise) - PUSH_COST * f64::from(*pushed))) as i32;
        self.offer(*depth, merit, Some(index));
        Some(merit)
    }

    /// Traces a `flight` that follows the candidate `parent`. Gives its index if it is a candidate too.
    fn trace<P: Problem>(
        &mut self,
        tracer: &mut Tracer<P>,
        mut flight: TracedFlight,
        parent: Option<usize>,
    ) -> Option<usize> {
        let Query { marble, first, ignored, push_after } = self.query;
        self.found.is_none().then_some(())?;
        let before = parent.map(|parent| &self.candidates[parent]);
        let (depth, pushed) = before.map_or((1, 0), |it| (it.depth + 1, it.pushed));
        let ahead = tracer.fly(marble, &mut flight, (1 + self.effort / EASY_SEARCH).ilog2());
        // No bend changes the first flights after a given one.
        let is_fixed = first.is_some() && depth < LAG;
        let pushes = push_after.is_some_and(|wait| is_fixed || self.effort >= wait);
        let pushed = pushed + tracer.in_the_way(marble, (&flight, ahead), ignored, pushes)?;
        let Ahead::Bounce(hit) = ahead else {
            let line = std::iter::successors(parent, |&index| self.candidates[index].parent);
            let mut flights = vec![flight];
            flights.extend(line.map(|index| self.candidates[index].flight));
            flights.reverse();
            self.found = Some(flights);
            return None;
        };
        self.candidates.push(Candidate { flight, hit, parent, depth, pushed, is_tried: false });
        Some(self.candidates.len() - 1)
    }

    fn offer(&mut self, depth: usize, merit: i32, index: Option<usize>) {
        if depth == self.merits.len() {
            self.merits.push(merit);
            self.levels.resize_with(self.levels.len().max(depth + 1), Level::default);
            self.levels[depth].waiting.clear();
            self.levels[depth].tries = 0;
        }
        self.levels[depth].waiting.push((merit, index));
        self.rate(depth);
    }

    /// Brings the merit of a depth up to date.
    fn rate(&mut self, depth: usize) {
        let Level { waiting, tries } = &self.levels[depth];
        let cost = (BIT * DEPTH_COST * (1.0 + *tries as f64).sqrt()) as i32;
        self.merits[depth] =
            waiting.peek().map_or(i32::MIN, |(merit, _)| merit.saturating_sub(cost));
    }
}
