//! One pass through a recording, and what can then be asked of it.

use std::ops::Range;

use rayon::prelude::*;

use crate::notes::{Evidence, Note};
use crate::spectrum::{HARMONICS, KEYS, LOWEST, SLICE_SECONDS, Spectrum, amplitude};
use crate::window::{RATE, windows};
use crate::{Network, Recording, RecordingError, beat, onsets};

/// Seconds in the longest recording that is listened to.
pub const LONGEST_RECORDING: f64 = 4.0 * 3600.0;

/// Windows that are in memory at once, and are shared out among the threads.
const BATCH: usize = 16;
/// Seconds by which a whole recording may be shorter than its header says.
const SHORTFALL: f64 = 1.0;

/// A recording that never passes this level, in decibels from full scale, is silent.
const SILENCE: f32 = -75.0;
/// What is this many decibels below its loudest moment is the room's noise, and no note.
const NOISE: f32 = 50.0;
/// Seconds after a note begins at which it is measured, and as long before for what it adds.
const ATTACK: f64 = 0.05;
/// The velocity of the loudest note, and the least of any.
const VELOCITIES: (f32, f32) = (115.0, 25.0);

/// The keys that an onset is given, from C2 to C7, and the most seconds for which it is held.
const ONSET_KEYS: Range<usize> = 15..76;
const ONSET_LENGTH: f64 = 0.4;
/// Seconds with no note, after which the onsets get marbles: it is a drum break, or speech.
const BREAK: f64 = 2.0;

/// What was heard in a recording. It takes about 6 kB for each second.
pub struct Hearing {
    seconds: f64,
    pub(crate) spectrum: Spectrum,
    flux: Vec<f32>,
    /// In order.
    pub(crate) onsets: Vec<f64>,
    /// `None` if there was no network.
    evidence: Option<Evidence>,
    loudest: f32,
}

impl Hearing {
    /// Listens to the whole of a recording. Now and then it tells `go_on` the share that is done,
    /// or 0 if that is not known, and stops if the answer is false.
    pub fn of(
        recording: Recording,
        network: Option<&Network>,
        go_on: &dyn Fn(f64) -> bool,
    ) -> Result<Self, RecordingError> {
        let stated = recording.stated_seconds.unwrap_or(0.0);
        let mut windows = windows(recording.mono(RATE)).peekable();
        let (mut seconds, mut spectrum, mut flux, mut evidence) =
            <(f64, Spectrum, Vec<f32>, Evidence)>::default();
        while windows.peek().is_some() {
            if seconds.max(stated) > LONGEST_RECORDING {
                return Err(RecordingError::TooLong);
            }
            if !go_on(if stated > 0.0 { seconds / stated } else { 0.0 }) {
                return Err(RecordingError::Cancelled);
            }
            let batch: Vec<_> = windows.by_ref().take(BATCH).collect();
            let hear = |(samples, read): (Vec<f32>, u64)| {
                let notes = network.map(|network| Evidence::of_window(&network.run(&samples)));
                (read, Spectrum::of_window(&samples), onsets::flux(&samples), notes)
            };
            for (read, levels, rises, notes) in batch.into_par_iter().map(hear).collect::<Vec<_>>()
            {
                seconds = read as f64 / f64::from(RATE);
                spectrum.0.extend(levels.0);
                flux.extend(rises);
                evidence.append(notes.unwrap_or_default());
            }
        }
        // The last window was filled up with silence.
        spectrum.0.truncate((seconds / SLICE_SECONDS).ceil() as usize);
        if seconds + SHORTFALL < stated {
            return Err(RecordingError::CutOff { heard: seconds, stated });
        }
        let loudest =
            Some(spectrum.loudest()).filter(|&it| it > SILENCE).ok_or(RecordingError::Silent)?;
        let evidence = network.map(|_| evidence);
        let mut hearing = Self { seconds, spectrum, flux, onsets: Vec::new(), evidence, loudest };
        hearing.onsets =
            onsets::peaks(&hearing.flux).into_iter().filter(|&it| hearing.is_audible(it)).collect();
        Ok(hearing)
    }

    /// How long the recording lasts.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Its notes, in order of time. Where the network hears none for a while, or if there was no
    /// network, there is one for each onset, on the key that grows the most just then.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.evidence.as_ref().map_or(Vec::new(), |it| it.notes(&self.onsets));
        notes.retain(|&(time, ..)| self.is_audible(time));
        let is_in_break = |&onset: &f64| {
            let next = notes.partition_point(|note| note.0 < onset);
            let before = next.checked_sub(1).map_or(f64::NEG_INFINITY, |last| notes[last].0);
            let after = notes.get(next).map_or(f64::INFINITY, |note| note.0);
            (onset - before).min(after - onset) > 0.5 * BREAK
        };
        let bare: Vec<f64> = self.onsets.iter().copied().filter(is_in_break).collect();
        notes.extend(self.on_keys(&bare));
        notes.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.weighed(&notes)
    }

    /// A note for each beat on which something is struck, in order of time.
    pub fn beats(&self) -> Vec<Note> {
        let struck =
            beat::beats(&self.flux).into_iter().filter_map(|it| onsets::nearest(&self.onsets, it));
        self.weighed(&self.on_keys(&struck.collect::<Vec<_>>()))
    }

    /// The end of a file is a sudden change too, but begins nothing.
    fn is_audible(&self, time: f64) -> bool {
        time + ATTACK < self.seconds
            && self.spectrum.at(time + ATTACK).iter().any(|&it| it > self.loudest - NOISE)
    }

    /// The time, a length and a key for each of these onsets.
    fn on_keys(&self, onsets: &[f64]) -> Vec<(f64, f64, usize)> {
        let note = |(index, &time): (usize, &f64)| {
            let [before, after] =
                [-ATTACK, ATTACK].map(|it| self.spectrum.at(time + it).map(amplitude));
            let growth =
                |key: usize| if key < KEYS { (after[key] - before[key]).max(0.0) } else { 0.0 };
            let merit = |key: usize| {
                growth(key)
                    * HARMONICS.iter().map(|(up, share)| share * growth(key + up)).sum::<f32>()
            };
            let key = ONSET_KEYS.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or_default();
            (
                time,
                onsets.get(index + 1).map_or(ONSET_LENGTH, |next| ONSET_LENGTH.min(next - time)),
                key,
            )
        };
        onsets.iter().enumerate().map(note).collect()
    }

    /// Gives notes the velocities at which General MIDI, which squares them, has them as loud.
    fn weighed(&self, notes: &[(f64, f64, usize)]) -> Vec<Note> {
        let level = |&(time, _, key): &(f64, f64, usize)| {
            let levels = self.spectrum.at(time + ATTACK);
            HARMONICS[..2]
                .iter()
                .filter_map(|(up, _)| levels.get(key + up).copied())
                .fold(f32::MIN, f32::max)
        };
        let loudest = notes.iter().map(level).fold(f32::MIN, f32::max);
        let note = |note: &(f64, f64, usize)| {
            let velocity = VELOCITIES.0 * amplitude(level(note) - loudest).sqrt();
            Note {
                time: note.0,
                length: note.1,
                pitch: LOWEST + note.2 as u8,
                velocity: velocity.max(VELOCITIES.1) as u8,
            }
        };
        notes.iter().map(note).collect()
    }
}
