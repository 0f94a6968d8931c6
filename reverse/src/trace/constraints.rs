//! What each marble of a scene must do.

use retrograde_core::{Ending, FILLING_RATE, Finale};

/// The constraints on one marble.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Constraints {
    /// The goal that it must meet. A finale's silent marbles have none.
    pub goal: Option<usize>,
    /// The time of that goal, or else about when it is to be released.
    pub time: f64,
    /// In a finale, the index of the bin that it must end in. Where silent marbles fill the picture,
    /// those of a stretch may trade their bins.
    pub bin: Option<usize>,
}

/// The constraints on every marble of `ending`, in order of time. Silent marbles are released so many
/// seconds `early`, which is what they need to get to their bins.
pub(crate) fn constraints_of(ending: &Ending, early: f64) -> Vec<Constraints> {
    let playing = ending.goals().iter().enumerate();
    let mut all: Vec<_> = playing
        .map(|(index, goal)| Constraints { goal: Some(index), time: goal.time, bin: None })
        .collect();
    let finale = ending.under_the_keys();
    let silent = finale.into_iter().flat_map(|finale| silent_times(ending, finale));
    all.extend(silent.map(|time| Constraints { goal: None, time: time - early, bin: None }));
    all.sort_by(|a, b| a.time.total_cmp(&b.time));
    if let Some(bins) = finale.map(|finale| finale.bins.len()) {
        all.chunks_mut(bins).for_each(|row| share_out(row, ending, bins));
    }
    all
}

/// When each silent marble should come to its bin: evenly through the song, or from before its start if
/// the bins cannot be filled so fast.
fn silent_times(ending: &Ending, finale: &Finale) -> impl Iterator<Item = f64> + use<> {
    let times = || ending.goals().iter().map(|goal| goal.time);
    let (first, last) = (times().fold(f64::INFINITY, f64::min), times().fold(0.0, f64::max));
    let rows = finale.filled_rows.unwrap_or(0);
    let count = (rows * finale.bins.len()).saturating_sub(ending.goals().len());
    let quickest = rows as f64 / FILLING_RATE * ending.board().physics().unit_time();
    let gap = (last - first).max(quickest) / count as f64;
    (0..count).map(move |from_last| last - from_last as f64 * gap)
}

/// Gives each marble of one `row` of the picture one of so many `bins`. Keys and bins are paired from left
/// to right, which keeps the sideways journeys short. A top row that is not full stands in the middle.
fn share_out(row: &mut [Constraints], ending: &Ending, bins: usize) {
    let key = |it: &Constraints| {
        it.goal.map_or(0.0, |goal| ending.targets()[ending.goals()[goal].target].left)
    };
    let first = (bins - row.len()) / 2;
    let mut row: Vec<_> = row.iter_mut().collect();
    row.sort_by(|a, b| key(a).total_cmp(&key(b)));
    (first..).zip(row).for_each(|(bin, constraints)| constraints.bin = Some(bin));
}
