//! Turns beats into seconds.

use super::voice::{Action, Timed};

/// Times are rounded to this many parts of a second, so that voices which reach one beat by
/// different sums of fractions still sound at one instant.
const STEPS_A_SECOND: f64 = 1e6;

#[derive(Clone, Copy)]
struct SteadyBeats {
    beat: f64,
    seconds: f64,
    tempo: f64,
}

impl SteadyBeats {
    fn seconds(&self, beat: f64) -> f64 {
        self.seconds + (beat - self.beat) * 60.0 / self.tempo
    }
}

/// The stretches at one tempo, in order from beat 0. A change in any voice holds for all.
pub(super) struct TempoMap(Vec<SteadyBeats>);

impl TempoMap {
    pub fn new<'a>(tempo: f64, actions: impl Iterator<Item = &'a Timed>) -> Self {
        let mut changes: Vec<_> = actions
            .filter_map(|timed| match timed.action {
                Action::Tempo(tempo) => Some((timed.beat, tempo)),
                _ => None,
            })
            .collect();
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut stretches = vec![SteadyBeats { beat: 0.0, seconds: 0.0, tempo }];
        for (beat, tempo) in changes {
            let seconds = stretches[stretches.len() - 1].seconds(beat);
            stretches.push(SteadyBeats { beat, seconds, tempo });
        }
        Self(stretches)
    }

    pub fn seconds(&self, beat: f64) -> f64 {
        let stretch = self.0[self.0.partition_point(|s| s.beat <= beat).saturating_sub(1)];
        (stretch.seconds(beat) * STEPS_A_SECOND).round() / STEPS_A_SECOND
    }
}
