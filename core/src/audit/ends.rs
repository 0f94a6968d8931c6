//! Each marble's two ends: how it is released, how it arrives, and how it goes on from there.

use super::figures::Audit;
use super::laws::{CONTACT, Motion, fall_until, parting, unit_speed};
use crate::{Finish, Flight, Marble, Spout, TOLERANCES, Take, Target, Vec2};

impl Audit {
    pub(super) fn judge_ends(&mut self, take: &Take) {
        let (top, limit) = (top_of_pegs(take), take.fastest_lawful_release());
        let dropped = Spout::FASTEST * unit_speed(take.gravity, take.marble_radius);
        for marble in &take.marbles {
            if let Some(&Flight { position, velocity, .. }) = marble.flights.first() {
                let speed = velocity.norm();
                self.fastest_release = self.fastest_release.max(speed);
                let is_dropped = || speed <= dropped && is_in_a_spout(take, position);
                let is_over_pegs = position.y - take.marble_radius >= top;
                let is_fair = match () {
                    () if take.is_silent(marble) => is_dropped(),
                    () if take.rains() => is_over_pegs && speed <= limit.max(dropped),
                    () => is_over_pegs && is_dropped(),
                };
                self.bad_releases += usize::from(!is_fair);
            }
            if take.control.is_some() && take.is_left_to_chance() && marble.is_taken_off() {
                self.taken_off += 1;
                continue;
            }
            if !take.finish.is_machine() {
                self.judge_arrival(take, marble);
            }
            self.judge_afterwards(take, marble);
            if take.is_silent(marble) {
                self.off_bin += usize::from(!only_fills_its_bin(take, marble));
            } else if matches!(take.finish, Finish::Finale { .. }) {
                self.off_bin += usize::from(!ends_at_its_bin(take, marble));
            }
        }
        if take.finish.is_machine() {
            self.judge_strikes(take);
        }
        // A proof's marble that had to wait for room was released into another.
        if let Some(proof) = take.proof.as_ref().filter(|_| take.control.is_none()) {
            let times = proof.releases.iter().map(|release| release.time.to_f64());
            let late = times.zip(&take.marbles).filter(|(time, m)| m.release() > time.next_up());
            self.bad_releases += late.count();
        }
    }

    /// The strikes that a box or a solo lists are just those that its marbles make. In a box, the
    /// marbles are let go together, and none leaves.
    fn judge_strikes(&mut self, take: &Take) {
        for (marble, made) in take.marbles.iter().zip(take.bounces_off_targets()) {
            let listed = marble.strikes.iter().map(|strike| (strike.time, strike.target));
            self.off_target += usize::from(!listed.eq(made.iter().map(|it| (it.time, it.target))));
        }
        if let (Finish::Box { .. }, [first, others @ ..]) = (take.finish, &take.marbles[..]) {
            let stay = |marble: &Marble| (marble.release(), marble.end);
            self.absentees = others.iter().filter(|marble| stay(marble) != stay(first)).count();
        }
    }

    fn judge_arrival(&mut self, take: &Take, marble: &Marble) {
        let flight = marble.flights.iter().rfind(|flight| flight.time < marble.arrival);
        let (Some(flight), Some(target)) = (flight, take.targets.get(marble.target)) else {
            self.off_target += 1;
            return;
        };
        let arriving = fall_until(flight, marble.arrival, take.gravity);
        let velocity = arriving.velocity;
        let height = (arriving.position.y - take.marble_radius - target.y).abs();
        let late = height / velocity.y.abs().max(f64::MIN_POSITIVE);
        self.worst_timing_error = self.worst_timing_error.max(late);
        let on_target = comes_down_on(target, arriving, take) && marble.arrival <= marble.end;
        self.off_target += usize::from(!on_target);

        if take.finish == Finish::Rebound && on_target {
            let next =
                marble.flights.iter().chain(&marble.after).find(|next| next.time >= marble.arrival);
            let turns_back = |next: &Flight| {
                let early =
                    (next.time - marble.arrival) * -velocity.y <= CONTACT * take.marble_radius;
                let gain = next.velocity.norm() / velocity.norm() - 1.0;
                early && next.velocity.y >= 0.0 && gain <= *TOLERANCES.start()
            };
            let stops = marble.end == marble.arrival;
            let sinks = marble.gone.is_some_and(|gone| {
                let last =
                    marble.flights.iter().chain(&marble.after).rfind(|last| last.time <= gone);
                let y = fall_until(last.unwrap_or(flight), gone, take.gravity).position.y;
                y < target.y + (1.0 - CONTACT) * take.marble_radius
            });
            self.bad_rebounds += usize::from(sinks || !next.map_or(stops, turns_back));
            if let Some((next, restitution)) = next.zip(take.key_restitution) {
                let lawful = parting(velocity, Vec2::zeros(), Vec2::y(), restitution);
                let speed = velocity.norm().max(unit_speed(take.gravity, take.marble_radius));
                let error = (next.velocity - lawful).norm() / speed;
                self.worst_bounce_error = self.worst_bounce_error.max(error);
            }
        }
    }

