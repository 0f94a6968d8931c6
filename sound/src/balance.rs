//! Levels that suit the scene, so that a lullaby and a storm both come out ready to post.
//!
//! Each stem gets one gain for the whole scene, which keeps its dynamics: the gain that brings its
//! busy seconds to a set loudness, or less if its loudest single event would then stick out.

use crate::bars::Bars;
use crate::block::decay_rate;
use crate::hits::Hit;
use crate::materials::HIT_ENERGY;
use crate::strikes::Strike;

/// The share of a stem's seconds that are quieter than a busy one.
const BUSY: f64 = 0.85;

/// Seconds that a damped bar adds to its hold, for the purpose of its energy.
const RELEASE: f64 = 0.1;

/// How loud a stem should be, in decibels from full scale.
#[derive(Clone, Copy)]
pub(crate) struct Loudness {
    /// The root-mean-square level of a busy second.
    busy: f64,
    /// The most that one event's amplitude may be.
    peak: f64,
}

const MUSIC: Loudness = Loudness { busy: -16.0, peak: -7.0 };
/// Its peak is of whole chords, and a piano's are brief, so the limiter may trim them.
const HEARD_MUSIC: Loudness = Loudness { busy: -18.0, peak: 3.0 };
pub(crate) const PEGS: Loudness = Loudness { busy: -42.0, peak: -29.0 };
pub(crate) const MARBLES: Loudness = Loudness { busy: -44.0, peak: -25.0 };
pub(crate) const FLOOR: Loudness = Loudness { busy: -44.0, peak: -29.0 };
pub(crate) const BLOCKS: Loudness = Loudness { busy: -39.0, peak: -25.0 };

/// Decibels by which collisions come forward when there is no music to sit under.
const UNACCOMPANIED: f64 = 15.0;

impl Loudness {
    /// The gain for events of the form (time, amplitude, energy), in order of time.
    fn gain(self, events: impl Iterator<Item = (f64, f64, f64)>) -> f64 {
        let (mut seconds, mut current, mut peak) = (Vec::new(), None, 0.0_f64);
        for (time, amplitude, energy) in events {
            peak = peak.max(amplitude);
            match seconds.last_mut() {
                Some(sum) if current == Some(time.floor()) => *sum += energy,
                _ => seconds.push(energy),
            }
            current = Some(time.floor());
        }
        seconds.sort_by(f64::total_cmp);
        match seconds.get((BUSY * seconds.len() as f64) as usize) {
            Some(busy) if peak > 0.0 => {
                (factor(self.busy) / busy.sqrt()).min(factor(self.peak) / peak)
            }
            _ => 0.0,
        }
    }

    /// The gain that gives a stem of collisions this loudness.
    pub fn gain_for(self, hits: &[Hit], under_music: bool) -> f64 {
        let events = hits.iter().map(|hit| {
            let amplitude = f64::from(hit.amplitude).abs();
            (hit.time, amplitude, amplitude * amplitude * HIT_ENERGY)
        });
        self.gain(events) * if under_music { 1.0 } else { factor(UNACCOMPANIED) }
    }
}

/// The gain of the keys.
pub(crate) fn music_gain(strikes: &[Strike], bars: &Bars) -> f64 {
    let mut next_strike = [f64::INFINITY; 256];
    let mut events = Vec::with_capacity(strikes.len());
    for strike in strikes.iter().rev() {
        let next = std::mem::replace(&mut next_strike[usize::from(strike.pitch)], strike.time);
        let life = (strike.hold.max(0.0) + RELEASE).min(next - strike.time);
        let (amplitude, decay) = (strike.amplitude(), decay_rate(bars.ring(strike.pitch)));
        let energy = amplitude * amplitude * (1.0 - (-2.0 * decay * life).exp()) / (4.0 * decay);
        events.push((strike.time, amplitude, energy));
    }
    MUSIC.gain(events.into_iter().rev())
}

/// The gain of music that was measured: the peak and the mean square of some of its stretches.
pub(crate) fn heard_gain(stretches: Vec<(f64, f64)>) -> f64 {
    /// Stretches that happen to be nearly silent must not make the rest deafening.
    const MOST: f64 = 40.0;
    let seconds =
        (0..).zip(stretches).map(|(second, (peak, power))| (f64::from(second), peak, power));
    let gain = HEARD_MUSIC.gain(seconds);
    if gain > 0.0 { gain.min(MOST) } else { 1.0 }
}

fn factor(decibels: f64) -> f64 {
    10.0_f64.powf(decibels / 20.0)
}
