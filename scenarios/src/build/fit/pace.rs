//! Sets a song's gravity, so that its marbles get through the narrow places: spouts, and a finale's bins.
//!
//! Rates are in marbles for each `√(r/g)` seconds, which is about how long one takes to get out of the
//! way of the next.

use retrograde_core::{Ending, FILLING_RATE, Goal, Physics};

use super::fall_time::lone_fall_time;
use crate::format::Fault;

/// The seconds of a fall: as slow as seems natural, and as quick as the eye can follow with ease.
pub(super) const SLOWEST_FALL: f64 = 3.2;
pub(super) const QUICKEST_FALL: f64 = 1.7;
/// The quickest that is used to keep a finale's bins from choking.
const HURRIED_FALL: f64 = 1.2;

/// The rate that a bin takes without a crowd at its mouth.
const BIN_RATE: f64 = 0.033;
/// The share of the quickest filling at which silent marbles have room to collide over the bins.
const EASY_FILLING: f64 = 0.75;
/// The rate that a spout gives with ease, and past which marbles find no way out of it.
pub(super) const SPOUT_RATE: f64 = 0.42;
const CHOKING_RATE: f64 = 0.7;
/// The least share of their size to which a busy spout shrinks marbles.
const SMALLEST_FROM_SPOUT: f64 = 0.55;

/// The seconds over which a song's busiest passage is measured.
const PASSAGE: f64 = 3.0;

/// The goals a second in the busiest passage.
fn busiest_rate(goals: &[Goal]) -> f64 {
    let mut times: Vec<_> = goals.iter().map(|goal| goal.time).collect();
    times.sort_by(f64::total_cmp);
    let within = |(first, time): (usize, &f64)| {
        times[first..].partition_point(|later| later - time < PASSAGE)
    };
    times.iter().enumerate().map(within).max().unwrap_or(0) as f64 / PASSAGE
}

/// The seconds from the first goal to the last.
fn length_of(goals: &[Goal]) -> f64 {
    let times = || goals.iter().map(|goal| goal.time);
    times().fold(0.0, f64::max) - times().fold(f64::INFINITY, f64::min)
}

/// The most that `r/g` may be, if so many `places` are to pass the goals at no more than `rate` each.
fn slowest_pace(ending: &Ending, places: usize, rate: f64) -> f64 {
    if places == 0 {
        f64::INFINITY
    } else {
        (rate * places as f64 / busiest_rate(ending.goals())).powi(2)
    }
}

/// The gravity at which a lone fall takes the `wanted` seconds, or less if narrow places need that.
pub(super) fn gravity(ending: &Ending, wanted: f64) -> Option<f64> {
    let (Physics { gravity, marble_radius, .. }, seconds) =
        (*ending.board().physics(), lone_fall_time(ending)?);
    let for_fall = |fall: f64| gravity * (seconds / fall).powi(2);
    let for_places = |places: usize, rate: f64, quickest: f64| {
        (marble_radius / slowest_pace(ending, places, rate)).min(for_fall(quickest))
    };
    let bins = ending.under_the_keys().map_or(0, |finale| finale.bins.len());
    let for_spouts = for_places(ending.board().spouts().len(), SPOUT_RATE, QUICKEST_FALL);
    let for_bins = match ending.under_the_keys().and_then(|finale| finale.filled_rows) {
        Some(rows) => {
            let rate = rows as f64 / length_of(ending.goals());
            (marble_radius * (rate / (EASY_FILLING * FILLING_RATE)).powi(2))
                .min(for_fall(QUICKEST_FALL))
        }
        None => for_places(bins, BIN_RATE, HURRIED_FALL),
    };
    let needed = for_fall(wanted).max(for_spouts).max(for_bins);
    // Three figures read better in a take.
    format!("{needed:.2e}").parse().ok()
}

/// The marbles' radius, made smaller if the spouts are still too busy under this `gravity`.
pub(super) fn radius(ending: &Ending, gravity: f64) -> f64 {
    let radius = ending.board().physics().marble_radius;
    let largest = gravity * slowest_pace(ending, ending.board().spouts().len(), SPOUT_RATE);
    largest.clamp(SMALLEST_FROM_SPOUT * radius, radius)
}

/// Whether marbles are asked of the ending's spouts faster than they can get out.
fn chokes(ending: &Ending) -> bool {
    let (physics, spouts) = (ending.board().physics(), ending.board().spouts().len());
    physics.marble_radius / physics.gravity > slowest_pace(ending, spouts, CHOKING_RATE)
}

/// Refuses a song that would choke its spouts. `under` gives its ending were there so many.
pub(super) fn check_spouts(
    ending: &Ending,
    under: impl Fn(usize) -> Option<Ending>,
) -> Result<(), Fault> {
    if !chokes(ending) {
        return Ok(());
    }
    let spouts = ending.board().spouts().len();
    let will_do = |&count: &usize| under(count).is_some_and(|ending| !chokes(&ending));
    let rate = busiest_rate(ending.goals());
    let cure = match (spouts + 1..=retrograde_core::MOST_SPOUTS).find(will_do) {
        Some(count) => format!("it needs {count} spouts, or fewer tracks"),
        None => "use no spouts, or fewer tracks".into(),
    };
    let them = if spouts == 1 { "one spout".into() } else { format!("{spouts} spouts") };
    let problem = format!(
        "at its busiest the song has {rate:.0} notes a second, too many for {them}: {cure}"
    );
    Err(Fault::new("board.spouts", problem))
}
