//! The collisions of a take, sorted into stems.

use retrograde_core::{Struck, Take};
use retrograde_show::output::Timeline;

use crate::stereo::StereoField;

/// The closing speed, in units of `√(g·r)`, above which a hit grows little louder. Only a scene
/// that explodes gets there.
const FASTEST: f64 = 12.0;

/// Seconds after which no hit is heard.
const LONGEST_HIT: f64 = 1.0;

/// One collision, as the ear needs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// When, in playback time.
    pub time: f64,
    /// The size of its impulse, beside the others of its stem.
    pub amplitude: f32,
    pub pan: f32,
    /// Which of the stem's tunings rings. The same thing struck always gives the same one.
    pub body: u8,
}

/// The hits of each stem, in order of time.
#[derive(Default)]
pub(crate) struct Hits {
    pub pegs: Vec<Hit>,
    pub marbles: Vec<Hit>,
    pub floor: Vec<Hit>,
}

impl Hits {
    pub fn of(take: &Take, timeline: &Timeline) -> Self {
        let field = StereoField::of(take);
        let fastest = FASTEST * take.physics().unit_speed();
        let mut hits = Self::default();
        for impact in take.impacts() {
            if take.is_silent(&take.marbles[impact.marble]) {
                continue;
            }
            let (stem, body) = match impact.struck {
                Struck::Peg(index) | Struck::Wall(index) => (&mut hits.pegs, index),
                Struck::Marble(index) => (&mut hits.marbles, index),
                Struck::Target(index) => (&mut hits.floor, index),
                _ => (&mut hits.floor, impact.marble),
            };
            stem.push(Hit {
                time: timeline.playback_time(impact.time),
                amplitude: (impact.speed / fastest).tanh() as f32,
                pan: field.pan(impact.point.x),
                // A multiplicative hash, so that neighbours do not run up a scale.
                body: ((body as u32).wrapping_mul(0x9E37_79B9) >> 29) as u8,
            });
        }
        if timeline.is_clip() {
            for stem in [&mut hits.pegs, &mut hits.marbles, &mut hits.floor] {
                keep_to_clip(stem, timeline);
            }
        }
        hits
    }
}

/// Drops the hits that a clip never shows. One that loops ends on those from before its start.
fn keep_to_clip(hits: &mut Vec<Hit>, timeline: &Timeline) {
    let duration = timeline.playback_time(timeline.scene_end());
    if timeline.is_seamless() {
        let early = hits.iter().filter(|hit| hit.time < 0.0);
        let again: Vec<_> = early.map(|hit| Hit { time: hit.time + duration, ..*hit }).collect();
        hits.extend(again);
        hits.sort_by(|a, b| a.time.total_cmp(&b.time));
    }
    hits.retain(|hit| (-LONGEST_HIT..duration).contains(&hit.time));
}
