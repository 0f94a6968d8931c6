//! Turns pasts into marbles, which run forwards.

use retrograde_core::{Flight, Goal, Marble, Take};

use crate::trace::leg::{Leg, Past};

/// Fills `take` with a marble for each past that has legs, in the goals' own time.
pub(crate) fn assemble(take: &mut Take, goals: &[Goal], pasts: &[Past]) {
    for past in pasts {
        if past.legs.is_empty() {
            take.missed.push(past.marble);
            continue;
        }
        let Goal { target, time: arrival, .. } = goals[past.marble];
        let forwards = |(index, leg): (usize, &Leg)| {
            let start =
                past.legs.get(index + 1).map(|next| instant(past.marble, next, goals, pasts));
            let time = start.unwrap_or(arrival - leg.end());
            Flight { time, ..leg.flight.after(leg.span, take.gravity).reversed() }
        };
        let mut marble = Marble::default();
        marble.flights = past.legs.iter().enumerate().rev().map(forwards).collect();
        (marble.target, marble.goal) = (target, Some(past.marble));
        (marble.arrival, marble.end) = (arrival, arrival);
        take.marbles.push(marble);
    }
}

/// The time of the bounce that starts `leg`. Two marbles' ages round differently, so a collision
/// takes its time from the one with the lower index.
fn instant(marble: usize, leg: &Leg, goals: &[Goal], pasts: &[Past]) -> f64 {
    let own = goals[marble].time - leg.flight.time;
    let Some(other) = leg.partner.map(|other| other as usize).filter(|&other| other < marble)
    else {
        return own;
    };
    let shared = pasts[other].legs.iter().filter(|leg| leg.partner == Some(marble as u32));
    let times = shared.map(|leg| goals[other].time - leg.flight.time);
    times.min_by(|a, b| (a - own).abs().total_cmp(&(b - own).abs())).unwrap_or(own)
}

/// Moves the take in time so that nothing is released before 0, and records the move as its lead-in.
pub(crate) fn start_at_zero(take: &mut Take) {
    /// The lead-in is a whole number of these in a second, so that it reads well.
    const TICKS: f64 = 20.0;
    let first = take.marbles.iter().map(Marble::release).fold(0.0, f64::min);
    take.lead_in = (-first * TICKS).ceil().abs() / TICKS;
    for marble in &mut take.marbles {
        let times = marble.flights.iter_mut().map(|flight| &mut flight.time);
        for time in times.chain([&mut marble.arrival, &mut marble.end]) {
            *time += take.lead_in;
        }
    }
}
