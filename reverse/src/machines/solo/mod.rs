//! The solo: a marble plays a tune by bouncing down bars, and the bars are what is solved for.
//!
//! [`beats`] says when each marble bounces, and the [`beam`] search puts a [`bar`] wherever it then is.
//! Several marbles are placed in turn, each in its own [`lane`] and clear of those before it.

mod bar;
mod beam;
mod beats;
mod lane;

pub use beats::solo_gravity;
use retrograde_core::{Ending, Flight, Marble, Progress, Take, Vec2};

use self::beam::{Beam, Link};
use self::lane::Lane;
use crate::error::SolveError;
use crate::random::{Purpose, stream};

/// The fall from the release to the first bar, as a share of the longest hop. It gives the marble
/// about the speed that it keeps.
const FIRST_FALL: f64 = 0.55;

/// The seconds for which a marble is followed after its last bounce. It has then left the picture.
const LAST_FALL: f64 = 2.5;

/// How far apart the lanes are tried, in their widths. Marbles that get in each other's way in one
/// try have more room in the next, and in the last they are too far apart to meet.
const SPREADS: [f64; 4] = [1.0, 1.3, 2.0, 5.0];

/// Finds the marbles of a solo and their bars, and the take's `lead_in`.
pub(super) fn find_marbles(
    take: &mut Take,
    ending: &Ending,
    progress: &Progress,
) -> Result<(), SolveError> {
    let first = FIRST_FALL * beats::longest_hop(ending);
    take.lead_in = first - ending.during().start;
    let last = ending.during().end + take.lead_in;
    let count = ending.goals().iter().filter_map(|goal| goal.marble).max().map_or(0, |it| it + 1);
    let of_marble = |marble| beats::of(ending, marble, take.lead_in, (first, last));
    let beats: Vec<_> = (0..count).map(of_marble).collect();
    let end = last + LAST_FALL;

    let place = |spread: f64| {
        let mut runs = Vec::<Vec<Link>>::new();
        for (index, beats) in beats.iter().enumerate() {
            // The tune is on the right, as it is on a keyboard.
            let lane = Lane::new((count - 1 - index, count), runs.first(), ending.board(), spread);
            let beam = Beam { physics: take.physics(), beats, end, lane: &lane, others: &runs };
            let release = Flight::new(0.0, Vec2::new(lane.middle, 0.0), Vec2::zeros());
            let random = &mut stream(take.seed, Purpose::Solo, index, 0);
            let share = index as f64 / count as f64..(index + 1) as f64 / count as f64;
            runs.push(progress.part(share, || beam.search(release, random, progress))?);
        }
        Ok(runs)
    };
    let mut runs = place(SPREADS[0]);
    for &spread in SPREADS[1..].iter().filter(|_| count > 1) {
        if matches!(runs, Err(SolveError::Hemmed { .. })) {
            runs = place(spread);
        }
    }

    take.walls = vec![[0.0; 4].into(); take.targets.len()];
    for (beats, run) in beats.iter().zip(runs?) {
        for (beat, bar) in beats.iter().zip(run.iter().filter_map(|link| link.bar)) {
            match beat.target {
                Some(target) => {
                    take.walls[target] = bar.face;
                    take.targets[target] = bar.face.as_target(take.targets[target].pitch);
                }
                None => take.walls.push(bar.face),
            }
        }
        let mut marble = Marble::default();
        (marble.flights, marble.end) = (run.iter().map(|link| link.hop.flight).collect(), end);
        take.marbles.push(marble);
    }
    Ok(())
}
