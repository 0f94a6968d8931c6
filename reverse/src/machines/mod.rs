//! The machines whose marbles strike again and again: the [`closed_box`] and the [`solo`].

pub(crate) mod closed_box;
pub(crate) mod solo;

use retrograde_core::{
    Ending, Exit, Finish, Flight, Marble, ON_TIME, Path, Progress, Rest, Strike, Take,
};

use crate::error::SolveError;

/// How far under its lowest wall a machine's marble has left it for good, in radii.
const UNDER_THE_WALLS: f64 = 3.0;

/// Fills in the take of a box or a solo.
pub(crate) fn solve(
    take: &mut Take,
    ending: &Ending,
    progress: &Progress,
) -> Result<(), SolveError> {
    if ending.goals().iter().any(|goal| goal.marble.is_none_or(|it| it >= MOST_PLAYERS)) {
        return Err(SolveError::Unshared);
    }
    match ending.finish() {
        Finish::Solo => solo::find_marbles(take, ending, progress)?,
        _ => closed_box::find_marbles(take, ending, progress)?,
    }
    finish(take);
    Ok(())
}

/// The most marbles in a box or a solo.
pub const MOST_PLAYERS: usize = 24;

/// Gives the marbles their way back, if the box turns round, and lists their strikes.
pub(crate) fn finish(take: &mut Take) {
    if let Some(turn) = take.turn() {
        take.marbles.iter_mut().for_each(|marble| turn_round(marble, turn, take.gravity));
    }
    take.record_strikes();
}

/// Nothing is lost in a box, so a marble whose velocity is reversed retraces its path.
fn turn_round(marble: &mut Marble, turn: f64, gravity: f64) {
    let mirrored = |(flight, end): (&Flight, f64)| Flight {
        time: 2.0 * turn - end,
        ..flight.at(end, gravity).reversed()
    };
    marble.after = marble.spans().map(mirrored).collect();
    marble.after.reverse();
    marble.rest = marble.flights.first().map(|release| Rest {
        time: 2.0 * turn - release.time,
        x: release.position.x,
        y: release.position.y,
    });
}

/// When a run of a machine's releases stops. `None` for any other take.
pub(crate) fn end_of_run(take: &Take) -> Option<f64> {
    let ends = take.marbles.iter().map(|marble| marble.end);
    ends.reduce(f64::max).filter(|_| take.finish.is_machine())
}

/// A height that is below every wall of a machine.
pub(crate) fn floor(take: &Take) -> f64 {
    let heights = take.walls.iter().flat_map(|wall| [wall.from.y, wall.to.y]);
    heights.fold(0.0, f64::min) - UNDER_THE_WALLS * take.marble_radius
}

/// The marble that takes this path, in a run that stops at `end`.
pub(crate) fn marble_of(path: Path, end: f64) -> Marble {
    let mut marble = Marble::default();
    // Under the floor there is nothing more to hit, so the last flight goes on.
    marble.end = path.exit.filter(|&(_, exit)| exit != Exit::Floor).map_or(end, |exit| exit.0);
    marble.flights = path.flights;
    marble
}

/// Whether a path makes every strike that `marble` does before its `end`.
pub(crate) fn strikes_alike(path: &Path, marble: &Marble, take: &Take) -> bool {
    let is_made = |strike: &Strike| {
        let target = take.targets[strike.target];
        let next = path.flights.partition_point(|flight| flight.time < strike.time - ON_TIME);
        path.flights.get(next).is_some_and(|flight| {
            let place = flight.position;
            let beside = (place.x - place.x.clamp(target.left, target.right)).abs();
            flight.time <= strike.time + ON_TIME && beside <= take.marble_radius
        })
    };
    marble.strikes.iter().filter(|strike| strike.time < marble.end).all(is_made)
}
