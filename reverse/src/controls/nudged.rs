//! The fair control for a take: its own releases, moved by a hair, and left to fall.
//!
//! A take's bounces are each a billionth from the law, and chaos magnifies that as it does a nudge.
//! So the control starts from a proof's releases, which have no such error, and runs in its long numbers.

use retrograde_core::precise::{Decimal, Release};
use retrograde_core::{Control, Finish, Flight, Marble, Method, Path, Pour, Progress, Take, Vec2};

use super::landings::{self, Arrivals};
use crate::machines::end_of_run;
use crate::proof::digits::proof_of;
use crate::proof::error::ProofError;
use crate::proof::prove::{can_be_proved, prove};
use crate::proof::replay;

/// A nudge that no eye can see, in marble radii. Four bounces make it as wide as a marble.
pub const HAIR: f64 = 1e-3;

/// The least nudge of a take that has no proof, in radii: a thousand times the usual tolerance, so
/// that the nudge and not the take's own error is what sends the marbles astray.
const LEAST_INEXACT_NUDGE: f64 = 1e-6;

/// Whether a take has releases that could be let go again. A swarm and naive reversal have none,
/// and a solo's mean nothing apart from its bars.
pub fn has_releases(take: &Take) -> bool {
    take.method != Method::Naive && !matches!(take.finish, Finish::Swarm { .. } | Finish::Solo)
}

/// The take that comes of moving every release so many `radii` to the right, and simulating forwards.
/// A take that is not yet the run of a proof is proved first, if it is of a kind that can be.
pub fn nudge(take: &Take, radii: f64, progress: &Progress) -> Result<Take, ProofError> {
    let paths = match proof_of(take).filter(|_| take.control.is_none()) {
        Some(proof) => {
            let (board, mut moved) = (take.board(), proof.clone());
            let shift = Decimal::of_f64(radii).times(&proof.board.marble_radius);
            moved.instant.take_if(|_| !take.finish.is_machine());
            for Release { state: [x, y, ..], .. } in &mut moved.releases {
                // A marble that starts beside a wall cannot be moved into it.
                if board.clear_of_walls(Vec2::new(x.to_f64() + shift.to_f64(), y.to_f64())) {
                    *x = x.plus(&shift);
                }
            }
            replay::run(&moved, progress)
        }
        None if can_be_proved(take) => return nudge(&prove(take, progress)?, radii, progress),
        None if radii.abs() < LEAST_INEXACT_NUDGE => {
            return Err(ProofError::NudgeTooSmall { least: LEAST_INEXACT_NUDGE });
        }
        None => fall_in_floats(take, radii, progress),
    };
    let mut nudged = take_of(take, radii, paths.ok_or(ProofError::Cancelled)?);
    landings::finish(&mut nudged, take.marbles.iter().map(|marble| marble.colour));
    Ok(nudged)
}

/// The paths from the take's releases, each moved so many `radii`, in ordinary floats.
pub(super) fn fall_in_floats(take: &Take, radii: f64, progress: &Progress) -> Option<Vec<Path>> {
    let (board, radius) = (take.board(), take.marble_radius);
    let release = |marble: &Marble| {
        let Flight { time, position, velocity, .. } = *marble.flights.first()?;
        let moved = position + Vec2::x() * (radii * radius);
        Some(Flight::new(
            time,
            if board.clear_of_walls(moved) { moved } else { position },
            velocity,
        ))
    };
    let releases: Vec<_> = take.marbles.iter().filter_map(release).collect();
    let mut pour = Pour::new(&board, landings::floor_of(take) + radius);
    pour.until = end_of_run(take).unwrap_or(pour.until);
    pour.run(&releases, progress)
}

/// The control of `take` whose marbles took these `paths`, as far as their landings.
pub(super) fn take_of(take: &Take, radii: f64, paths: Vec<Path>) -> Take {
    let mut empty = landings::left_to_chance(take);
    let earlier = take.control.as_ref().map_or(0.0, Control::nudge);
    (empty.control, empty.proof) = (Some(Control::Nudged { radii: earlier + radii }), None);
    Arrivals::new(&empty, end_of_run(take)).take_of(paths, &[])
}
