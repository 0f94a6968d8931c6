//! When each target is struck, and how it then moves and shines.

use std::ops::Range;

use retrograde_core::{Take, Vec2};
use retrograde_show::Score;

use super::base::Base;
use crate::draw::Rgba;
use crate::scenes::curves::{dying, eased};

/// The least time for which a key stays down, in seconds, so that the shortest note is seen.
const SHORTEST_HOLD: f64 = 0.09;
/// How long a key takes to rise and go dark, in seconds.
const RELEASE: f64 = 0.2;
/// How long before it is struck again a key comes up, in seconds, however long its note is.
const LIFT: f64 = 0.09;
/// How long the flare of the strike itself lasts, in seconds.
const FLARE: f64 = 0.45;
/// The seconds in which the light of a note that only the pedal holds dies away.
const RINGING: f64 = 5.0;
/// How long the pedal takes to go down or come up, in seconds.
const PEDAL_TRAVEL: f64 = 0.12;
/// Velocities are shown against the song's own range, but a narrower range than this is not stretched.
const LEAST_RANGE: f64 = 50.0;
const USUAL_LOUDNESS: f64 = 0.55;

pub(super) struct Strike {
    pub time: f64,
    /// Tells its particles from those of any other.
    pub seed: u32,
    pub target: usize,
    /// Where the marble touches, and the unit normal there.
    pub point: Vec2,
    pub normal: Vec2,
    pub colour: Rgba,
    /// From 0 for the song's softest note to 1 for its loudest.
    pub loudness: f64,
    /// When the key is let go.
    until: f64,
    /// When the pedal lets the note go too.
    damped: f64,
}

/// The state of a struck target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Light {
    pub colour: Rgba,
    /// 1 while the key is down, and 0 once it is up.
    pub held: f64,
    /// Up to 1 while the note sounds, by the key or by the pedal.
    pub sounding: f64,
    /// 1 at the strike, and soon 0.
    pub flare: f64,
    pub loudness: f64,
    /// The seconds since the strike.
    pub age: f64,
}

/// Every strike of a key or a pad, and the pedal.
pub(super) struct Strikes {
    /// In order of time.
    all: Vec<Strike>,
    /// For each target, the indexes of its strikes.
    by_target: Vec<Vec<usize>>,
    /// When any pedal is down, in order and with no overlap.
    pedal: Vec<Range<f64>>,
}

impl Strikes {
    /// `light_of` gives the light of a strike from its marble's colour.
    pub fn new(take: &Take, score: &Score, base: &Base, light_of: impl Fn(Rgba) -> Rgba) -> Self {
        let mut by_channel: [Vec<Range<f64>>; 17] = Default::default();
        let mut pedal: Vec<Range<f64>> = Vec::new();
        for &(channel, down, up) in &score.pedal {
            let span = down + take.lead_in..up + take.lead_in;
            by_channel[usize::from(channel).min(16)].push(span.clone());
            match pedal.last_mut().filter(|last| span.start < last.end) {
                Some(last) => last.end = last.end.max(span.end),
                None => pedal.push(span),
            }
        }
        let velocities = || score.notes.iter().map(|note| f64::from(note.velocity));
        let (softest, loudest) =
            (velocities().fold(127.0, f64::min), velocities().fold(0.0, f64::max));
        let range = (loudest - softest).max(LEAST_RANGE);

        let is_struck = base.keyboard().is_some() || matches!(base, Base::Pads | Base::Bars(_));
        let made = take.strikes().filter(|(_, it)| is_struck && it.target < take.targets.len());
        let strike = |((marble, made), seed): ((usize, retrograde_core::Strike), u32)| {
            let (marble, target) = (&take.marbles[marble], take.targets[made.target]);
            let centre = marble.state_before(made.time, take.gravity).map(|it| it.position);
            let x = centre.map_or(target.left.midpoint(target.right), |centre| centre.x);
            let (point, normal, colour) = match (base, centre, take.walls.get(made.target)) {
                (Base::Bars(colours), Some(centre), Some(bar)) => {
                    let point = bar.nearest(centre);
                    (point, (centre - point) / take.marble_radius, colours[made.target])
                }
                _ => (Vec2::new(x, target.y), Vec2::y(), Rgba::opaque(marble.colour)),
            };
            let note = made.goal.and_then(|goal| score.notes.get(goal));
            let until = made.time + note.map_or(0.0, |note| note.length).max(SHORTEST_HOLD);
            let pedalled =
                note.and_then(|note| latest(&by_channel[usize::from(note.channel).min(16)], until));
            let loudness = note
                .map(|note| 0.5 + (f64::from(note.velocity) - softest.midpoint(loudest)) / range);
            Strike {
                time: made.time,
                seed,
                target: made.target,
                point,
                normal,
                colour: light_of(colour),
                loudness: loudness.unwrap_or(USUAL_LOUDNESS),
                until,
                damped: pedalled.map_or(until, |span| span.end.max(until)),
            }
        };
        let mut all: Vec<Strike> = made.zip(0..).map(strike).collect();
        all.sort_by(|one, other| one.time.total_cmp(&other.time));
        let mut by_target = vec![Vec::<usize>::new(); take.targets.len()];
        for index in 0..all.len() {
            let own = &mut by_target[all[index].target];
            // A short note inside a longer one on the same key does not end it.
            if let Some(&before) = own.last() {
                all[index].until = all[index].until.max(all[before].until);
            }
            own.push(index);
        }
        Self { all, by_target, pedal }
    }

