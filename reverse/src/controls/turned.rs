//! Reversal that can fail: a swarm or a box is turned round exactly, with a nudge, or in floats.
//!
//! Every way back here is simulated from the turn, and knows nothing of the way out.

use retrograde_core::precise::{MOST_DIGITS, Proof};
use retrograde_core::{
    Control, Finish, Flight, Method, Path, Pour, Progress, Rest, SWARM_RETURN, Take, Vec2,
};

use super::swarm;
use crate::proof::error::ProofError;
use crate::proof::prove::prove;

/// The exact run there and back of a take that turns round, and the same run as a `control` spoils it.
pub fn spoil_turn(
    take: &Take,
    control: Control,
    progress: &Progress,
) -> Result<[Take; 2], ProofError> {
    let turn = take.turn().filter(|_| take.control.is_none()).ok_or(ProofError::NoTurn)?;
    let (take, mut proof) = match take.finish {
        Finish::Swarm { .. } => (take.clone(), swarm::proof_of(take)),
        _ => {
            let proved = if take.proof.is_some() { take.clone() } else { prove(take, progress)? };
            let proof = proved.proof.as_deref().cloned().ok_or(ProofError::NoTurn)?;
            (proved, proof)
        }
    };
    let exact = bring_home(&take, &mut proof, turn, progress);
    let exact = exact.ok_or(if progress.is_cancelled() {
        ProofError::Cancelled
    } else {
        ProofError::NoReturn
    })?;
    let ways = match control {
        Control::Nudged { radii } => {
            // With no more digits than bring it home, a finer nudge would be lost in the rounding.
            let finer = -libm::log10(radii.abs()) as u32;
            proof.digits = proof.digits.max(finer + FINER_DIGITS);
            let shift = radii * take.marble_radius;
            proof.there_and_back(turn, |marbles| shifts(&take, marbles, shift), progress)
        }
        _ => in_floats(&exact, turn, progress),
    };
    let mut spoiled = exact.clone();
    (spoiled.method, spoiled.control, spoiled.proof) = (Method::Drop, Some(control), None);
    spoiled.marbles.iter_mut().for_each(|marble| marble.goal = None);
    Ok([exact, with_ways(spoiled, ways.ok_or(ProofError::Cancelled)?, turn)])
}

/// The digits that are carried beyond a nudge's.
const FINER_DIGITS: u32 = 20;

/// The take of a run there and back that comes home. The proof's digits are doubled until it does.
/// `None` if it never does, or if `progress` is cancelled.
pub(super) fn bring_home(
    take: &Take,
    proof: &mut Proof,
    turn: f64,
    progress: &Progress,
) -> Option<Take> {
    loop {
        let ways = proof.there_and_back(turn, |_| Vec::new(), progress)?;
        // More digits do not help a marble that has come to rest.
        let all_fly = ways[0].iter().all(|path| path.exit.is_none());
        let run = with_ways(take.clone(), ways, turn);
        let mut ends =
            run.marbles.iter().filter_map(|marble| marble.rest.zip(marble.flights.first()));
        let near = 0.5 * SWARM_RETURN * take.marble_radius;
        if all_fly
            && ends.all(|(rest, start)| (Vec2::new(rest.x, rest.y) - start.position).norm() < near)
        {
            return Some(run);
        }
        if !all_fly || proof.digits >= MOST_DIGITS {
            return None;
        }
        proof.digits = MOST_DIGITS.min(2 * proof.digits);
    }
}

/// The take whose marbles go out and come back by these paths, and then stand still.
fn with_ways(mut take: Take, [out, back]: [Vec<Path>; 2], turn: f64) -> Take {
    for (marble, (out, back)) in take.marbles.iter_mut().zip(out.into_iter().zip(back)) {
        (marble.flights, marble.end, marble.after, marble.rest) =
            (out.flights, turn, back.flights, None);
        let time = 2.0 * turn - marble.release();
        let home = marble.state_at(time, take.gravity).map(|state| state.position);
        marble.rest = home.map(|home| Rest { time, x: home.x, y: home.y });
    }
    if take.finish.is_machine() {
        take.record_strikes();
    }
    take
}

fn in_floats(take: &Take, turn: f64, progress: &Progress) -> Option<[Vec<Path>; 2]> {
    let board = take.board();
    let starts: Vec<_> = take.marbles.iter().filter_map(|it| it.flights.first().copied()).collect();
    let out = Pour::closed(&board, turn).run(&starts, progress)?;
    let lasts = out.iter().filter_map(|path| path.flights.last());
    let turned: Vec<_> = lasts
        .map(|flight| Flight { time: turn, ..flight.at(turn, take.gravity).reversed() })
        .collect();
    let start = starts.iter().map(|start| start.time).fold(turn, f64::min);
    Some([out, Pour::closed(&board, 2.0 * turn - start).run(&turned, progress)?])
}

/// For each marble, the `shift` if it has room to be moved so far to the right, or else 0.
fn shifts(take: &Take, marbles: &[Flight], shift: f64) -> Vec<f64> {
    let (board, radius) = (take.board(), take.marble_radius);
    let has_room = |index: usize| {
        let place = marbles[index].position + Vec2::x() * shift;
        let mut others = marbles.iter().enumerate().filter(|&(other, _)| other != index);
        board.clear_of_walls(place)
            && take.pegs.iter().all(|peg| (place - peg.centre).norm() > peg.radius + radius)
            && others.all(|(_, other)| (place - other.position).norm() > 2.0 * radius)
    };
    (0..marbles.len()).map(|index| if has_room(index) { shift } else { 0.0 }).collect()
}
