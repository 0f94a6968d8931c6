//! A trial: another end for one marble's path, run among the paths that the others have in the plan.
//!
//! It may knock one other marble off its path. That one is then run on too, until it can be steered
//! again, and the trial fails if either marble touches the floor out of turn or meets a third.

use retrograde_core::{Flight, Vec2, collide, marble_contact, rebound};

use super::bends::bent;
use super::plan::{Cause, Note, Part, Step, step_before};
use super::rules::Rules;
use crate::trace::tangent::Touch;

/// The radii within which two flights are taken to go the same way.
const SAME_WAY: f64 = 0.01;

/// The seconds within which two ways of timing one contact agree, with much to spare.
const SAME_TIME: f64 = 1e-9;

/// Another end for a marble's path.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    /// They replace those of the plan, from the first that may be bent. There is at least one.
    pub steps: Vec<Step>,
    pub knocked: Option<Knocked>,
}

/// The new end of the path of a marble that a trial hits.
#[derive(Clone, Debug)]
pub(super) struct Knocked {
    pub marble: usize,
    /// The first is the collision.
    pub steps: Vec<Step>,
}

impl Trial {
    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    pub fn end(&self) -> f64 {
        self.last().flight.time
    }

    /// Whether each of its marbles can be steered alone from where it ends.
    pub fn is_free(&self) -> bool {
        self.last().growth.is_free() && self.knocked_end().is_none_or(|it| it.1.growth.is_free())
    }

    /// The marble that it knocks, if any, and that one's last step.
    pub fn knocked_end(&self) -> Option<(usize, &Step)> {
        self.knocked.as_ref().and_then(|knocked| Some((knocked.marble, knocked.steps.last()?)))
    }
}

/// Runs the trials of one marble.
pub(super) struct Trials<'a> {
    pub rules: &'a Rules<'a>,
    pub parts: &'a [Part],
    pub marble: usize,
    pub may_collide: bool,
    /// The diameters over the keys of notes to come that are left clear for their marbles.
    pub headroom: i32,
}