    /// Whatever a marble does after its `end`, it gets there with no jump.
    fn judge_afterwards(&mut self, take: &Take, marble: &Marble) {
        let flights = marble.flights.last().into_iter().chain(&marble.after);
        let starts = marble.after.iter().map(|flight| (flight.time, flight.position));
        let rest = marble.rest.map(|rest| (rest.time, Vec2::new(rest.x, rest.y)));
        for (flight, (time, next)) in flights.zip(starts.chain(rest)) {
            let jump = (fall_until(flight, time, take.gravity).position - next).norm();
            // A control says by how much it moves the marbles at the turn.
            let declared = take.control.as_ref().filter(|_| take.turn() == Some(time));
            let declared = declared.map_or(0.0, |control| control.nudge().abs());
            self.worst_jump = self.worst_jump.max(jump / take.marble_radius - declared);
        }
    }
}

fn comes_down_on(target: &Target, Motion { position, velocity }: Motion, take: &Take) -> bool {
    (position.y - take.marble_radius - target.y).abs() <= CONTACT * take.marble_radius
        && velocity.y < 0.0
        && (target.left..=target.right).contains(&position.x)
}

fn ends_at_its_bin(take: &Take, marble: &Marble) -> bool {
    let bin = marble.bin.and_then(|bin| take.targets.get(bin));
    bin.zip(marble.flights.last()).is_some_and(|(bin, last)| {
        marble.end > marble.arrival
            && comes_down_on(bin, fall_until(last, marble.end, take.gravity), take)
    })
}

/// Whether a silent marble's target is a bin, at which its flights end, and it touches no key. One that
/// is left to chance may be knocked anywhere.
fn only_fills_its_bin(take: &Take, marble: &Marble) -> bool {
    let stays_under = |(flight, end): (&Flight, f64)| {
        let apex = (flight.time + flight.velocity.y.max(0.0) / take.gravity).min(end);
        take.is_under_keys(fall_until(flight, apex, take.gravity).position.y + take.marble_radius)
    };
    let is_bin = |target: &Target| target.pitch.is_none() && take.is_under_keys(target.y);
    take.targets.get(marble.target).is_some_and(is_bin)
        && marble.bin.is_none()
        && marble.end == marble.arrival
        && (take.is_left_to_chance() || marble.spans().all(stays_under))
}

fn is_in_a_spout(take: &Take, centre: Vec2) -> bool {
    // A nudge moves the spouts' releases, and so the room that they may come from.
    let nudge = take.control.as_ref().map_or(0.0, crate::Control::nudge) * take.marble_radius;
    let slack = CONTACT * take.marble_radius;
    take.spouts.iter().any(|spout| {
        (centre.x - nudge - spout.x).abs() <= 0.5 * spout.width + slack
            && (-slack..=spout.height + slack).contains(&(centre.y - spout.y))
    })
}

fn top_of_pegs(take: &Take) -> f64 {
    take.pegs.iter().map(|peg| peg.centre.y + peg.radius).fold(f64::NEG_INFINITY, f64::max)
}

impl Take {
    /// The speed that a fall of half the board gives: from the top peg to the lowest target.
    pub fn fastest_lawful_release(&self) -> f64 {
        let lowest = self.targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min);
        (self.gravity * (top_of_pegs(self) - lowest).max(0.0)).sqrt()
    }
}
