//! From the network's activations to notes.
//!
//! Each peak of "a note begins" is a candidate. Many are false: a harmonic of a lower note, or a
//! held note that seems to begin again when another is struck. So each is given odds, and those
//! with good odds that fall on an audible onset are the notes.

use crate::network::Activations;
use crate::onsets::{self, around, is_highest, summit};
use crate::spectrum::KEYS;
use crate::window::{FRAME_SECONDS, KEPT};

/// The activation from which a key may have been struck, or is held.
const FAINT: f32 = 0.3;
/// Frames within which two peaks of one key are one, and within which keys are struck together.
const APART: usize = 3;
const TOGETHER: usize = 2;
/// Semitones up to the third harmonic, which is the one most often taken for a note.
const TWELFTH: usize = 19;

/// In a mix the network is unsure of everything. So a note needs even odds only where the
/// `CLEAREST` candidates within so many seconds have log odds of `CLEAR`. It needs as much less as
/// they fall short of that, down to `LEAST_ODDS`.
const CLEAREST: (usize, f64) = (10, 3.0);
const CLEAR: f32 = 4.5;
const LEAST_ODDS: f32 = -3.0;

/// A note with no onset needs odds of nine to two.
const ODDS_WITH_NO_ONSET: f32 = 1.5;
/// Seconds by which the network is late, halfway between a struck note and a sung one.
const LATENESS: f64 = 0.01;

/// Frames for which a key may seem to be let go and still be held, and the fewest that a note lasts.
const FLICKER: usize = 6;
const SHORTEST: usize = 6;

/// A note of a recording, or of a song that is to be found in one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// When it starts, in seconds.
    pub time: f64,
    /// How long it lasts, in seconds.
    pub length: f64,
    /// The MIDI pitch.
    pub pitch: u8,
    /// The MIDI velocity, from 1 to 127.
    pub velocity: u8,
}

#[derive(Clone, Copy)]
struct Candidate {
    time: f64,
    key: usize,
    /// The logarithm of the odds that it is a note.
    odds: f32,
}

/// What is kept of the network's activations.
#[derive(Default)]
pub(crate) struct Evidence {
    /// In order of time.
    candidates: Vec<Candidate>,
    /// For each frame, a bit for each key that sounds.
    held: Vec<u128>,
}

impl Evidence {
    /// That of the kept frames of a window.
    pub fn of_window(activations: &Activations) -> Self {
        let mut candidates = Vec::new();
        for key in 0..KEYS {
            let struck: Vec<f32> = activations.struck.iter().map(|keys| keys[key]).collect();
            let peaks =
                KEPT.filter(|&frame| struck[frame] > FAINT && is_highest(&struck, frame, APART));
            candidates.extend(peaks.map(|frame| Candidate {
                time: ((frame - KEPT.start) as f64 + summit(&struck, frame)) * FRAME_SECONDS,
                key,
                odds: odds(activations, frame, key),
            }));
        }
        candidates.retain(|candidate| candidate.odds > LEAST_ODDS);
        candidates.sort_by(|a, b| a.time.total_cmp(&b.time));
        let bits = |keys: &[f32; KEYS]| {
            keys.iter().rfold(0, |bits, &it| bits << 1 | u128::from(it > FAINT))
        };
        Self { candidates, held: activations.held[KEPT].iter().map(bits).collect() }
    }

    /// Adds that of the next window.
    pub fn append(&mut self, next: Self) {
        let start = self.held.len() as f64 * FRAME_SECONDS;
        let later = |it: Candidate| Candidate { time: (start + it.time).max(0.0), ..it };
        self.candidates.extend(next.candidates.into_iter().map(later));
        self.held.extend(next.held);
    }

    /// The time, the length and the key of each note, in order of time. A note takes the time of its
    /// onset, which is sharper. One with no onset, as a bowed note may be, needs better odds.
    pub fn notes(&self, onsets: &[f64]) -> Vec<(f64, f64, usize)> {
        let timed = |candidate: &Candidate| match onsets::nearest(onsets, candidate.time - LATENESS)
        {
            Some(onset) => (candidate.odds > self.odds_needed(candidate.time))
                .then_some((onset, candidate.key)),
            None => {
                (candidate.odds > ODDS_WITH_NO_ONSET).then_some((candidate.time, candidate.key))
            }
        };
        let mut starts: Vec<(f64, usize)> = self.candidates.iter().filter_map(timed).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        starts.dedup();
        let mut next_of_key = [f64::INFINITY; KEYS];
        let with_length = |&(time, key): &(f64, usize)| {
            let room = std::mem::replace(&mut next_of_key[key], time) - time;
            (time, self.seconds_held(time, key, room), key)
        };
        let mut notes: Vec<_> = starts.iter().rev().map(with_length).collect();
        notes.reverse();
        notes
    }

    fn odds_needed(&self, time: f64) -> f32 {
        let (count, reach) = CLEAREST;
        let [first, end] = [-reach, reach]
            .map(|it| self.candidates.partition_point(|other| other.time < time + it));
        let mut odds: Vec<f32> = self.candidates[first..end].iter().map(|it| it.odds).collect();
        odds.sort_by(|a, b| b.total_cmp(a));
        // Where there are few candidates, as in a slow solo, the best quarter of them speak for it.
        odds.truncate(count.min(odds.len().div_ceil(4)));
        (odds.iter().sum::<f32>() / odds.len() as f32 - CLEAR).min(0.0)
    }

    fn seconds_held(&self, time: f64, key: usize, most: f64) -> f64 {
        let frames = self.held.get((time / FRAME_SECONDS) as usize..).unwrap_or_default();
        let is_let_go = |frames: &[u128]| frames.iter().all(|keys| keys >> key & 1 == 0);
        let searched = frames.windows(FLICKER).take((most / FRAME_SECONDS).ceil() as usize);
        let held = searched.skip(SHORTEST).take_while(|frames| !is_let_go(frames)).count();
        ((SHORTEST + held) as f64 * FRAME_SECONDS).min(most)
    }
}

/// The log odds that a peak is a note. The weights are those of a logistic regression on 29,000
/// peaks, from ten minutes of MIDI played by three soundfonts on piano and fifteen other instruments.
fn odds(Activations { struck, held }: &Activations, frame: usize, key: usize) -> f32 {
    let mean =
        |frames: &[[f32; KEYS]]| frames.iter().map(|it| it[key]).sum::<f32>() / frames.len() as f32;
    let chord = around(struck, frame, TOGETHER);
    let below = chord.iter().filter_map(|keys| Some(keys[key.checked_sub(TWELFTH)?]));
    let strongest = chord.as_flattened().iter().copied().fold(0.0, f32::max);
    9.38 * struck[frame][key] + 7.87 * mean(&held[frame + 1..frame + 7])
        - 5.87 * mean(&held[frame - 8..frame - 3])
        - 1.35 * below.fold(0.0, f32::max)
        - 2.57 * strongest
        - 6.07
}