impl Trials<'_> {
    /// The next note of a marble that has got as far as this step.
    pub fn next_note(&self, marble: usize, step: &Step) -> Option<&Note> {
        self.parts[marble].notes.get(step.played)
    }

    /// What becomes of a trial if its step at `lever` has this `bend`. It is run on to the first peg
    /// at which it has at least this `length` in steps, and has lasted `until` this time.
    pub fn run(
        &self,
        trial: &Trial,
        (lever, bend): (usize, f64),
        length: usize,
        until: f64,
    ) -> Option<Trial> {
        let mut step = bent(trial.steps[lever], bend, self.rules.pace.physics.marble_radius);
        let mut steps = Vec::with_capacity(length + 2);
        steps.extend_from_slice(&trial.steps[..lever]);
        steps.push(step);
        let has_happened = |it: &&Knocked| it.steps[0].flight.time <= step.flight.time;
        let knocked = trial.knocked.as_ref().filter(has_happened);
        let mut knocked = knocked.map(|it| (it.marble, it.steps[0]));
        while steps.len() < length
            || !matches!(step.cause, Cause::Peg(_))
            || step.flight.time < until
        {
            let old = trial.steps.get(steps.len() - 1..=steps.len());
            if let Some(next) = old.and_then(|old| self.as_before(&step, &old[0], &old[1])) {
                step = next;
                steps.push(step);
                continue;
            }
            let pair = [self.marble, knocked.map_or(self.marble, |(other, _)| other)];
            let (until, bounce) = self.alone(self.marble, &step);
            step = match self.first_met(&step.flight, until, pair) {
                None => bounce?,
                Some(_) if knocked.is_some() || !self.may_collide => return None,
                Some((other, time)) => {
                    let [own, theirs] = self.collide(&step, other, time)?;
                    knocked = Some((other, theirs));
                    own
                }
            };
            if self.takes_a_key(&steps[steps.len() - 1].flight, step.flight.time, self.marble) {
                return None;
            }
            steps.push(step);
        }
        let knocked = match knocked {
            Some((marble, collision)) => Some(self.run_knocked(marble, collision, &steps)?),
            None => None,
        };
        Some(Trial { steps, knocked })
    }

    /// The next step, if this one is so like an `old` one that it will hit the peg of the step that was
    /// `next` then. Most of a trial is such steps, so it is quick not to look for anything in the way.
    #[inline]
    fn as_before(&self, step: &Step, old: &Step, next: &Step) -> Option<Step> {
        let Cause::Peg(peg) = next.cause else { return None };
        let span = next.flight.time - old.flight.time;
        let moved = (step.flight.position - old.flight.position).abs().max()
            + (step.flight.velocity - old.flight.velocity).abs().max() * span;
        let is_same = moved < SAME_WAY * self.rules.pace.physics.marble_radius;
        let hit = is_same.then(|| self.rules.board.hit_near(&step.flight, peg, span))??;
        Some(self.bounce(step, hit.span, hit.normal, next.cause))
    }

    /// Whether nothing is in the way of any flight of a trial, which [`Self::run`] does not make sure of.
    pub fn is_clear(&self, trial: &Trial) -> bool {
        trial.steps.array_windows().all(|[step, next]| {
            let knocked =
                trial.knocked.iter().find(|it| it.steps[0].flight.time <= step.flight.time);
            let pair = [self.marble, knocked.map_or(self.marble, |it| it.marble)];
            let until = next.flight.time - SAME_TIME;
            self.alone(self.marble, step).0 >= until
                && self.first_met(&step.flight, until, pair).is_none()
        })
    }

    /// The path of a marble from its `collision`, as far as the one that hit it has been run, or
    /// until it can be steered again.
    fn run_knocked(&self, marble: usize, collision: Step, hitter: &[Step]) -> Option<Knocked> {
        let (mut steps, mut step) = (vec![collision], collision);
        while step.flight.time < hitter.last()?.flight.time && !step.growth.is_free() {
            let (until, bounce) = self.alone(marble, &step);
            let is_stopped = self.first_met(&step.flight, until, [marble, self.marble]).is_some()
                || self.meeting(&step.flight, until, hitter).is_some()
                || self.takes_a_key(&step.flight, until, marble);
            step = bounce.filter(|_| !is_stopped)?;
            steps.push(step);
        }
        Some(Knocked { marble, steps })
    }

    /// When a flight ends if no other marble is in its way, and the step that follows. There is none
    /// if the marble reaches the lid, is late for its note, or lands anywhere but on it.
    #[inline]
    fn alone(&self, marble: usize, step: &Step) -> (f64, Option<Step>) {
        let (rules, flight) = (self.rules, &step.flight);
        let (gravity, note) = (rules.pace.physics.gravity, self.next_note(marble, step));
        let fall = flight.descent_to(rules.pace.floor, gravity).unwrap_or(0.0);
        let (span, normal, cause) = match rules.board.first_hit(flight, fall) {
            Some(hit) => (hit.span, hit.normal, hit.peg.map_or(Cause::Wall, Cause::Peg)),
            None => (fall, Vec2::y(), Cause::Key),
        };
        let arriving = flight.after(span, gravity);
        if flight.bounds(span, gravity).1.y > rules.ceiling {
            return (flight.time, None);
        }
        let is_in_order = match cause {
            Cause::Key => note.is_some_and(|note| rules.plays(&arriving, note)),
            _ => note.is_none_or(|note| arriving.time < note.time),
        };
        (arriving.time, (is_in_order && span > 0.0).then(|| self.bounce(step, span, normal, cause)))
    }

    /// The step that follows an elastic bounce off something fixed, `span` seconds into a flight.
    #[inline]
    fn bounce(&self, step: &Step, span: f64, normal: Vec2, cause: Cause) -> Step {
        let gravity = self.rules.pace.physics.gravity;
        let arriving = step.flight.after(span, gravity);
        let flight = Flight { velocity: rebound(arriving.velocity, normal, 1.0), ..arriving };
        let is_round = matches!(cause, Cause::Peg(_));
        let curvature = if is_round { self.rules.board.peg_reach().recip() } else { 0.0 };
        let touch = Touch::fixed(normal, arriving.velocity, curvature, 1.0, gravity);
        let growth = step.growth.after(span, touch, cause, &flight);
        Step {
            flight,
            cause,
            bend: 0.0,
            played: step.played + usize::from(cause == Cause::Key),
            growth,
        }
    }

    /// The first marble of the plan that a flight meets before `until`, and when. A `pair` is left out.
    #[inline]
    fn first_met(&self, flight: &Flight, until: f64, pair: [usize; 2]) -> Option<(usize, f64)> {
        let others = self.parts.iter().enumerate().filter(|(other, _)| !pair.contains(other));
        let met =
            others.filter_map(|(other, it)| Some((other, self.meeting(flight, until, &it.steps)?)));
        met.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// When a flight first meets a marble that takes these `steps`, if that is before `until`.
    #[inline]
    fn meeting(&self, flight: &Flight, until: f64, steps: &[Step]) -> Option<f64> {
        let physics = &self.rules.pace.physics;
        let flights = steps[step_before(steps, flight.time)..].array_windows();
        flights.take_while(|[from, _]| from.flight.time < until).find_map(|[from, to]| {
            let start = flight.time.max(from.flight.time);
            let [own, theirs] = [flight, &from.flight].map(|it| it.at(start, physics.gravity));
            let (offset, velocity) =
                (own.position - theirs.position, own.velocity - theirs.velocity);
            let wait = marble_contact(offset, velocity, 2.0 * physics.marble_radius)?;
            Some(start + wait).filter(|&time| time < until.min(to.flight.time))
        })
    }

    /// Whether a flight is over the key of a note that another marble has yet to be steered to.
    fn takes_a_key(&self, flight: &Flight, until: f64, marble: usize) -> bool {
        let others = self.parts.iter().enumerate().filter(|&(other, _)| other != marble);
        let mut notes = others.filter_map(|(_, part)| part.next_note());
        notes.any(|note| self.rules.blocks(flight, until, note, self.headroom))
    }

    /// The steps with which this marble and an `other` leave their collision. `None` if the other would
    /// lose a strike or a collision that it has in the plan, or if either could not play on.
    fn collide(&self, own: &Step, other: usize, time: f64) -> Option<[Step; 2]> {
        let (rules, part) = (self.rules, &self.parts[other]);
        let (physics, hit) = (&rules.pace.physics, step_before(&part.steps, time));
        let theirs = &part.steps[hit];
        let is_at_leisure = theirs.played == part.last().played
            && part.collisions_after(hit).next().is_none()
            && part.next_note().is_none_or(|note| rules.recovers(time, note));
        if !is_at_leisure {
            return None;
        }
        let [a, b] = [own, theirs].map(|step| step.flight.at(time, physics.gravity));
        let leaving = collide(a.velocity, b.velocity, (a.position - b.position).normalize(), 1.0);
        let after = |step: &Step, [own, theirs]: [Flight; 2], velocity, cause| {
            let (flight, touch) =
                (Flight { velocity, ..own }, Touch::between(&own, &theirs, physics));
            let growth = step.growth.after(time - step.flight.time, touch, cause, &flight);
            Step { flight, cause, bend: 0.0, played: step.played, growth }
        };
        let steps = [
            after(own, [a, b], leaving.0, Cause::Marble(other)),
            after(theirs, [b, a], leaving.1, Cause::Marble(self.marble)),
        ];
        steps.iter().all(|step| rules.is_lively(&step.flight)).then_some(steps)
    }
}
