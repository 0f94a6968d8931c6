//! Adds collisions to a sweep whose marbles all have routes.
//!
//! It goes through time, and seeks a [collision](super::collision) while any is owed. One is made only if
//! both marbles have a way on from it, so every marble has a whole route at all times, and the work can
//! stop as soon as its budget is spent.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::collision::{Outcome, Seeker};
use super::quota::Quota;
use super::race::{Attempt, race};
use super::sweep::{GoOn, Sweep};
use super::tracer::Tracer;
use crate::error::SolveError;
use crate::random::Random;
use crate::trace::Problem;
use crate::tuning::{COLLISION_EFFORT, GRAVE_SHORTFALL, MISSES};

/// Makes as many of the collisions that the `quota` asks for as the budget of effort allows, by bending the
/// routes of the marbles that it `may_bend`. Gives whether it ended so short that it was spending most of that.
pub(super) fn add_collisions<P: Problem>(
    sweep: &mut Sweep<P>,
    mut quota: Quota,
    may_bend: impl Fn(usize) -> bool,
    go_on: GoOn,
) -> Result<bool, SolveError> {
    let step = 0.5 * sweep.problem.mean_flight();
    let spans = sweep.crowd.routes().iter().enumerate().filter_map(|(marble, route)| {
        Some((route.flights.first()?.launch.time, route.flights.last()?.end, marble))
    });
    // The latest comes first, so that the next to start is at the end.
    let mut waiting: Vec<_> = spans.filter(|it| may_bend(it.2)).collect();
    waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (count, seconds) = (waiting.len(), waiting.iter().map(|it| it.1 - it.0).sum::<f64>());
    // Under a finale's keys a flight takes twice as long to trace, among so many walls and marbles.
    let effort_a_marble = if P::IS_BACKWARD { COLLISION_EFFORT } else { 0.5 * COLLISION_EFFORT };
    // Each moment gets the share of the effort that it has of all the marbles' time in the air.
    let effort_each = effort_a_marble * count as f64 * step / seconds;
    let (mut now, mut airborne, mut done) = (f64::NEG_INFINITY, Vec::new(), 0.0);
    let (mut urgency, mut overspent) = (0.0, 0_u64);
    while let Some(next) = airborne.first().map(|_| now + step).or(waiting.last().map(|it| it.0)) {
        now = next;
        while let Some((.., marble)) = waiting.pop_if(|it| it.0 <= now) {
            airborne.push(marble);
        }
        let routes = sweep.crowd.routes();
        airborne.retain(|&marble| routes[marble].flights.last().is_some_and(|it| it.end > now));
        done += airborne.len() as f64 * step / seconds;
        go_on(done)?;
        // The effort goes with the square of the shortfall, so a scene that has what it needs is soon done.
        let shortfall = quota.shortfall(now, done * count as f64);
        urgency = (shortfall / GRAVE_SHORTFALL).clamp(0.0, 1.0).powi(2);
        // What one moment overspends comes out of the next. What it leaves is not saved up, or one hopeless
        // moment would use it all.
        let effort = (urgency * effort_each * airborne.len() as f64) as u64;
        overspent +=
            seek_among(sweep, &mut quota, (&airborne, now), effort.saturating_sub(overspent));
        overspent = overspent.saturating_sub(effort);
    }
    Ok(urgency > 0.5)
}

/// Seeks collisions for each of some `marbles` in turn at about the time `now`, until none is owed or the
/// `budget` of effort is spent. Gives the effort that it took. Most attempts fail and change nothing, so idle cores
/// can make the next ones meanwhile.
fn seek_among<P: Problem>(
    sweep: &mut Sweep<P>,
    quota: &mut Quota,
    (marbles, now): (&[usize], f64),
    budget: u64,
) -> u64 {
    // Each marble, and its attempts in a row that have met no other.
    let (mut queue, mut spent) = (Vec::from_iter(marbles.iter().map(|&marble| (marble, 0))), 0);
    queue.shuffle(&mut sweep.random);
    while spent < budget && !queue.is_empty() {
        let (seed, count) = (sweep.random.random::<u64>(), queue.len());
        let random = |number: usize| Random::seed_from_u64(seed ^ number as u64);
        let attempts = race(count * MISSES, budget - spent, || {
            let (queue, mut seeker) =
                (&queue, Seeker::new(Tracer::new(sweep, random(0)), quota, now));
            move |number| {
                (seeker.tracer.random, seeker.tracer.traced) = (random(number), 0);
                let outcome = seeker.seek(queue[number % count].0);
                let succeeds = matches!(outcome, Outcome::Found(_));
                Attempt { outcome, succeeds, effort: seeker.tracer.traced }
            }
        });
        for Attempt { outcome, effort, .. } in attempts {
            spent += effort;
            let misses = &mut queue[0].1;
            *misses = match outcome {
                Outcome::Fixed => MISSES,
                Outcome::Alone => *misses + 1,
                Outcome::Doomed => 0,
                Outcome::Found(collision) => {
                    if collision.make(sweep) {
                        quota.count(collision.height);
                    }
                    0
                }
            };
            queue.rotate_left(1);
        }
        queue.retain(|&(_, misses)| misses < MISSES);
    }
    spent
}
