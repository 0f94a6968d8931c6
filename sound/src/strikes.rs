//! The strikes of the keys: which key, when, how hard and for how long.

use std::collections::BTreeMap;

use retrograde_core::{Strike as Hit, Take};
use retrograde_show::performance::{Channel, Performance};
use retrograde_show::{Note, Presentation, Score};

use crate::placing::Placing;
use crate::stereo::StereoField;

/// Seconds that a key rings freely when no note says how long.
const PLAIN_HOLD: f64 = 0.5;

/// The MIDI velocity of a marble that arrives at the mean speed, in a scene with no song.
const PLAIN_VELOCITY: f64 = 80.0;

/// Seconds by which a marble may be early or late, and still play its note.
const ON_TIME: f64 = 0.002;

/// One strike of a key.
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
    /// Semitones above its key, less than half of one.
    pub detune: f32,
    /// The level of its track.
    pub level: f32,
}

impl Strike {
    /// How hard, from 0 to 1.
    pub fn force(&self) -> f64 {
        f64::from(self.velocity.min(127)) / 127.0
    }

    /// The amplitude of the fundamental. General MIDI squares the velocity; a gentler curve
    /// keeps a pianissimo above the rattle of the pegs.
    pub fn amplitude(&self) -> f64 {
        f64::from(self.level) * self.force() * self.force().sqrt()
    }
}

/// The note that a marble plays: one of the key that it lands on, due just as it lands.
fn note_of<'a>(hit: &Hit, take: &Take, score: &'a Score) -> Option<&'a Note> {
    let (pitch, time) = (take.targets.get(hit.target)?.pitch?, hit.time - take.lead_in);
    let on_time = ON_TIME.max(take.finish.on_time());
    let later = &score.notes[score.notes.partition_point(|note| note.time < time - on_time)..];
    later.iter().take_while(|note| note.time <= time + on_time).find(|note| note.pitch == pitch)
}

/// Whether every marble plays a note of the score. Those that are left to chance do not: dropped
/// ones, nudged ones, and those of a proof that was cut to too few digits.
pub(crate) fn follows_score(take: &Take, score: &Score) -> bool {
    let plays_a_note = |(_, hit)| note_of(&hit, take, score).is_some();
    !score.notes.is_empty() && take.strikes().all(plays_a_note)
}

/// The strikes of a take, in order of time.
///
/// If it follows its score, every note sounds, whether or not it got a marble. If not, only what
/// the marbles really strike does: a note of the score where one is on time, or else the bare key.
pub(crate) fn of(
    take: &Take,
    Presentation { score, sound, .. }: &Presentation,
    performance: &Performance,
    placing: &Placing,
) -> Vec<Strike> {
    let field = StereoField::of(take);
    let pans: BTreeMap<u8, f32> = (take.targets.iter())
        .filter_map(|key| Some((key.pitch?, field.pan(key.left.midpoint(key.right)))))
        .collect();
    let channels = Channels::of(performance);
    let written = |note: &Note| {
        let (channel, released) = (channels.of_note(note), note.time + note.length);
        let damped = channel.map_or(released, |channel| channel.damping_of(note.time, released));
        let shift = channel.map_or(0.0, |channel| channel.shift_of(note.time, released));
        let (time, end) = placing.note(note.time, damped)?;
        Some(Strike {
            time,
            hold: end - time,
            pitch: note.pitch,
            velocity: note.velocity,
            pan: pans.get(&note.pitch).copied().unwrap_or(0.0),
            detune: shift - shift.round(),
            level: Some(sound.level_of(note) as f32).filter(|&level| level > 0.0)?,
        })
    };
    if follows_score(take, score) {
        return in_order(score.notes.iter().chain(&score.unstruck).filter_map(written));
    }

    let speed = |(marble, hit): (usize, Hit)| {
        Some(take.marbles[marble].state_before(hit.time, take.gravity)?.velocity.y.abs())
    };
    let velocity = mean(score.notes.iter().map(|note| note.velocity.into()));
    let per_speed =
        velocity.unwrap_or(PLAIN_VELOCITY) / mean(take.strikes().filter_map(speed)).unwrap_or(1.0);
    let stray = |marble: usize, hit: Hit| {
        let pitch = take.targets.get(hit.target)?.pitch?;
        let struck = hit.time - take.lead_in;
        let (time, end) = placing.note(struck, struck + PLAIN_HOLD)?;
        Some(Strike {
            time,
            hold: end - time,
            pitch,
            velocity: ((speed((marble, hit))? * per_speed) as u8).clamp(1, 127),
            pan: pans.get(&pitch).copied().unwrap_or(0.0),
            detune: 0.0,
            level: 1.0,
        })
    };
    let strike =
        |(marble, hit)| note_of(&hit, take, score).map_or_else(|| stray(marble, hit), written);
    in_order(take.strikes().filter_map(strike))
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn in_order(strikes: impl Iterator<Item = Strike>) -> Vec<Strike> {
    let mut strikes: Vec<_> = strikes.collect();
    strikes.sort_by(|a, b| a.time.total_cmp(&b.time));
    strikes
}

/// Finds the channel of a note, which names its number and not its port.
struct Channels<'a> {
    all: &'a [Channel],
    /// For a track and a channel's number, each index that it comes to mean, and from when.
    by_track: BTreeMap<(u16, u8), Vec<(f64, usize)>>,
}

impl<'a> Channels<'a> {
    fn of(performance: &'a Performance) -> Self {
        let mut by_track = BTreeMap::<_, Vec<(f64, usize)>>::new();
        for tone in &performance.tones {
            let meanings = by_track.entry((tone.note.track, tone.note.channel)).or_default();
            if meanings.last().is_none_or(|&(_, index)| index != tone.channel) {
                meanings.push((tone.note.time, tone.channel));
            }
        }
        Self { all: &performance.channels, by_track }
    }

    fn of_note(&self, note: &Note) -> Option<&'a Channel> {
        let Some(meanings) = self.by_track.get(&(note.track, note.channel)) else {
            return self.all.iter().find(|channel| channel.number == note.channel);
        };
        let begun = meanings.partition_point(|&(since, _)| since <= note.time);
        self.all.get(meanings[begun.saturating_sub(1)].1)
    }
}
