//! Finds other ways for marbles whose exact paths do not do what the take says.

use retrograde_core::{Ending, Marble, Progress, SolveSettings, Take};

use super::clusters::Contacts;
use crate::search::assemble::delay;

/// The take with other marbles in place of those `astray`, and of all that collisions join to them.
/// The rest stay as they are. `None` if any finds no way, or if `progress` is cancelled.
pub(super) fn solve_again(
    take: &Take,
    astray: &[usize],
    seed: u64,
    progress: &Progress,
) -> Option<Take> {
    // Where silent marbles fill the piles, a new marble could land in any, and spoil the picture.
    if take.is_filled() {
        return None;
    }
    let mut is_astray = vec![false; take.marbles.len()];
    astray.iter().for_each(|&marble| is_astray[marble] = true);
    let groups = Contacts::of(take).groups().into_iter();
    let (stale, sound): (Vec<_>, Vec<_>) =
        groups.partition(|group| group.iter().any(|&marble| is_astray[marble]));
    // The search counts time as the goals do.
    let delayed = |marble: &Marble, seconds: f64| {
        let mut marble = marble.clone();
        delay(&mut marble, seconds);
        marble
    };
    let mut found = take.without_marbles();
    found.marbles =
        sound.concat().iter().map(|&at| delayed(&take.marbles[at], -take.lead_in)).collect();
    let mut settings = SolveSettings::default();
    settings.method = take.method;
    settings.seed = seed;
    crate::methods::find_marbles(&mut found, &Ending::of_take(take).ok()?, &settings, progress)
        .ok()?;

    let mut mended = take.clone();
    for index in stale.concat() {
        let Marble { goal, colour, .. } = take.marbles[index];
        let new = found.marbles.binary_search_by_key(&goal, |marble| marble.goal).ok()?;
        mended.marbles[index] = delayed(&found.marbles[new], take.lead_in);
        mended.marbles[index].colour = colour;
    }
    Some(mended)
}
