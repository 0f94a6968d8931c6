//! The search for a finale that silent marbles fill: first the marbles that play, and then the rest.
//!
//! A marble that plays needs no particular bin, since silent ones even the piles out. It may land in
//! any that has room, as long as it is there soon after the last note.

use retrograde_core::{Ending, Finale, Progress, SolveSettings, Take};

use super::{find_marbles, silent};
use crate::error::SolveError;
use crate::lookup::Lookup;
use crate::proof::clusters::Contacts;
use crate::trace::to_bins::{BelowKeys, OpenBins};
use crate::tuning::LAST_FALL;

/// The share of the work that the marbles that play stand for.
const PLAYERS_SHARE: f64 = 0.7;

/// Gives `take` a marble for each goal, and silent ones until each bin of `finale` has so many `rows`.
pub(crate) fn find_and_fill(
    take: &mut Take,
    (ending, finale, rows): (&Ending, &Finale, usize),
    lookup: &Lookup,
    settings: (&SolveSettings, f64),
    progress: &Progress,
) -> Result<(), SolveError> {
    let times = || ending.goals().iter().map(|goal| goal.time);
    let song = times().fold(f64::INFINITY, f64::min)..times().fold(0.0, f64::max);
    let free_fall = (2.0 * (ending.lowest() - finale.bins[0].y) / take.gravity).sqrt();
    let mut open = OpenBins {
        is_open: vec![true; finale.bins.len()],
        deadline: song.end + LAST_FALL * free_fall,
    };
    // Each round but the last closes a bin or lifts the deadline, so the rounds come to an end.
    let counts = loop {
        let search = || find_marbles(take, ending, lookup, Some(&open), settings, progress);
        progress.part(0.0..PLAYERS_SHARE, search)?;
        let (counts, surplus) = count_piles(take, ending.targets().len(), rows);
        if !surplus.is_empty() {
            let bins = open.is_open.iter_mut().zip(&counts);
            bins.for_each(|(is_open, &count)| *is_open &= count < rows);
            take_out(take, &surplus);
        } else if !take.missed.is_empty() && open.deadline.is_finite() {
            open.deadline = f64::INFINITY;
        } else {
            break counts;
        }
        take.missed.clear();
    };
    let wanted: Vec<_> = counts.iter().map(|count| rows - count).collect();
    let below = BelowKeys::new(ending, finale, None);
    progress.part(PLAYERS_SHARE..1.0, || silent::pour(take, &below, &wanted, song, progress))
}

/// How many marbles each bin has, and those that come after it is full. The bins follow so many `keys`
/// among the targets.
fn count_piles(take: &Take, keys: usize, rows: usize) -> (Vec<usize>, Vec<usize>) {
    let (mut counts, mut surplus) = (vec![0; take.targets.len() - keys], Vec::new());
    for (index, marble) in take.marbles.iter().enumerate() {
        if let Some(bin) = marble.bin {
            counts[bin - keys] += 1;
            surplus.extend((counts[bin - keys] > rows).then_some(index));
        }
    }
    (counts, surplus)
}

/// Takes out these `marbles`, given in rising order, and all that collisions join to them.
fn take_out(take: &mut Take, marbles: &[usize]) {
    let mut groups = Contacts::of(take).groups();
    groups.retain(|group| group.iter().all(|marble| marbles.binary_search(marble).is_err()));
    let mut kept = groups.concat();
    kept.sort_unstable();
    take.marbles = kept.into_iter().map(|index| std::mem::take(&mut take.marbles[index])).collect();
}
