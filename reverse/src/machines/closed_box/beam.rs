//! Takes one marble's path further, by a beam search.
//!
//! Each trial ends on a peg, and a bend some eight bounces earlier can send it on from there in any
//! direction. The search moves through time in slices. In each it keeps the best trials, and sends them
//! on in random directions. Close to a note it sends on many more, and [`aim`]s any that is due at its key.

use std::ops::Range;

use rand::RngExt;
use retrograde_core::{Flight, Vec2};

use super::aim::aim;
use super::bends::{Lever, STEERING_LEVELS};
use super::plan::{Cause, Part, Step, step_before};
use super::rules::Rules;
use super::trial::{Trial, Trials};
use crate::random::Random;

/// The trips of a slice, and those at the end of a path from whose pegs the search starts.
const SLICE: f64 = 0.25;
const REOPENED: f64 = 2.0;

/// The trips by which a task may overrun while it waits for two marbles to be free of their collision.
const MOST_OVERRUN: f64 = 6.0;

/// The trials that are kept in a slice, the new ones that are wanted from each, and the most tries for
/// each of those.
const WIDTH: usize = 8;
const OFFSPRING: f64 = 2.5;
const TRIES_EACH: usize = 6;

/// The levels, from a trial's last bounce, at which it is turned by up to a radian.
const TURNED_AT: Range<f64> = -0.7..0.8;

/// The trips before a note in which a trial is closing on it.
const CLOSING: f64 = 1.0;

/// The strikes that are wanted of one note, and the most tries for them: in all, and for each trial
/// that is closing on it.
const STRIKES: usize = 3;
const MOST_TRIES: usize = 2500;
const MOST_TRIES_EACH: usize = 60;

/// The hurry of a trial that has time for just one more peg, and the most with which it may have.
const ONE_MORE_PEG: (f64, f64) = (0.5, 0.6);

/// The tries to get away from a strike. From many, every way leads straight back to the floor.
const GETAWAYS: usize = 8;

/// The diameters over the keys of other marbles that are left clear, unless it takes this much effort.
const HEADROOM: i32 = 2;
const RUDE_EFFORT: usize = 3;

/// One task for the search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub marble: usize,
    /// The time up to which its path must be found.
    pub until: f64,
    /// How many times the usual number of trials it makes. With more than 1, it hits no other marble.
    pub effort: usize,
}

/// Does a task, or else leaves the plan as it was and gives the state in which the marble got stuck.
pub(super) fn steer(
    parts: &mut [Part],
    task: Task,
    rules: &Rules,
    random: &mut Random,
) -> Result<(), Flight> {
    let Task { marble, effort, .. } = task;
    let (first, starts) = starts(&parts[marble], rules);
    let headroom = if effort < RUDE_EFFORT { HEADROOM } else { 0 };
    let beam =
        Beam { trials: Trials { rules, parts, marble, may_collide: effort == 1, headroom }, task };
    let Trial { steps, knocked } = beam.search(starts, random)?;
    parts[marble].steps.splice(first.., steps);
    if let Some(knocked) = knocked {
        let steps = &mut parts[knocked.marble].steps;
        steps.splice(step_before(steps, knocked.steps[0].flight.time) + 1.., knocked.steps);
    }
    Ok(())
}

/// The index of the first step of a path that may be bent, and the trials that the search starts from:
/// the path up to each of its last few bounces.
fn starts(part: &Part, rules: &Rules) -> (usize, Vec<Trial>) {
    let (steps, since) = (&part.steps, part.end() - REOPENED * rules.pace.trip);
    let is_collision = |step: &Step| matches!(step.cause, Cause::Marble(_));
    let is_recent = |step: &&Step| {
        step.played == part.last().played && step.flight.time >= since && !is_collision(step)
    };
    let oldest = steps.len() - steps.iter().rev().take_while(is_recent).count().max(1);
    // A fifth more than one lever's length is enough for the longest.
    let reach = steps[oldest].growth.level - 1.2 * STEERING_LEVELS;
    let is_limit = |step: &Step| is_collision(step) || step.growth.level < reach;
    let first = steps[..=oldest].iter().rposition(is_limit).unwrap_or(0);
    let up_to = |end: usize| Trial { steps: steps[first..=end].to_vec(), knocked: None };
    (first, (oldest..steps.len()).map(up_to).collect())
}

struct Beam<'a> {
    trials: Trials<'a>,
    task: Task,
}

