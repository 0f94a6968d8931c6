//! Says why a board cannot work in its author's terms: keys by name, and places as they were drawn.

use retrograde_core::{Ending, Finish, Vec2};
use retrograde_reverse::SolveError;
use retrograde_show::Pitch;

use crate::import::board::Page;

/// As many runs of neighbouring targets as a message names.
const RUNS_NAMED: usize = 8;

/// What is wrong with the board of `ending`, if that is why it was not solved. `page` is the one that
/// it was drawn on.
pub(crate) fn explain(error: &SolveError, ending: &Ending, page: Option<Page>) -> Option<String> {
    match *error {
        SolveError::Stuck { x, y } => {
            let ((left, right, floor), page) = (ending.span(), page?);
            let place = Vec2::new(x - left, y - floor) * (page.width / (right - left));
            Some(format!(
                "most marbles stick at {} on the board: open a way down there, or make the slope \
                 steeper",
                page.axes.describe(place)
            ))
        }
        SolveError::OutOfReach { ref targets } => {
            let cure = match (ending.board().spouts().is_empty(), page.is_some()) {
                (true, _) => "open a way down",
                (false, true) => {
                    "open a way down, add pegs that spread the marbles, or add a spout"
                }
                (false, false) => "use more spouts, or more rows",
            };
            Some(format!("no marble can reach {}: {cure}", named(targets, ending)))
        }
        _ => None,
    }
}

/// Such as "the keys C2 to G2 and B5". A run has no target that is reached in it.
fn named(unreached: &[usize], ending: &Ending) -> String {
    let targets = ending.targets();
    let noun = match ending.finish() {
        Finish::Formation => return format!("{} of the points", unreached.len()),
        Finish::Bins { .. } => "bin",
        _ if unreached.iter().all(|&index| targets[index].pitch.is_some()) => "key",
        _ => "target",
    };
    let name = |index: usize| match targets[index].pitch {
        Some(pitch) if noun == "key" => Pitch(pitch).to_string(),
        _ => (index + 1).to_string(),
    };
    let mut is_wanted = vec![false; targets.len()];
    ending.goals().iter().for_each(|goal| is_wanted[goal.target] = true);
    let runs = unreached.chunk_by(|&one, &next| !is_wanted[one + 1..next].contains(&true));
    let mut names: Vec<_> = runs
        .map(|run| match *run {
            [first, .., last] => format!("{} to {}", name(first), name(last)),
            _ => name(run[0]),
        })
        .collect();
    if names.len() > RUNS_NAMED {
        names.splice(RUNS_NAMED.., ["more".to_owned()]);
    }
    let list = match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    };
    format!("the {noun}{} {list}", if unreached.len() == 1 { "" } else { "s" })
}
