//! How the seconds of a film are shared out over a run.
//!
//! A moment is named by its *lead*: its model time from the middle of the burst, in widths of the
//! burst. At 11 digits the run starts at a lead of −10¹⁰, and half of all collisions fall between
//! −1 and 1. Playback time is a sum of three terms that each grow with the lead, so the pace
//! changes smoothly and never stops.

use std::f64::consts::PI;

/// Seconds for the blocks to slide in, and for all their sliding. Far out, this term grows only as
/// a logarithm, so that a last collision that is long in coming is not long to wait for.
const SLIDE_SECONDS: f64 = 2.6;
const MOST_SLIDE_SECONDS: f64 = 14.0;
/// Seconds for each factor of e by which the blocks close in on the wall, and for all of them.
const SECONDS_PER_FOLD: f64 = 0.55;
const MOST_FOLD_SECONDS: f64 = 14.0;
/// Seconds shared equally among the collisions: so much for each, and for all of them.
const SECONDS_PER_COLLISION: f64 = 0.06;
const MOST_COLLISION_SECONDS: f64 = 4.0;
/// Enough to find a lead to the last bit of a float.
const HALVINGS: usize = 64;

/// A rising map between leads and playback times.
#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// The first and last leads.
    span: [f64; 2],
    /// The lead over which the blocks slide in.
    slide: f64,
    /// The weights of the three terms.
    weights: [f64; 3],
    /// The sum of the terms at the first lead.
    origin: f64,
}

impl Pace {
    /// Paces a run from the lead `start`, with `collisions` of which the last is at the lead `last`.
    pub fn new(
        start: f64,
        last: f64,
        collisions: f64,
        slow_motion: bool,
        seconds: Option<f64>,
    ) -> Self {
        let slide = start.hypot(1.0);
        let end = last + 0.5 * last.max(0.0) + slide;
        let folds = end.asinh() - start.asinh();
        let slides = (end / slide).asinh() - (start / slide).asinh();
        let slowed = f64::from(slow_motion && collisions > 0.0);
        let weights = [
            SLIDE_SECONDS.min(MOST_SLIDE_SECONDS / slides),
            slowed * SECONDS_PER_FOLD.min(MOST_FOLD_SECONDS / folds),
            slowed * MOST_COLLISION_SECONDS.min(SECONDS_PER_COLLISION * collisions) / PI,
        ];
        let mut pace = Self { span: [start, end], slide, weights, origin: 0.0 };
        let natural = pace.time_at(end) - pace.time_at(start);
        pace.weights = weights.map(|weight| weight * seconds.unwrap_or(natural) / natural);
        pace.origin = pace.time_at(start);
        pace
    }

    pub fn duration(&self) -> f64 {
        self.time_at(self.span[1])
    }

    /// The playback time at a lead.
    pub fn time_at(&self, lead: f64) -> f64 {
        let [slide, fold, turn] = self.weights;
        slide * (lead / self.slide).asinh() + fold * lead.asinh() + turn * lead.atan() - self.origin
    }

    /// Seconds of playback for each unit of lead.
    fn slope(&self, lead: f64) -> f64 {
        let [slide, fold, turn] = self.weights;
        slide / lead.hypot(self.slide) + fold / lead.hypot(1.0) + turn / (1.0 + lead * lead)
    }

    /// How many times slower time passes at a lead than at the start.
    pub fn slowness(&self, lead: f64) -> f64 {
        self.slope(lead) / self.slope(self.span[0])
    }

    /// The lead at a playback time, which stays within the run.
    pub fn lead_at(&self, time: f64) -> f64 {
        let [mut low, mut high] = self.span.map(f64::asinh);
        for _ in 0..HALVINGS {
            let middle = 0.5 * (low + high);
            if self.time_at(middle.sinh()) < time { low = middle } else { high = middle }
        }
        low.sinh()
    }
}
