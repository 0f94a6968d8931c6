//! The fair control for a take: its own releases, moved by a hair, and left to fall.

use retrograde_core::{Control, Finish, Flight, Method, Pour, Progress, Take};

use super::landings::{self, Arrivals};

/// A nudge that no eye can see, in marble radii. Four bounces make it as wide as a marble.
pub const HAIR: f64 = 1e-3;

/// Whether a take has releases that could be let go again. A swarm and naive reversal have none.
pub fn has_releases(take: &Take) -> bool {
    take.method != Method::Naive && !matches!(take.finish, Finish::Swarm { .. })
}

/// The take that comes of moving every release so many `radii` to the right, and simulating forwards.
/// `None` if `progress` is cancelled.
pub fn nudge(take: &Take, radii: f64, progress: &Progress) -> Option<Take> {
    let mut nudged = fall(take, radii, progress)?;
    landings::finish(&mut nudged, take.marbles.iter().map(|marble| marble.colour));
    Some(nudged)
}

/// The same, only as far as the marbles' landings.
pub(super) fn fall(take: &Take, radii: f64, progress: &Progress) -> Option<Take> {
    let (board, radius) = (take.board(), take.marble_radius);
    let release = |marble: &retrograde_core::Marble| {
        let Flight { time, position, velocity, .. } = *marble.flights.first()?;
        let mut moved = position;
        moved.x += radii * radius;
        // A marble that starts beside a wall cannot be moved into it.
        Some(Flight::new(
            time,
            if board.clear_of_walls(moved) { moved } else { position },
            velocity,
        ))
    };
    let releases: Vec<_> = take.marbles.iter().filter_map(release).collect();
    let paths = Pour::new(&board, landings::floor_of(take) + radius).run(&releases, progress)?;
    let mut empty = landings::left_to_chance(take);
    let earlier = take.control.as_ref().map_or(0.0, Control::nudge);
    (empty.control, empty.proof) = (Some(Control::Nudged { radii: earlier + radii }), None);
    Some(Arrivals::new(&empty, None).take_of(paths, &[]))
}
