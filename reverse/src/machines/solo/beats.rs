//! When a marble bounces: at each of its notes, and silently in any gap that is too long for one hop.

use retrograde_core::Ending;

/// The speed that the marble keeps to, in radii a second. The eye follows it with ease.
pub(super) const CRUISE: f64 = 24.0;

/// How much longer a hop may be than one that goes straight up at [`CRUISE`], and comes back.
const LONGEST_HOP: f64 = 1.05;

/// The shortest and the longest that the longest hop is made, in seconds. Shorter ones would be
/// frantic, and longer ones would float.
const HOP_SECONDS: (f64, f64) = (0.5, 1.0);

/// The share of a tune's gaps that should take one hop each.
const IN_ONE_HOP: f64 = 0.92;

/// The lengths of the lowest note's bar and of the highest's, and of a silent one, in radii.
const LONGEST_BAR: f64 = 4.4;
const SHORTEST_BAR: f64 = 3.2;
const SILENT_BAR: f64 = 2.2;

/// The fewest semitones over which bars go from the longest to the shortest.
const LEAST_RANGE: f64 = 24.0;

/// The gravity under which a marble of this `radius` hops from note to note of a tune at an easy speed.
/// `gaps` are the seconds between its notes.
pub fn solo_gravity(radius: f64, mut gaps: Vec<f64>) -> f64 {
    gaps.sort_by(f64::total_cmp);
    let long = gaps.get((gaps.len() as f64 * IN_ONE_HOP) as usize).copied();
    2.0 * CRUISE * radius / long.unwrap_or(HOP_SECONDS.1).clamp(HOP_SECONDS.0, HOP_SECONDS.1)
}

/// One bounce that is to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    /// In take time.
    pub time: f64,
    /// The target whose bar it strikes, or `None` if it is silent.
    pub target: Option<usize>,
    /// The length that its bar should have, in radii.
    pub length: f64,
}

/// The seconds of the longest hop under the laws of `ending`.
pub(super) fn longest_hop(ending: &Ending) -> f64 {
    let physics = ending.board().physics();
    LONGEST_HOP * 2.0 * CRUISE * physics.marble_radius / physics.gravity
}

/// The beats of one marble, which first bounces at the take time `first` or sooner, and last at `last`
/// or later.
pub(super) fn of(
    ending: &Ending,
    marble: usize,
    lead_in: f64,
    (first, last): (f64, f64),
) -> Vec<Beat> {
    let pitch = |target: usize| f64::from(ending.targets()[target].pitch.unwrap_or_default());
    let pitches = || (0..ending.targets().len()).map(pitch);
    let (low, high) = (pitches().fold(f64::MAX, f64::min), pitches().fold(0.0, f64::max));
    let height =
        |target| 0.5 + (pitch(target) - low.midpoint(high)) / (high - low).max(LEAST_RANGE);
    let goals = ending.goals().iter().filter(|goal| goal.marble == Some(marble));
    let mut fixed: Vec<_> = goals
        .map(|goal| Beat {
            time: goal.time + lead_in,
            target: Some(goal.target),
            length: LONGEST_BAR + (SHORTEST_BAR - LONGEST_BAR) * height(goal.target),
        })
        .collect();
    fixed.sort_by(|a, b| a.time.total_cmp(&b.time));

    let silent = |time| Beat { time, target: None, length: SILENT_BAR };
    let longest = longest_hop(ending);
    if fixed.first().is_none_or(|beat| beat.time > first + 0.25 * longest) {
        fixed.insert(0, silent(first));
    }
    if fixed.last().is_some_and(|beat| beat.time < last - 0.5 * longest) {
        fixed.push(silent(last));
    }
    let mut beats = vec![fixed[0]];
    for &[from, to] in fixed.array_windows() {
        let (gap, hops) = (to.time - from.time, ((to.time - from.time) / longest).ceil());
        beats.extend((1..hops as u32).map(|hop| silent(from.time + gap * f64::from(hop) / hops)));
        beats.push(to);
    }
    beats
}
