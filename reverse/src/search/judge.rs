//! Which of some changes is best: the one that lives longest, and then makes the likeliest routes.

use rand::RngExt;
use retrograde_core::Source;

use super::aim::Worth;
use super::bend::Change;
use super::collide::Verdict;
use super::retrace::{Member, Retrace};
use super::route::reached;
use super::spacetime_index::FlightId;
use super::sweep::Sweep;
use crate::trace::Problem;
use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{BOLDNESS, DOOMED, MEMORY, MOST_ENTANGLED, MOST_UNDONE, NOISE};

/// How good a change is. The longer life is the better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Merit {
    /// When the first of its marbles comes to grief, or infinity if that is far enough off.
    pub life: f64,
    /// `log2` of how much likelier it makes their routes, with the worth of the collisions it adds.
    pub gain: f64,
}

impl<'a, P: Problem> Sweep<'a, P> {
    /// The best of some `tries` at changing the flight `id`, each followed up to `until`. The search
    /// ends at the first that lives so long, gains more than `least_gain`, and is a usual route.
    pub fn best_change(
        &mut self,
        id: FlightId,
        until: f64,
        tries: usize,
        least_gain: f64,
    ) -> Option<(Retrace<'a>, Merit)> {
        let mut best = self.spare.pop().unwrap_or_default();
        let mut trial = self.spare.pop().unwrap_or_default();
        let mut best_merit = None::<Merit>;
        let worth = self.aim.worth(self.now, self.strain);
        for _ in 0..tries {
            let Some(Change { at, flight, guide }) = self.change(id, BOLDNESS) else { continue };
            // It may reach a little further than the usual bend, for which collisions leave room.
            if !reached(&self.routes, &[at], MOST_ENTANGLED as usize + 2, &mut trial.reached)
                || self.undone(&trial.reached[1..], until) > MOST_UNDONE
            {
                continue;
            }
            trial.start(&self.routes, Some((flight, guide)), self.problem, &mut self.tracer);
            let life = trial.run_until(until, self.problem, &mut self.tracer);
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

    /// `log2` of how likely a marble's route is at `until`, beside a usual route. `flights` are its last
    /// flights, and `ahead` ends the last of them.
    fn likelihood(&self, marble: usize, flights: &[TracedFlight], ahead: Ahead, until: f64) -> f64 {
        let Some(last) = flights.last() else { return 0.0 };
        let index = flights.partition_point(|flight| flight.end < until).min(flights.len() - 1);
        match ahead {
            Ahead::Finish => return self.problem.worth_of_finishing(),
            Ahead::Bounce(_) if last.launch.source == Source::Lookup => {
                return self.problem.worth_of_finishing();
            }
            Ahead::DeadEnd if index + 1 == flights.len() => return DOOMED,
            _ => {}
        }
        let (flight, old, mean_flight) =
            (&flights[index], &self.routes[marble].flights, self.problem.mean_flight());
        let since = old.partition_point(|flight| flight.end < until - MEMORY * mean_flight);
        let since = since.min(old.len().saturating_sub(2));
        let Some(before) = old.get(since) else { return 0.0 };
        let place = if before.by_place == 0.0 { 0.0 } else { flight.by_place - before.by_place };
        f64::from(flight.by_velocity + place)
    }

    /// The same for the route that a marble has.
    pub fn likelihood_now(&self, marble: usize, until: f64) -> f64 {
        let route = &self.routes[marble];
        let ahead = if route.is_stuck { Ahead::DeadEnd } else { Ahead::Finish };
        self.likelihood(marble, &route.flights, ahead, until)
    }

    /// What a trial gains for its own marbles, and how likely their routes then are on average.
    fn gain_of(&self, trial: &Retrace, until: f64, worth: &Worth) -> (f64, f64) {
        let (mut gain, mut likelihoods) = (0.0, 0.0);
        for &Member { marble, from, ref flights, ahead, .. } in trial.members() {
            let likelihood = self.likelihood(marble, flights, ahead, until);
            likelihoods += likelihood;
            gain += likelihood - self.likelihood_now(marble, until);
            gain += worth.of(flights) - worth.of(&self.routes[marble].flights[from..]);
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
        let (mut near, board) = (std::mem::take(&mut self.near), self.problem.board());
        for member in trial.members() {
            let (marble, route) = (member.marble, &self.routes[member.marble]);
            let tail = member.new_tail(self.problem, route).unwrap_or_default();
            let flights = (FlightId::TAIL..).zip(&tail).chain((member.from..).zip(&member.flights));
            for (index, flight) in flights {
                if flight.launch.time > merit.life || merit.life < least_life {
                    continue;
                }
                self.index.near(marble, flight, &mut near);
                for &other in near.iter().filter(|&&other| !trial.replaces(other)) {
                    let Some(time) = board.meeting(flight, self.flight(other)) else { continue };
                    match self.verdict((FlightId { marble, flight: index }, flight), other) {
                        Verdict::Collide(time) => {
                            merit.gain += worth.at(flight
                                .launch
                                .at(time, board.physics().gravity)
                                .position
                                .y);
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
