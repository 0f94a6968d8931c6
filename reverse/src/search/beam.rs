//! The search for one marble's route, among the routes of all the others.
//!
//! It follows some candidates at once, a bounce at a time. Those that come to a dead end or meet
//! another marble are dropped, and the more promising of the rest are copied to take their places.
//! Each copy gets a slight bend, and a bounce or two later it is on a route of its own. This is a
//! particle filter, and the route that it finds is drawn from about the same distribution as a real fall.
//!
//! If all the candidates die, the search is *set back*: it goes on from those of some bounces earlier,
//! with twice as many.

use std::ops::Range;

use rand::RngExt;
use retrograde_core::Hit;

use super::sweep::Sweep;
use crate::trace::Problem;
use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::{TracedFlight, rough_exp2};
use crate::tuning::{BEAM_WIDTH, LAG, PUSH_COST};

/// What to search for, and how hard.
#[derive(Clone, Copy, Default)]
pub(super) struct Query {
    pub marble: usize,
    /// The flight to go on from, or `None` for any start that the problem allows.
    pub first: Option<TracedFlight>,
    /// A marble whose present route is about to be replaced, and so is not in the way.
    pub ignored: Option<usize>,
    /// The setbacks in a row after which it gives up.
    pub patience: usize,
    /// The setbacks in a row after which it may take other marbles' places, if it ever may.
    pub push_after: Option<usize>,
}

/// A flight that ends in a bounce, and might lead to the finish.
struct Candidate {
    flight: TracedFlight,
    hit: Hit,
    /// The index of the candidate that it follows.
    parent: Option<usize>,
    /// `log2` of how many copies it deserves, beside the others of its generation.
    merit: f64,
}

/// One search, which can be taken further and further. A *generation* is the candidates that have made
/// the same number of bounces.
#[derive(Default)]
pub(super) struct Beam {
    pub query: Query,
    candidates: Vec<Candidate>,
    generations: Vec<Range<usize>>,
    /// The setbacks since it last got well past the `furthest` generation before them.
    setbacks: usize,
    furthest: usize,
    /// The flights from the query's first to the finish, once they are found.
    found: Option<Vec<TracedFlight>>,
    /// The latest such flights that have not been taken yet, and how many have finished in this generation.
    spare: Option<Vec<TracedFlight>>,
    finishers: usize,
}

impl Beam {
    /// Starts on another query, and keeps its memory.
    pub fn begin(&mut self, query: Query) {
        (self.query, self.setbacks, self.furthest, self.found) = (query, 0, 0, None);
        self.keep(0);
        self.spare = None;
    }

    /// Forgets all but the first so many generations.
    fn keep(&mut self, generations: usize) {
        self.generations.truncate(generations);
        self.candidates.truncate(self.generations.last().map_or(0, |last| last.end));
    }

    /// Whether the next generation can be other than it is. No bend changes the first flights after a given one.
    fn can_steer(&self) -> bool {
        self.query.first.is_none() || self.generations.len() >= LAG - 1
    }

    /// The flights from the query's first to the finish, unless the search fails.
    pub fn finish<P: Problem>(&mut self, sweep: &mut Sweep<P>) -> Option<Vec<TracedFlight>> {
        self.advance(sweep, usize::MAX).and(self.found.take())
    }

    /// Takes the search to the finish, or at least through so many `generations`. `None` if it fails.
    pub fn advance<P: Problem>(&mut self, sweep: &mut Sweep<P>, generations: usize) -> Option<()> {
        while self.found.is_none() && self.generations.len() < generations {
            let (depth, first) = (self.generations.len(), self.candidates.len());
            if depth > self.furthest + LAG {
                (self.setbacks, self.furthest) = (0, depth);
            }
            self.finishers = 0;
            self.breed(sweep);
            let alive = self.candidates[first..].iter().filter(|it| it.merit.is_finite()).count();
            // The first to finish would make every fall a quick one. So a finish competes with those that go on.
            if alive == 0 || sweep.random.random_range(0..self.finishers + alive) < self.finishers {
                self.found = self.found.take().or(self.spare.take());
            }
            if self.found.is_some() || alive > 0 {
                self.generations.push(first..self.candidates.len());
                continue;
            }
            (self.can_steer() && self.setbacks < self.query.patience).then_some(())?;
            (self.setbacks, self.furthest) = (self.setbacks + 1, self.furthest.max(depth));
            self.keep(depth.saturating_sub(LAG + self.setbacks * self.setbacks - 1));
        }
        Some(())
    }

