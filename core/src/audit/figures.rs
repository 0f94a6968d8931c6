//! What an audit measures.

use serde::Serialize;

/// The furthest that a swarm's marble may come back from its start, in marble radii.
pub const SWARM_RETURN: f64 = 1e-3;

/// The most seconds between an arrival and its goal: five samples of sound. A solved take is far
/// closer, and a proof's run needs the room, since refining moves each marble a little.
pub const ON_TIME: f64 = 1e-4;

/// A take's figures. Lengths are in marble radii.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// How many marbles there are.
    pub marbles: usize,
    /// The largest bounce error allowed.
    pub tolerance: f64,
    /// The largest distance between a velocity after a bounce and the lawful one, over the speed.
    pub worst_bounce_error: f64,
    /// The largest distance between a flight's end and the next one's start.
    pub worst_jump: f64,
    /// The furthest that a marble sinks into anything.
    pub deepest_overlap: f64,
    /// Marbles that start among the pegs, outside every spout if there are any, or too fast.
    pub bad_releases: usize,
    /// The speed of the fastest release.
    pub fastest_release: f64,
    /// Marbles that are not coming down on their target at their arrival, or that list other strikes
    /// than they make.
    pub off_target: usize,
    /// The most seconds between a marble's reaching its target and the time that was asked for.
    pub worst_timing_error: f64,
    /// Goals that got no marble, as the audit counts them.
    pub missed_goals: usize,
    /// Collisions between marbles.
    pub collisions: usize,
    /// Hits on other marbles, per marble. A collision is a hit for both.
    pub marble_hits_per_marble: f64,
    /// The share of marbles that hit another.
    pub share_of_marbles_hit: f64,
    /// Hits on pegs, per marble.
    pub peg_hits_per_marble: f64,
    /// The mean speed at which pegs are hit.
    pub mean_peg_impact_speed: f64,
    /// The mean seconds from release to arrival.
    pub mean_fall_time: f64,
    /// The share of flights that came from the lookup.
    pub share_from_lookup: f64,
    /// For a swarm or a box that turns round, the furthest that a marble comes back from its start.
    pub return_error: Option<f64>,
    /// In a box, marbles that are let go apart from the rest, or stop apart from them.
    pub absentees: usize,
    /// Changes of velocity with nothing to bounce off.
    pub swerves: usize,
    /// Marbles that pass through a key or a pad, or leave it faster than they came.
    pub bad_rebounds: usize,
    /// In a finale, marbles that do not end at the mouths of their bins.
    pub off_bin: usize,
    /// How many goals there are, if the take or its score says.
    pub goals: Option<usize>,
    /// Whether the take is a control, whose marbles land where they will and owe no goal anything.
    pub left_to_chance: bool,
    /// Marbles of a control that came to rest or to slide on the board, and were taken off.
    pub taken_off: usize,
    /// Goals that got no marble and are not in the take's `missed`.
    pub unlisted_misses: usize,
    /// Marbles that meet no goal. In a box or a solo, strikes that meet none.
    pub stray_marbles: usize,
    /// Marbles that name a goal which they do not meet, and listed misses that name no goal.
    pub wrong_goals: usize,
    /// Keys of a keyboard that reach over the next.
    pub overlapping_keys: usize,
    /// Marbles that should come to rest and do not, or that rest in mid-air or in another's bin.
    pub bad_rests: usize,
    /// Marbles that stop in a bin where, or at a speed at which, the rule of rest does not let them.
    pub sudden_stops: usize,
    /// Resting marbles whose colour is not that of the picture there.
    pub wrong_pixels: usize,
}

pub(super) fn mean(sum: f64, count: usize) -> f64 {
    sum / count.max(1) as f64
}
