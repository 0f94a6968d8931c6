//! The order in which marbles are steered, and what is done about one that gets stuck.
//!
//! The marble whose note is due first goes first. If it fails, it tries harder. If it fails again, the
//! marbles near where it stuck are taken back, and it goes before them.

use std::collections::BTreeMap;

use retrograde_core::{Flight, Progress};

use super::beam::{Task, steer};
use super::plan::{Part, Step, cut_back};
use super::rules::Rules;
use crate::error::{SolveError, go_on};
use crate::random::{Purpose, stream};

/// The trips from the end of a path within which a note is steered for, and by which the path is then
/// taken past it. A marble whose note is further off is taken on by a stride.
const NEAR: f64 = 3.2;
const PAST_THE_NOTE: f64 = 0.5;
const STRIDE: f64 = 1.0;

/// The failures after which a marble tries no harder, and goes no sooner.
const MOST_ESCALATIONS: usize = 3;

/// With each failure after its first, a marble goes before those that are due this many trips sooner.
const PRECEDENCE: f64 = 0.5;

/// With each failure, the plan is cut back by this many more trips, for marbles that came within this
/// many more radii of the trouble.
const CUT_TRIPS: f64 = 0.3;
const CUT_RADII: f64 = 10.0;

/// The failures after which a note is given up, and after which a marble that only has to stay off the
/// floor shows that the box itself is at fault.
const GIVING_UP: usize = 8;
const MOST_FAILURES: usize = 40;

/// The box is also at fault once it has given up so many notes, and this share of those so far.
const MOST_GIVEN_UP: (usize, f64) = (8, 0.05);

/// Takes every path up to `end`, and gives the goals of any notes that had to be given up.
pub(super) fn find_paths(
    parts: &mut [Part],
    end: f64,
    rules: &Rules,
    seed: u64,
    progress: &Progress,
) -> Result<Vec<usize>, SolveError> {
    let (trip, mut missed) = (rules.pace.trip, Vec::new());
    // By marble, and by the trip of the song in which it was due.
    let mut failures = BTreeMap::<(usize, usize), usize>::new();
    let occasion = |marble: usize, due: f64| (marble, (due / trip) as usize);
    for round in 0.. {
        let unfinished = parts.iter().enumerate().filter(|(_, part)| part.end() < end);
        let tasks = unfinished.map(|(marble, part)| {
            let (due, until) = next_stretch(part, end, trip);
            let failed = failures.get(&occasion(marble, due)).copied().unwrap_or(0);
            let sooner = failed.saturating_sub(1).min(MOST_ESCALATIONS) as f64 * PRECEDENCE * trip;
            (due - sooner, due, Task { marble, until, effort: 1 + failed.min(MOST_ESCALATIONS) })
        });
        let Some((_, due, task)) = tasks.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        go_on(progress, due / end)?;
        let random = &mut stream(seed, Purpose::Box, round, 0);
        let Err(stuck) = steer(parts, task, rules, random) else { continue };

        let failed = failures.entry(occasion(task.marble, due)).or_insert(0);
        *failed += 1;
        let played: usize = parts.iter().map(|part| part.last().played).sum();
        let is_hopeless =
            missed.len() >= MOST_GIVEN_UP.0.max((MOST_GIVEN_UP.1 * played as f64) as usize);
        let part = &mut parts[task.marble];
        if *failed >= MOST_FAILURES || is_hopeless {
            return Err(SolveError::Grounded { time: due });
        } else if *failed >= GIVING_UP
            && part.next_note().is_some_and(|note| note.time <= task.until)
        {
            missed.push(part.notes.remove(part.last().played).goal);
            *failed = 0;
        } else if *failed > 1 {
            retreat(parts, task.marble, &stuck, *failed as f64, rules);
        }
    }
    Ok(missed)
}

/// Cuts the plan back after a marble has `failed` so often, and last got as far as being `stuck`.
fn retreat(parts: &mut [Part], marble: usize, stuck: &Flight, failed: f64, rules: &Rules) {
    let back = stuck.time - failed * CUT_TRIPS * rules.pace.trip;
    let reach = (failed - 1.0) * CUT_RADII * rules.pace.physics.marble_radius;
    let is_near = |step: &Step| (step.flight.position - stuck.position).norm() < reach;
    for other in 0..parts.len() {
        let mut since = parts[other].steps.iter().rev().take_while(|step| step.flight.time > back);
        if other == marble || since.any(is_near) {
            cut_back(parts, other, back);
        }
    }
}

/// When a marble is next due, and the time up to which its path is then found.
fn next_stretch(part: &Part, end: f64, trip: f64) -> (f64, f64) {
    let (due, until) = match part.next_note() {
        Some(note) if note.time - part.end() < NEAR * trip => {
            (note.time, note.time + PAST_THE_NOTE * trip)
        }
        _ => (part.end() + 0.5 * STRIDE * trip, part.end() + STRIDE * trip),
    };
    (due.min(end), until.min(end))
}
