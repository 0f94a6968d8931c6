//! Which of some changes is best: the one that lives longest, and then makes the likeliest ways.

use rand::RngExt;
use retrograde_core::Source;

use super::aim::Worth;
use super::bend::Change;
use super::collide::Verdict;
use super::retrace::{Member, Retrace};
use super::spacetime_index::LegId;
use super::sweep::Sweep;
use super::way::reached;
use crate::trace::Course;
use crate::trace::leg::Leg;
use crate::trace::track::Ahead;
use crate::tuning::{BOLDNESS, DOOMED, MEMORY, MOST_ENTANGLED, MOST_UNDONE, NOISE};

/// How good a change is. The longer life is the better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Merit {
    /// When the first of its marbles comes to grief, or infinity if that is far enough off.
    pub life: f64,
    /// `log2` of how much likelier it makes their ways, with the worth of the collisions it adds.
    pub gain: f64,
}

impl<'a, C: Course> Sweep<'a, C> {
    /// The best of some `tries` at changing the leg `id`, each followed up to `until`. The search
    /// ends at the first that lives so long, gains more than `least_gain`, and is a usual way.
    pub fn best_change(
        &mut self,
        id: LegId,
        until: f64,
        tries: usize,
        least_gain: f64,
    ) -> Option<(Retrace<'a>, Merit)> {
        let mut best = self.spare.pop().unwrap_or_default();
        let mut trial = self.spare.pop().unwrap_or_default();
        let mut best_merit = None::<Merit>;
        let worth = self.aim.worth(self.now, self.strain);
        for _ in 0..tries {
            let Some(Change { at, leg, guide }) = self.change(id, BOLDNESS) else { continue };
            // It may reach a little further than the usual bend, for which collisions leave room.
            if !reached(&self.ways, &[at], MOST_ENTANGLED as usize + 2, &mut trial.reached)
                || self.undone(&trial.reached[1..], until) > MOST_UNDONE
            {
                continue;
            }
            trial.start(&self.ways, Some((leg, guide)), self.course, &mut self.tracer);
            let life = trial.run_until(until, self.course, &mut self.tracer);
            if best_merit.is_some_and(|best| life < best.life) {
                continue;
            }
            let noise = NOISE * self.random.random_range(-1.0..1.0);
            let (gain, likelihood) = self.gain_of(&trial, until, &worth);
            let gain = gain + noise;
            if best_merit.is_some_and(|best| life == best.life && gain + worth.usual < best.gain) {
                continue;
            }
            let least_life = best_merit.map_or(f64::NEG_INFINITY, |best| best.life);
            let merit =
                self.among_others(&trial, Merit { life, gain }, (least_life, until), &worth);
            if best_merit.is_none_or(|best| merit > best) {
                std::mem::swap(&mut best, &mut trial);
                best_merit = Some(merit);
                if merit.life > until && merit.gain > least_gain && likelihood + noise > 0.0 {
                    break;
                }
            }
        }
        self.spare.push(trial);
        best_merit.map(|merit| (best, merit))
    }

    /// `log2` of how likely a marble's way is at `until`, beside a usual way. `legs` are its last
    /// legs, and `ahead` ends the last of them.
    fn likelihood(&self, marble: usize, legs: &[Leg], ahead: Ahead, until: f64) -> f64 {
        let Some(last) = legs.last() else { return 0.0 };
        let index = legs.partition_point(|leg| leg.end < until).min(legs.len() - 1);
        match ahead {
            Ahead::Finish => return self.course.worth_of_finishing(),
            Ahead::Bounce(_) if last.flight.source == Source::Lookup => {
                return self.course.worth_of_finishing();
            }
            Ahead::DeadEnd if index + 1 == legs.len() => return DOOMED,
            _ => {}
        }
        let (leg, old, flight) = (&legs[index], &self.ways[marble].legs, self.course.mean_flight());
        let since = old.partition_point(|leg| leg.end < until - MEMORY * flight);
        let since = since.min(old.len().saturating_sub(2));
        let Some(before) = old.get(since) else { return 0.0 };
        let place = if before.by_place == 0.0 { 0.0 } else { leg.by_place - before.by_place };
        f64::from(leg.by_velocity + place)
    }

    /// The same for the way that a marble has.
    pub fn likelihood_now(&self, marble: usize, until: f64) -> f64 {
        let way = &self.ways[marble];
        let ahead = if way.is_stuck { Ahead::DeadEnd } else { Ahead::Finish };
        self.likelihood(marble, &way.legs, ahead, until)
    }

    /// What a trial gains for its own marbles, and how likely their ways then are on average.
    fn gain_of(&self, trial: &Retrace, until: f64, worth: &Worth) -> (f64, f64) {
        let (mut gain, mut likelihoods) = (0.0, 0.0);
        for &Member { marble, from, ref legs, ahead, .. } in trial.members() {
            let likelihood = self.likelihood(marble, legs, ahead, until);
            likelihoods += likelihood;
            gain += likelihood - self.likelihood_now(marble, until);
            gain += worth.of(legs) - worth.of(&self.ways[marble].legs[from..]);
        }
        (gain, likelihoods / trial.members().len() as f64)
    }

    /// The merit of a trial that has this `merit` alone, once the other marbles are heeded. It is
    /// judged no further if its life falls short of `least_life`.
    fn among_others(
        &mut self,
        trial: &Retrace,
        mut merit: Merit,
        (least_life, until): (f64, f64),
        worth: &Worth,
    ) -> Merit {
        let (mut near, track) = (std::mem::take(&mut self.near), self.course.track());
        for member in trial.members() {
            let (marble, way) = (member.marble, &self.ways[member.marble]);
            let tail = member.new_tail(self.course, way).unwrap_or_default();
            let legs = (LegId::TAIL..).zip(&tail).chain((member.from..).zip(&member.legs));
            for (index, leg) in legs {
                if leg.flight.time > merit.life || merit.life < least_life {
                    continue;
                }
                self.index.near(marble, leg, &mut near);
                for &other in near.iter().filter(|&&other| !trial.replaces(other)) {
                    let Some(time) = track.meeting(leg, self.leg(other)) else { continue };
                    match self.verdict((LegId { marble, leg: index }, leg), other) {
                        Verdict::Collide(time) => {
                            merit.gain +=
                                worth.at(leg.flight.at(time, track.physics().gravity).position.y);
                        }
                        Verdict::Dodge if time <= until => merit.life = merit.life.min(time),
                        _ => {}
                    }
                }
            }
        }
        self.near = near;
        merit
    }
}