impl Beam<'_> {
    fn search(&self, mut waiting: Vec<Trial>, random: &mut Random) -> Result<Trial, Flight> {
        let Self { trials, task: Task { marble, until, effort } } = self;
        let (pace, width) = (&trials.rules.pace, WIDTH * effort);
        let note_of = |trial: &Trial| trials.next_note(*marble, trial.last());
        let is_done =
            |trial: &Trial| trial.end() >= *until && trial.is_free() && trials.is_clear(trial);
        let is_closing = |trial: &mut Trial| {
            note_of(trial).is_some_and(|note| note.time - trial.end() < CLOSING * pace.trip)
        };
        let mut furthest = trials.parts[*marble].last().flight;
        let mut clock = waiting.first().map_or(furthest.time, Trial::end);
        // A way with no collision is held in reserve, while any that has one may still be finished.
        let (mut reserve, mut closing) = (None, Vec::new());
        while !(waiting.is_empty() && closing.is_empty())
            && clock < until + MOST_OVERRUN * pace.trip
        {
            clock += SLICE * pace.trip;
            let mut due: Vec<_> = waiting.extract_if(.., |trial| trial.end() < clock).collect();
            closing.extend(due.extract_if(.., is_closing));
            let mut kept = trials.best(due, width, random);
            if let Some(done) = kept.iter().position(is_done).map(|at| kept.remove(at)) {
                if done.knocked.is_some() {
                    return Ok(done);
                }
                reserve = Some(done);
            }
            furthest = kept.first().map_or(furthest, |best| best.last().flight);
            let is_wanted = |trial: &Trial| reserve.is_none() || trial.knocked.is_some();
            kept.retain(is_wanted);
            let wanted = (OFFSPRING * kept.len().max(width / 2) as f64) as usize;
            let parents = kept.iter().cycle().take(TRIES_EACH * wanted);
            waiting.extend(
                parents.filter_map(|trial| self.send_on(trial, clock, random)).take(wanted),
            );

            if let Some(note) = closing.first().and_then(note_of)
                && waiting.iter().all(|trial| trial.end() > note.time)
            {
                furthest = Flight::new(note.time, Vec2::new(note.x, pace.floor), Vec2::zeros());
                waiting.extend(self.strikes(std::mem::take(&mut closing), random));
            }
            waiting.retain(is_wanted);
        }
        reserve.ok_or(furthest)
    }

    /// Trials that strike the note on which these are `closing`, and get away. They and their offspring
    /// are sent on until enough have reached a peg just when a flight from it would be on time.
    fn strikes(&self, mut closing: Vec<Trial>, random: &mut Random) -> Vec<Trial> {
        let Self { trials, task: Task { marble, effort, .. } } = self;
        let hurry = |trial: &Trial| trials.hurry(*marble, trial.last());
        let (mut strikes, mut unaimed) = (Vec::new(), closing.clone());
        for tried in 0..MOST_TRIES * effort {
            if strikes.len() >= STRIKES * effort || tried >= MOST_TRIES_EACH * closing.len() {
                break;
            }
            let [one, other] = [(); 2].map(|()| &closing[random.random_range(0..closing.len())]);
            let unlikeliness = |trial: &Trial| (hurry(trial) - ONE_MORE_PEG.0).abs();
            let parent = if unlikeliness(one) <= unlikeliness(other) { one } else { other };
            let Some(next) = unaimed.pop().or_else(|| self.send_on(parent, 0.0, random)) else {
                continue;
            };
            let struck = if next.last().played > parent.last().played {
                Some(next)
            } else {
                let aimed = aim(&next, trials);
                if hurry(&next) < ONE_MORE_PEG.1
                    && !closing.iter().any(|it| trials.are_alike(it, &next))
                {
                    closing.push(next);
                }
                aimed
            };
            let get_away = |struck| (0..GETAWAYS).find_map(|_| self.send_on(&struck, 0.0, random));
            strikes.extend(struck.and_then(get_away));
        }
        strikes
    }

    /// Sends a trial on in a random direction, to its first peg after the time `until`.
    fn send_on(&self, trial: &Trial, until: f64, random: &mut Random) -> Option<Trial> {
        let level = trial.last().growth.level + random.random_range(TURNED_AT);
        let lever = Lever::for_level(level, &trial.steps, self.trials.rules);
        let old = trial.steps[lever.step].bend;
        let [least, most] = [-1.0, 1.0].map(|turn| lever.limit(old + turn * lever.per_radian));
        let bend = least + (most - least) * random.random::<f64>();
        let next = self.trials.run(trial, (lever.step, bend), trial.steps.len() + 1, until);
        next.filter(|next| next.end() > trial.end() && self.trials.has_time(next))
    }
}
