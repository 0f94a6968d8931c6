//! Tracing again from a change: the marble that is changed, and all whose ways hang on it.

use std::ops::Range;

use retrograde_core::Flight;

use super::spacetime_index::LegId;
use super::tracer::Tracer;
use super::way::Way;
use crate::lookup::Guide;
use crate::trace::Course;
use crate::trace::leg::Leg;
use crate::trace::track::{Ahead, Track};

/// One marble's new legs, which take the place of its old ones from the index `from` on.
#[derive(Debug)]
pub(super) struct Member<'a> {
    pub marble: usize,
    pub from: usize,
    pub legs: Vec<Leg>,
    /// What ends the last of them.
    pub ahead: Ahead,
    guide: Option<Guide<'a>>,
    /// The stamp of its first leg, if that is unchanged and it has hit no marble since.
    alone_from: Option<u32>,
}

impl<'a> Member<'a> {
    #[inline]
    fn push(&mut self, mut leg: Leg, course: &impl Course, tracer: &mut Tracer) {
        let (leg, ahead) = tracer.leg(self.alone_from, self.legs.len(), || {
            let ahead = course.fly(self.marble, &mut leg, self.guide.is_some());
            (leg, ahead)
        });
        self.legs.push(leg);
        self.ahead = ahead;
    }

    /// Goes on through the next bounce. False if there is none.
    #[inline]
    fn step(&mut self, course: &impl Course, tracer: &mut Tracer) -> bool {
        let (Ahead::Bounce(hit), Some(last)) = (&self.ahead, self.legs.last()) else {
            return false;
        };
        let (leg, ahead) = tracer.leg(self.alone_from, self.legs.len(), || {
            let mut next = course.track().bounce(last, hit);
            self.guide =
                self.guide.and_then(|guide| guide.follow(&mut next.flight, &course.track().board));
            next.lawful = next.flight.velocity;
            let ahead = course.fly(self.marble, &mut next, self.guide.is_some());
            (next, ahead)
        });
        self.legs.push(leg);
        self.ahead = ahead;
        true
    }

    /// Its tail, if that is no longer the one of its old `way`.
    pub fn new_tail(&self, course: &impl Course, way: &Way) -> Option<Vec<Leg>> {
        let end = if course.has_free_start() {
            let flight = |legs: &[Leg]| legs.first().map(|leg| leg.flight);
            (self.from == 0 && flight(&self.legs) != flight(&way.legs))
                .then_some(self.legs.first())?
        } else {
            self.legs.last().filter(|_| self.ahead == Ahead::Finish)
        };
        Some(end.map_or(Vec::new(), |end| course.tail(end)))
    }
}

/// A change that may be committed.
#[derive(Debug, Default)]
pub(super) struct Retrace<'a> {
    /// The first `count` are in use. The rest keep their memory.
    members: Vec<Member<'a>>,
    count: usize,
    pub reached: Vec<LegId>,
    /// When each two members' last legs meet: a row for each, with a column for each before it.
    meetings: Vec<Option<f64>>,
}

impl<'a> Retrace<'a> {
    #[inline]
    pub fn members(&self) -> &[Member<'a>] {
        &self.members[..self.count]
    }

    /// Whether `id` is one of the legs that are being replaced.
    #[inline]
    pub fn replaces(&self, id: LegId) -> bool {
        let covers = |member: &Member| member.from == 0 || (member.from <= id.leg && !id.is_tail());
        self.members().iter().any(|member| member.marble == id.marble && covers(member))
    }

    /// Starts each marble that has been `reached` on the leg that it has, apart from the first,
    /// which gets `changed` in its place: `None` takes it out altogether.
    pub fn start(
        &mut self,
        ways: &[Way],
        changed: Option<(Leg, Option<Guide<'a>>)>,
        course: &impl Course,
        tracer: &mut Tracer,
    ) {
        self.count = self.reached.len();
        let unused = || Member {
            marble: 0,
            from: 0,
            legs: Vec::new(),
            ahead: Ahead::DeadEnd,
            guide: None,
            alone_from: None,
        };
        self.members.resize_with(self.members.len().max(self.count), unused);
        for (place, (member, id)) in self.members.iter_mut().zip(&self.reached).enumerate() {
            let first =
                if place == 0 { changed } else { Some((ways[id.marble].legs[id.leg], None)) };
            member.legs.clear();
            member.marble = id.marble;
            member.from = id.leg;
            member.ahead = Ahead::DeadEnd;
            if let Some((leg, guide)) = first {
                member.guide = guide;
                member.alone_from = (place > 0).then_some(leg.stamp);
                member.push(leg, course, tracer);
            }
        }
    }

    /// Takes the members at these two places through a collision at `time`.
    pub fn collide(
        &mut self,
        places: [usize; 2],
        time: f64,
        course: &impl Course,
        tracer: &mut Tracer,
    ) {
        let Ok(mut pair) = self.members.get_disjoint_mut(places) else { return };
        let ends = pair.each_mut().map(|member| {
            let last = member.legs.len() - 1;
            (member.marble, member.from + last, &mut member.legs[last])
        });
        let after = course.track().collide(time, ends);
        for (member, leg) in pair.into_iter().zip(after) {
            (member.guide, member.alone_from) = (None, None);
            member.push(leg, course, tracer);
        }
    }

    /// Runs the members together up to `until`, heeding no other marble. Gives the time at which
    /// the first comes to grief, or infinity if none does.
    pub fn run_until(&mut self, until: f64, course: &impl Course, tracer: &mut Tracer) -> f64 {
        let (track, gravity) = (course.track(), course.track().physics().gravity);
        self.meetings.clear();
        self.meetings.resize(self.count * self.count, None);
        (0..self.count).for_each(|place| self.find_meetings(place, 0..place, track));
        loop {
            let last = |place: usize| self.members[place].legs.last();
            // The earliest event: a member's own, or its meeting with another.
            let (mut soonest, mut event) = (f64::INFINITY, (0, None));
            for place in 0..self.count {
                let Some(leg) = last(place) else { continue };
                if leg.end < soonest && self.members[place].ahead != Ahead::Finish {
                    (soonest, event) = (leg.end, (place, None));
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
                if !self.members[event.0].step(course, tracer) {
                    return soonest;
                }
                self.find_meetings(event.0, 0..self.count, track);
                continue;
            };
            let collision = last(place).zip(last(other)).and_then(|(one, two)| {
                let height = |time: &f64| Flight::at(&one.flight, *time, gravity).position;
                track.collision(one, two).filter(|time| course.may_collide_at(height(time)))
            });
            let Some(time) = collision else { return soonest };
            self.collide([place, other], time, course, tracer);
            self.find_meetings(place, 0..self.count, track);
            self.find_meetings(other, 0..self.count, track);
        }
    }

    /// Notes when the last leg of the member at `place` meets that of each of the `others`.
    #[inline]
    fn find_meetings(&mut self, place: usize, others: Range<usize>, track: &Track) {
        for other in others.filter(|&other| other != place) {
            let (later, earlier) = (place.max(other), place.min(other));
            let legs = self.members[later].legs.last().zip(self.members[earlier].legs.last());
            self.meetings[later * self.count + earlier] =
                legs.and_then(|(one, two)| track.meeting(one, two));
        }
    }

    /// Runs each member on alone, to its finish or a dead end.
    pub fn run_on(&mut self, course: &impl Course, tracer: &mut Tracer) {
        self.members[..self.count]
            .iter_mut()
            .for_each(|member| while member.step(course, tracer) {});
    }
}
