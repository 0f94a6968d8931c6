//! The sweep: all the marbles of a stretch, taken through time together.
//!
//! Each marble's legs run on ahead as though it were alone, up to its finish or a dead end. The
//! sweep always deals with the earliest thing that is not yet settled. Two marbles that meet
//! collide, as they would by chance (`collide`); a marble at a dead end is steered (`steer`).
//! Either changes some legs, and so what lies ahead.

use super::aim::Aim;
use super::events::{Events, Happening};
use super::retrace::Retrace;
use super::spacetime_index::{LegId, SpacetimeIndex};
use super::tracer::Tracer;
use super::trouble::Trouble;
use super::way::Way;
use crate::error::SolveError;
use crate::random::Random;
use crate::refine::path::Start;
use crate::trace::Course;
use crate::trace::leg::Leg;
use crate::trace::track::Ahead;
use crate::tuning::{EFFORT, EFFORT_IN_HAND, LIVES};

/// Events between two reports of progress.
const REPORT_EVERY: u64 = 256;

/// How far a sweep may bend its marbles' ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leeway {
    /// Not at all: each marble takes a whole fall of the lookup.
    None,
    /// By this share of the speed at a bounce, which stays in the take.
    Kept(f64),
    /// By this share as a rule, and by more in a tight corner, since it is straightened afterwards.
    Straightened(f64),
}

pub(super) struct Sweep<'a, C> {
    pub course: &'a C,
    pub leeway: Leeway,
    pub aim: Aim,
    pub random: Random,
    /// The course's marbles, and then those of other stretches, which never move.
    pub ways: Vec<Way>,
    pub troubles: Vec<Trouble>,
    pub index: SpacetimeIndex,
    /// The latest time that has been dealt with.
    pub now: f64,
    pub tracer: Tracer,
    /// The legs that have been traced, over those that the marbles started so far are allowed.
    pub strain: f64,
    /// Memory that is used again: for the legs near another, and for two tries at a change.
    pub near: Vec<LegId>,
    pub spare: Vec<Retrace<'a>>,
    pub events: Events,
    stamp: u32,
}

impl<'a, C: Course> Sweep<'a, C> {
    pub fn new(course: &'a C, fixed: Vec<Way>, leeway: Leeway, aim: Aim, random: Random) -> Self {
        let count = course.start_times().len();
        let mut ways = vec![Way::default(); count];
        ways.extend(fixed);
        let mut index = SpacetimeIndex::new(&course.track().board, course.mean_flight());
        for (marble, way) in ways.iter().enumerate() {
            let legs = way.legs.iter().enumerate().chain((LegId::TAIL..).zip(&way.tail));
            legs.for_each(|(leg, flight)| index.insert(LegId { marble, leg }, flight));
        }
        Self {
            course,
            leeway,
            aim,
            random,
            ways,
            troubles: vec![Trouble::default(); count],
            index,
            now: f64::NEG_INFINITY,
            tracer: Tracer::default(),
            strain: 0.0,
            near: Vec::new(),
            spare: Vec::new(),
            events: Events::default(),
            stamp: 0,
        }
    }

