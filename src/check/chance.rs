//! What a report says of a take beside its chance control.

use retrograde_reverse::{Falls, HAIR, PERCENTILES, Spread};
use serde_json::{Value, json};

use super::report::Report;

/// Each distribution's label, its name in JSON, its decimal places, and where it is.
type Row = (&'static str, &'static str, usize, fn(&Falls) -> Spread);

const ROWS: [Row; 4] = [
    ("hits a marble", "hits", 0, |falls| falls.hits),
    ("fall time, s", "fall_time", 2, |falls| falls.fall_times),
    ("speed into a peg", "peg_speed", 1, |falls| falls.peg_speeds),
    ("speed into a marble", "collision_speed", 1, |falls| falls.collision_speeds),
];

fn columns(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(|cell| format!("{cell:>7}")).collect()
}

fn fields(falls: &Falls) -> Value {
    let field = |(_, name, _, spread): Row| {
        let Spread { mean, percentiles, .. } = spread(falls);
        (name, json!({ "mean": mean, "percentiles": percentiles }))
    };
    ROWS.map(field).into_iter().chain([("collision_thirds", json!(falls.thirds))]).collect()
}

/// How the take's hits a marble compare with chance's, in words.
fn verdict(solved: f64, chance: f64) -> String {
    /// The shares of chance's hits between which an eye would not tell a take from chance.
    const LIKE_CHANCE: std::ops::RangeInclusive<f64> = 0.7..=1.3;
    /// Hits a marble that are too few to compare.
    const RARE: f64 = 0.1;
    let share = solved / chance;
    let percent = format!("{:.0}% of its hits", 100.0 * share);
    if solved.max(chance) < RARE {
        "rare, as they are by chance".into()
    } else if LIKE_CHANCE.contains(&share) {
        format!("about as many as by chance: {percent}")
    } else if share < 1.0 {
        format!("short of chance, with {percent}: these marbles dodge each other")
    } else {
        format!("more than by chance: {solved:.1} hits a marble beside {chance:.1}")
    }
}

impl Report {
    pub(super) fn add_chance(&mut self, solved: &Falls, chance: &Falls) {
        self.heading(format!("Beside chance: the same releases, moved by {HAIR} radii"));
        let percents = PERCENTILES.map(|percent| format!("{percent}%"));
        self.line("", columns(["mean".to_owned()].into_iter().chain(percents)));
        for (label, _, places, spread) in ROWS {
            for (label, falls) in [(label, solved), ("  by chance", chance)] {
                let Spread { mean, percentiles, .. } = spread(falls);
                let cells = percentiles.map(|value| format!("{value:.places$}"));
                self.line(label, columns([format!("{mean:.2}")].into_iter().chain(cells)));
            }
        }
        self.line("", columns(["low", "middle", "high"].map(String::from)));
        for (label, falls) in [("where marbles meet", solved), ("  by chance", chance)] {
            self.line(label, columns(falls.thirds.map(|share| format!("{:.0}%", 100.0 * share))));
        }
        self.line("collisions are", verdict(solved.hits.mean, chance.hits.mean));
        let (take, control) = (fields(solved), fields(chance));
        self.fields(json!({
            "chance": { "nudge": HAIR, "percentiles": PERCENTILES, "take": take, "control": control },
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::verdict;

    #[test]
    fn the_verdict_says_when_collisions_fall_short_of_chance() {
        assert_eq!(verdict(1.8, 2.0), "about as many as by chance: 90% of its hits");
        assert!(verdict(3.0, 12.0).starts_with("short of chance, with 25% of its hits"));
        assert_eq!(verdict(1.0, 0.0), "more than by chance: 1.0 hits a marble beside 0.0");
        assert_eq!(verdict(0.0, 0.0), "rare, as they are by chance");
    }
}