    /// Tries the flights of the next generation.
    fn breed<P: Problem>(&mut self, sweep: &mut Sweep<P>) {
        let width = BEAM_WIDTH << self.setbacks;
        let Some(parents) = self.generations.last().cloned() else {
            let Query { marble, first, .. } = self.query;
            for tried in 0..if first.is_some() { 1 } else { width } {
                let flight = first.or_else(|| sweep.start(marble, tried));
                flight.into_iter().for_each(|flight| self.try_flight(sweep, flight, None));
            }
            return;
        };
        // Copies of a given flight take some bounces to part, and until then a few are as good as many.
        let young = if self.query.first.is_some() { self.generations.len().min(LAG) } else { LAG };
        let width = (width >> (LAG - young)).max(1);
        // Systematic resampling: each parent gets its share of the copies, rounded up or down.
        let merits = || self.candidates[parents.clone()].iter().map(|it| it.merit);
        let best = merits().fold(f64::NEG_INFINITY, f64::max);
        let weight = |merit: f64| rough_exp2((merit - best).max(f32::MIN_EXP.into()));
        let per_weight = width as f64 / merits().map(weight).sum::<f64>();
        let (mut deserved, mut made) = (sweep.random.random::<f64>(), 0);
        for parent in parents {
            let Candidate { flight, hit, merit, .. } = &self.candidates[parent];
            deserved += per_weight * weight(*merit);
            let copies = deserved as usize - made;
            if copies > 0 {
                made += copies;
                let lawful = sweep.problem.bounce(flight, hit);
                for copy in 0..copies {
                    let next = if copy == 0 {
                        Some((lawful, parent))
                    } else {
                        self.vary(sweep, &lawful, parent)
                    };
                    next.into_iter()
                        .for_each(|(next, parent)| self.try_flight(sweep, next, Some(parent)));
                }
            }
        }
    }

    /// A variation on the flight `lawful` that follows the candidate `parent`, with the index of its own
    /// parent. The bend goes into a twin of the parent if that may change, and so shows a bounce sooner.
    #[inline]
    fn vary<P: Problem>(
        &mut self,
        sweep: &mut Sweep<P>,
        lawful: &TracedFlight,
        parent: usize,
    ) -> Option<(TracedFlight, usize)> {
        let Candidate { flight, parent: before, .. } = &self.candidates[parent];
        if before.is_none() || self.found.is_some() {
            return Some((lawful.bent(1.0, &mut sweep.random), parent));
        }
        let (twin, count) = (flight.bent(1.0, &mut sweep.random), self.candidates.len());
        self.try_flight(sweep, twin, *before);
        let twin = self.candidates.get_mut(count)?;
        // It has this one copy, and gets no others.
        twin.merit = f64::NEG_INFINITY;
        Some((sweep.problem.bounce(&twin.flight, &twin.hit), count))
    }

    /// Traces `flight`, and makes it a candidate if it may lead somewhere.
    #[inline]
    fn try_flight<P: Problem>(
        &mut self,
        sweep: &mut Sweep<P>,
        mut flight: TracedFlight,
        parent: Option<usize>,
    ) {
        let Query { marble, ignored, push_after, .. } = self.query;
        if self.found.is_some() {
            return;
        }
        let ahead = sweep.fly(marble, &mut flight, self.setbacks);
        let pushes = push_after.is_some_and(|wait| self.setbacks >= wait || !self.can_steer());
        let Some(pushed) = sweep.in_the_way(marble, (&flight, ahead), ignored, pushes) else {
            return;
        };
        let Ahead::Bounce(hit) = ahead else {
            let line = std::iter::successors(parent, |&index| self.candidates[index].parent);
            let mut flights = vec![flight];
            flights.extend(line.map(|index| self.candidates[index].flight));
            flights.reverse();
            self.finishers += 1;
            if sweep.problem.has_narrow_finish() {
                self.found = Some(flights)
            } else {
                self.spare = Some(flights)
            }
            return;
        };
        // The parent's promise was counted in choosing the parent.
        let before = parent.map_or(0.0, |parent| self.candidates[parent].flight.promise);
        let gain = f64::from(flight.promise - before);
        let merit = gain - PUSH_COST * f64::from(pushed);
        self.candidates.push(Candidate { flight, hit, parent, merit });
    }
}
