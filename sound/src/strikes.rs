//! The strikes of the keys: which bar, when, how hard and for how long.

use std::collections::BTreeMap;

use retrograde_core::{Method, Take};
use retrograde_show::output::Timeline;
use retrograde_show::{Note, Score};

use crate::stage::Stage;

/// Seconds that a bar rings freely when no note says how long.
const PLAIN_HOLD: f64 = 0.5;

/// The MIDI velocity of a marble that arrives at the mean speed, when no note gives one.
const PLAIN_VELOCITY: f64 = 80.0;

/// One strike of a bar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    /// When, in playback time.
    pub time: f64,
    /// Seconds until the damper falls.
    pub hold: f64,
    pub pitch: u8,
    /// The MIDI velocity.
    pub velocity: u8,
    pub pan: f32,
}

impl Strike {
    /// How hard, from 0 to 1.
    pub fn force(&self) -> f64 {
        f64::from(self.velocity.min(127)) / 127.0
    }

    /// The amplitude of the fundamental. General MIDI squares the velocity; a gentler curve
    /// keeps a pianissimo above the rattle of the pegs.
    pub fn amplitude(&self) -> f64 {
        self.force() * self.force().sqrt()
    }
}

/// Whether the score is what the keys play. Dropped marbles play whatever they land on.
pub(crate) fn follows_score(take: &Take, score: &Score) -> bool {
    !score.notes.is_empty() && take.method != Method::Drop
}

/// Every strike, in order of time. A note of the score sounds whether or not it got a marble.
pub(crate) fn strikes(take: &Take, score: &Score, timeline: &Timeline) -> Vec<Strike> {
    let stage = Stage::of(take);
    let mut strikes = if follows_score(take, score) {
        of_score(take, score, &stage)
    } else {
        of_arrivals(take, &stage)
    };
    for strike in &mut strikes {
        strike.time = timeline.playback_time(strike.time);
    }
    strikes.sort_by(|a, b| a.time.total_cmp(&b.time));
    strikes
}

fn of_score(take: &Take, score: &Score, stage: &Stage) -> Vec<Strike> {
    let pans: BTreeMap<u8, f32> = (take.targets.iter())
        .filter_map(|key| Some((key.pitch?, stage.pan(key.left.midpoint(key.right)))))
        .collect();
    let pedals = Pedals::of(score);
    let strike = |note: &Note| Strike {
        time: note.time + take.lead_in,
        hold: pedals.damping_of(note) - note.time,
        pitch: note.pitch,
        velocity: note.velocity,
        pan: pans.get(&note.pitch).copied().unwrap_or(0.0),
    };
    score.notes.iter().map(strike).collect()
}

fn of_arrivals(take: &Take, stage: &Stage) -> Vec<Strike> {
    let arrivals: Vec<_> = (take.marbles.iter())
        .filter_map(|marble| {
            let pitch = take.targets.get(marble.target)?.pitch?;
            Some((pitch, marble.flights.last()?.at(marble.arrival, take.gravity)))
        })
        .collect();
    let total: f64 = arrivals.iter().map(|(_, state)| state.velocity.y.abs()).sum();
    let per_speed = PLAIN_VELOCITY * arrivals.len() as f64 / total;
    (arrivals.into_iter())
        .map(|(pitch, state)| Strike {
            time: state.time,
            hold: PLAIN_HOLD,
            pitch,
            velocity: ((state.velocity.y.abs() * per_speed) as u8).clamp(1, 127),
            pan: stage.pan(state.position.x),
        })
        .collect()
}

/// The spans for which each channel's sustain pedal is down.
struct Pedals(BTreeMap<u8, Vec<(f64, f64)>>);

impl Pedals {
    fn of(score: &Score) -> Self {
        let mut spans = BTreeMap::<u8, Vec<_>>::new();
        for &(channel, down, up) in &score.pedal {
            spans.entry(channel).or_default().push((down, up));
        }
        Self(spans)
    }

    /// When a note's damper falls: as its key is let go, or else as the pedal that was down then
    /// comes up. A pedal pressed at the very instant of the release is too late to catch it.
    fn damping_of(&self, note: &Note) -> f64 {
        let release = note.time + note.length;
        let spans = self.0.get(&note.channel).map_or(&[][..], Vec::as_slice);
        let latest = spans[..spans.partition_point(|&(down, _)| down < release)].last();
        latest.map_or(release, |&(_, up)| up.max(release))
    }
}