    /// The strikes of the `life` seconds up to `time`.
    pub fn recent(&self, time: f64, life: f64) -> &[Strike] {
        let by = |time: f64| self.all.partition_point(|strike| strike.time <= time);
        self.all.get(by(time - life)..by(time)).unwrap_or_default()
    }

    /// A target's first strike.
    pub fn first_of(&self, target: usize) -> Option<&Strike> {
        self.by_target.get(target)?.first().map(|&index| &self.all[index])
    }

    /// The state of a target at `time`, unless it is at rest and dark.
    pub fn light(&self, target: usize, time: f64) -> Option<Light> {
        let own = self.by_target.get(target)?;
        let (past, coming) = own.split_at(own.partition_point(|&it| self.all[it].time <= time));
        let strike = &self.all[*past.last()?];
        let lifted = coming.first().map_or(1.0, |&next| {
            let next = self.all[next].time;
            eased((next - time) / LIFT.min(0.6 * (next - strike.time)) * 1.3 - 0.3)
        });
        let age = time - strike.time;
        let held = dying(time - strike.until, RELEASE) * lifted;
        let ringing = dying(time - strike.damped, RELEASE) * dying(age, RINGING) * lifted;
        let (sounding, flare) = (held.max(ringing), dying(age, FLARE) * lifted);
        let light =
            Light { colour: strike.colour, held, sounding, flare, loudness: strike.loudness, age };
        (sounding > 0.0 || flare > 0.0).then_some(light)
    }

    /// How far down the pedal is, from 0 to 1. A quick change of pedal still shows as a blink.
    pub fn pedal(&self, time: f64) -> f64 {
        latest(&self.pedal, time)
            .map_or(0.0, |span| eased((time - span.start).min(span.end - time) / PEDAL_TRAVEL))
    }
}

/// The last of these spans to have begun by `time`.
fn latest(spans: &[Range<f64>], time: f64) -> Option<&Range<f64>> {
    spans[..spans.partition_point(|span| span.start <= time)].last()
}

#[cfg(test)]
mod tests {
    use retrograde_core::{Marble, Physics, Target};
    use retrograde_show::Note;

    use super::*;

    /// Strikes of one pad, given as (time, length, velocity).
    fn strikes(notes: &[(f64, f64, u8)], pedal: &[(u8, f64, f64)]) -> Strikes {
        let (mut take, mut score) = (Take::new(Physics::default()), Score::default());
        take.targets.push(Target { left: 0.0, right: 1.0, y: 0.0, pitch: Some(60) });
        for (index, &(time, length, velocity)) in notes.iter().enumerate() {
            let mut marble = Marble::default();
            (marble.arrival, marble.goal) = (time, Some(index));
            take.marbles.push(marble);
            score.notes.push(Note { time, length, velocity, channel: 1, ..Note::default() });
        }
        score.pedal = pedal.to_vec();
        Strikes::new(&take, &score, &Base::Pads, |colour| colour)
    }

    #[test]
    fn a_key_comes_up_between_repeated_notes_that_leave_no_gap() {
        let strikes = strikes(&[(1.0, 0.2, 64), (1.2, 0.2, 64)], &[]);
        let held = |time| strikes.light(0, time).map_or(0.0, |light| light.held);
        // One frame at 60 a second always falls while it is up.
        assert_eq!([1.05, 1.2 - 1.0 / 60.0, 1.199, 1.2].map(held), [1.0, 0.0, 0.0, 1.0]);
    }

    #[test]
    fn the_pedal_of_its_own_channel_keeps_a_note_sounding_after_its_key_is_up() {
        let light =
            |channel, time| strikes(&[(1.0, 0.2, 64)], &[(channel, 1.1, 3.0)]).light(0, time);
        assert!(light(1, 2.0).is_some_and(|light| light.held == 0.0 && light.sounding > 0.3));
        assert_eq!((light(1, 3.5), light(2, 2.0)), (None, None));
    }

    #[test]
    fn loudness_spans_the_songs_range_unless_that_is_narrow() {
        let loudness = |soft, loud| {
            let strikes = strikes(&[(1.0, 0.2, soft), (2.0, 0.2, loud)], &[]);
            [1.0, 2.0].map(|time| strikes.light(0, time).unwrap().loudness)
        };
        assert_eq!(loudness(20, 100), [0.0, 1.0]);
        assert_eq!(loudness(90, 90), [0.5, 0.5]);
    }
}
