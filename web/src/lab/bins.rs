//! When marbles reach each bin of a pour, and how many chance would put there.

use retrograde::{Show, Take, Timeline};
use retrograde_core::Target;
use retrograde_reverse::expected_piles;
use serde::Serialize;

#[derive(Serialize)]
pub struct Bins {
    /// For each bin from the left, the marbles that chance would give it in the end.
    expected: Vec<f64>,
    runs: Vec<Run>,
}

#[derive(Serialize)]
struct Run {
    name: String,
    /// For each bin, the video's time at which each marble enters it.
    arrivals: Vec<Vec<f64>>,
}

impl Bins {
    pub fn of(take: &Take, show: &Show) -> Self {
        let timeline = Timeline::of(show);
        let run = |run: &Take, name: &str| {
            let mut arrivals = vec![Vec::new(); take.targets.len()];
            for marble in run.marbles.iter().filter(|marble| !marble.is_taken_off()) {
                if let Some(bin) = arrivals.get_mut(marble.target) {
                    bin.push(timeline.playback_time(marble.arrival));
                }
            }
            Run { name: name.into(), arrivals }
        };
        let runs = match &show.presentation.beside {
            Some(beside) => {
                vec![run(take, &beside.captions[0]), run(&beside.take, &beside.captions[1])]
            }
            None => vec![run(take, "Marbles")],
        };
        // The curve is the top of piles one marble wide, so it is in proportion to the count.
        let curve = expected_piles(take, &take.targets);
        let height = |bin: &Target| {
            let over = curve.iter().filter(|point| (bin.left..=bin.right).contains(&point.x));
            let (sum, count) =
                over.fold((0.0, 0.0), |(sum, count), point| (sum + point.y, count + 1.0));
            let nearest = || curve.iter().find(|point| point.x >= bin.left).map_or(0.0, |it| it.y);
            if count > 0.0 { sum / count } else { nearest() }
        };
        let heights: Vec<_> = take.targets.iter().map(height).collect();
        let each = take.marbles.len() as f64 / heights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Self { expected: heights.iter().map(|height| height * each).collect(), runs }
    }
}