    /// The way of each of the course's marbles. `go_on` is told the share that is done.
    pub fn run(
        &mut self,
        go_on: &mut impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<&[Way], SolveError> {
        let starts = self.course.start_times();
        // Marbles that were given up in the thick of it get another try once the rest are settled.
        for _ in 0..LIVES {
            for (marble, &time) in starts.iter().enumerate() {
                if self.ways[marble].legs.is_empty() && self.troubles[marble].begin_again() {
                    self.events.push(time, Happening::Start(marble));
                }
            }
            self.settle(go_on)?;
        }
        Ok(&self.ways[..starts.len()])
    }

    fn settle(
        &mut self,
        go_on: &mut impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (starts, fall) = (self.course.start_times(), self.course.mean_fall());
        let mut handled = 0;
        while let Some((time, happening)) = self.events.pop() {
            if handled % REPORT_EVERY == 0 {
                go_on((self.now - starts[0]) / (starts[starts.len() - 1] - starts[0] + fall))?;
            }
            handled += 1;
            self.now = self.now.max(time);
            let started = starts.partition_point(|&start| start <= self.now) as f64;
            let allowed = EFFORT * (started + EFFORT_IN_HAND) * fall / self.course.mean_flight();
            self.strain = self.tracer.count as f64 / allowed;
            let holds = |(id, stamp): (LegId, u32)| {
                self.ways[id.marble].get(id.leg).is_some_and(|leg| leg.stamp == stamp)
            };
            match happening {
                Happening::Start(marble) => self.mend(LegId { marble, leg: 0 }, time, happening),
                Happening::DeadEnd(id, stamp) if holds((id, stamp)) => {
                    self.mend(id, time, happening)
                }
                Happening::Meeting(pair) if pair.into_iter().all(holds) => {
                    self.meet(pair.map(|(id, _)| id), time, happening)
                }
                Happening::Review(marble, number) if self.troubles[marble].reviews == number => {
                    self.review(marble, time)
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    pub fn leg(&self, id: LegId) -> &Leg {
        let way = &self.ways[id.marble];
        way.get(id.leg).unwrap_or_else(|| &way.legs[0])
    }

    /// Makes the legs of `retrace` its marbles' own, settled up to `time`, and notes all that they
    /// lead to.
    pub fn commit(&mut self, mut retrace: Retrace<'a>, time: f64) {
        retrace.run_on(self.course, &mut self.tracer);
        let mut tails = Vec::new();
        for member in retrace.members() {
            let (marble, way) = (member.marble, &mut self.ways[member.marble]);
            let tail = member.new_tail(self.course, way);
            self.aim.replace(&way.legs[member.from..], &member.legs);
            for (leg, old) in way.legs.drain(member.from..).enumerate() {
                self.index.remove(LegId { marble, leg: member.from + leg }, &old);
            }
            if tail.is_some() {
                for (leg, old) in (LegId::TAIL..).zip(way.tail.drain(..)) {
                    self.index.remove(LegId { marble, leg }, &old);
                }
            }
            tails.push(tail.unwrap_or_default());
        }
        for (member, tail) in retrace.members().iter().zip(tails) {
            let marble = member.marble;
            for (offset, leg) in member.legs.iter().enumerate() {
                let partner = member.legs.get(offset + 1).map(|next| next.start);
                let leg = self.admit(LegId { marble, leg: member.from + offset }, leg, partner);
                self.ways[marble].legs.push(leg);
            }
            for (leg, flight) in (LegId::TAIL..).zip(&tail) {
                let flight = self.admit(LegId { marble, leg }, flight, None);
                self.ways[marble].tail.push(flight);
            }
            self.plan_review(marble, time);
            self.ways[marble].is_stuck = member.ahead == Ahead::DeadEnd;
            let legs = &self.ways[marble].legs;
            if let Some(last) = legs.last().filter(|_| member.ahead == Ahead::DeadEnd) {
                self.events.push(
                    last.end,
                    Happening::DeadEnd(LegId { marble, leg: legs.len() - 1 }, last.stamp),
                );
            }
        }
        self.spare.push(retrace);
    }

    /// Stamps and indexes a leg, and notes its meetings but for the collision that starts the `next`.
    fn admit(&mut self, id: LegId, leg: &Leg, next: Option<Start>) -> Leg {
        self.stamp = self.stamp.wrapping_add(1);
        let (leg, mut near) = (leg.stamped(self.stamp), std::mem::take(&mut self.near));
        self.index.near(id.marble, &leg, &mut near);
        for &other in &near {
            let is_partner = next
                == Some(Start::Marble { other: other.marble, flight: other.leg.saturating_add(1) });
            if let Some(time) =
                self.course.track().meeting(&leg, self.leg(other)).filter(|_| !is_partner)
            {
                self.events.push(
                    time,
                    Happening::Meeting([(id, leg.stamp), (other, self.leg(other).stamp)]),
                );
            }
        }
        self.index.insert(id, &leg);
        self.near = near;
        leg
    }
}
