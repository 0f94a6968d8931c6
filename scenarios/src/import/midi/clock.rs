//! Turns ticks into seconds.

use super::MidiError;
use super::track::RawTrack;

/// Microseconds a beat until a file says otherwise: 120 beats a minute.
pub(super) const DEFAULT_TEMPO: u32 = 500_000;

/// What a tick is a part of.
#[derive(Clone, Copy)]
pub(super) enum Division {
    /// This many ticks make a beat, whose length the tempo sets.
    Beat(u16),
    /// This many ticks make a second (SMPTE time), whatever the tempo.
    Second(f64),
}

impl Division {
    pub fn from_header(word: u16) -> Result<Self, MidiError> {
        let [high, ticks] = word.to_be_bytes();
        // A negative high byte is minus the frame rate, where 29 stands for drop-frame 29.97.
        match (high.cast_signed(), ticks) {
            (1.., _) | (0, 1..) => Ok(Self::Beat(word)),
            (_, 0) => Err(MidiError::NoTimeUnit),
            (-29, _) => Ok(Self::Second(30_000.0 / 1001.0 * f64::from(ticks))),
            (frames, _) => Ok(Self::Second(-f64::from(frames) * f64::from(ticks))),
        }
    }

    fn seconds(self, ticks: u64, tempo: u32) -> f64 {
        match self {
            Self::Beat(per_beat) => ticks as f64 * f64::from(tempo) / (1e6 * f64::from(per_beat)),
            Self::Second(per_second) => ticks as f64 / per_second,
        }
    }
}

/// A stretch at one tempo.
#[derive(Clone, Copy)]
struct SteadyTicks {
    tick: u64,
    seconds: f64,
    tempo: u32,
}

/// The tempo map. A change in any track holds for all of them.
pub(super) struct Clock {
    division: Division,
    /// In order of tick, the first at tick 0.
    stretches: Vec<SteadyTicks>,
}

impl Clock {
    pub fn new(division: Division, tracks: &[RawTrack]) -> Self {
        let mut changes: Vec<_> = tracks.iter().flat_map(|track| &track.tempos).collect();
        changes.sort_by_key(|(tick, _)| tick);
        let first = SteadyTicks { tick: 0, seconds: 0.0, tempo: DEFAULT_TEMPO };
        let mut clock = Self { division, stretches: vec![first] };
        for &(tick, tempo) in changes {
            clock.stretches.push(SteadyTicks { tick, seconds: clock.seconds(tick), tempo });
        }
        clock
    }

    pub fn seconds(&self, tick: u64) -> f64 {
        let stretch = self.stretches[self.stretches.partition_point(|s| s.tick <= tick) - 1];
        stretch.seconds + self.division.seconds(tick - stretch.tick, stretch.tempo)
    }
}
