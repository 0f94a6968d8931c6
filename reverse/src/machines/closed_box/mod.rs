//! The closed box: a few elastic marbles, let go once, whose every touch of the floor is a note.
//!
//! A bounce magnifies a difference more than tenfold, so [`bends`] of a billionth steer a marble some
//! eight bounces later. [`sharing`] gives each note to a marble. The [`schedule`] then goes through
//! the song in order of time, and a [`beam`] search takes whichever marble is due next to its key, among
//! the paths that the others have in the [`plan`].

mod aim;
mod beam;
mod bends;
mod chains;
mod merit;
mod pace;
mod plan;
mod rules;
mod schedule;
mod sharing;
mod trial;

use retrograde_core::{Ending, Flight, Marble, ON_TIME, Progress, Take, Vec2};
pub use sharing::share_notes;

use self::bends::Growth;
use self::pace::Pace;
use self::plan::{Cause, Note, Part, Step};
use self::rules::Rules;
use crate::error::SolveError;

/// The share of a key's width, on either side of its middle, within which it is struck.
const LEEWAY: f64 = 0.45;

/// The share of the row of releases that every marble has time to cross before its first note.
const FIRST_CROSSING: f64 = 0.25;

/// Finds the marbles of a box, and the take's `lead_in`.
pub(super) fn find_marbles(
    take: &mut Take,
    ending: &Ending,
    progress: &Progress,
) -> Result<(), SolveError> {
    let count = ending.goals().iter().filter_map(|goal| goal.marble).max().map_or(0, |it| it + 1);
    let rules = Rules::of(ending, count);
    let pace = &rules.pace;
    if count > pace.most_marbles() {
        return Err(SolveError::Grounded { time: 0.0 });
    }
    let mut parts = released(ending, &rules, count);
    take.lead_in =
        parts.iter().map(|part| head_start(part, pace)).fold(-ending.during().start, f64::max);
    parts.iter_mut().flat_map(|part| &mut part.notes).for_each(|note| note.time += take.lead_in);
    let end = ending.during().end + take.lead_in;
    take.missed = schedule::find_paths(&mut parts, end, &rules, take.seed, progress)?;
    let images: Vec<_> =
        take.missed.iter().filter_map(|&goal| mirror_image(goal, ending)).collect();
    take.missed.extend(images);
    take.missed.sort_unstable();
    let marble = |part: Part| {
        let mut marble = Marble::default();
        let flights = part.steps.iter().map(|step| step.flight);
        (marble.flights, marble.end) = (flights.filter(|it| it.time < end).collect(), end);
        marble
    };
    take.marbles = parts.into_iter().map(marble).collect();
    Ok(())
}

/// In a box that turns round, the goal on the way back that a goal on the way out also meets.
fn mirror_image(goal: usize, ending: &Ending) -> Option<usize> {
    let (goals, turn) = (ending.goals(), ending.during().end);
    let (target, time) = (goals[goal].target, 2.0 * turn - goals[goal].time);
    goals
        .iter()
        .position(|it| it.target == target && it.time > turn && (it.time - time).abs() < ON_TIME)
}

/// The seconds before the song's start at which a marble must be let go, to be in time for its first note.
fn head_start(part: &Part, pace: &Pace) -> f64 {
    part.notes.first().map_or(f64::NEG_INFINITY, |note| {
        let across = (note.x - part.last().flight.position.x).abs();
        let across = across.max(FIRST_CROSSING * (pace.row.1 - pace.row.0));
        pace.speed / pace.physics.gravity + pace.between_strikes(across) - note.time
    })
}

/// So many marbles at rest in an even row, in their order from the left. Their notes are in song time.
fn released(ending: &Ending, rules: &Rules, count: usize) -> Vec<Part> {
    let (pace, mut notes) = (&rules.pace, vec![Vec::new(); count]);
    for (index, goal) in ending.goals().iter().enumerate() {
        if let Some(marble) = goal.marble.filter(|_| goal.time < ending.during().end) {
            let key = ending.targets()[goal.target];
            let (x, leeway) = (key.left.midpoint(key.right), LEEWAY * (key.right - key.left));
            notes[marble].push(Note { goal: index, time: goal.time, x, leeway });
        }
    }
    let part = |(place, mut notes): (usize, Vec<Note>)| {
        notes.sort_by(|a, b| a.time.total_cmp(&b.time));
        let x = pace.row.0 + (pace.row.1 - pace.row.0) * (place as f64 + 0.5) / count as f64;
        let flight = Flight::new(0.0, Vec2::new(x, pace.top), Vec2::zeros());
        let growth = Growth::of_release(pace.physics.marble_radius);
        Part {
            notes,
            steps: vec![Step { flight, cause: Cause::Release, bend: 0.0, played: 0, growth }],
        }
    };
    notes.into_iter().enumerate().map(part).collect()
}
