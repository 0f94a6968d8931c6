//! Finds where the notes of a known song fall in a recording of it. It needs no network.

mod features;
mod warp;

use std::ops::Range;

use crate::onsets::{self, around};
use crate::spectrum::{KEYS, LOWEST, SLICE_SECONDS};
use crate::{Hearing, Note};
use features::{Features, LOWEST_CLEAR, slice_of};

/// How many times as long as the song the recording is first taken to be. A score with no tempo
/// mark may be far out.
const PACES: [f64; 5] = [1.0, 1.4, 0.7, 2.0, 0.5];
/// The song is stretched and found again if its pace turns out to be this far from the guess.
const NEAR_PACE: Range<f64> = 0.88..1.14;

/// Seconds within which notes are one chord, and on each side of it at which its keys are measured.
const CHORD: f64 = 0.03;
const ATTACK: f64 = 0.05;
/// Seconds by which the path may miss the onset of a chord: four of its slices.
const PATH_ERROR: f64 = 4.0 * SLICE_SECONDS;
/// A key is heard to be struck if it grows by so many decibels, to within so many of the loudest.
const STRUCK: (f32, f32) = (1.0, 25.0);

/// The merit of a path is the share of the notes whose very keys are heard to be struck, less this
/// much for each slice that it leaves unpaired beside each that it pairs.
const UNSTEADINESS: f32 = 0.35;
/// A path loses merit if it covers less than this share of the shorter of the two, since a few
/// bars can be found in anything.
const COVERAGE: f64 = 0.7;
/// A song's own recording has a merit of 0.5 to 0.9. Another piece has under 0.2 as it is written,
/// but up to 0.4 at the best of other paces and keys, so those need more.
const SAME_PIECE: (f32, f32) = (0.3, 0.45);
/// Once a path has this merit, no other pace or key is tried.
const CERTAIN: f32 = 0.5;
/// A passage of so many chords is doubtful if it has under this share of the whole's struck keys.
const PASSAGE: usize = 24;
const DOUBTFUL: f32 = 0.45;

/// Where a song's times fall in a recording.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alignment {
    /// In order of both their times. There is at least one.
    chords: Vec<Chord>,
    merit: f32,
    /// Semitones by which the recording is higher than the song, from -5 to 6.
    pub semitones: i8,
}

/// A chord of the song, and what was found of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Chord {
    in_song: f64,
    heard: f64,
    /// How many of its keys can be listened for, and how many of those are heard to be struck.
    keys: usize,
    struck: usize,
}

impl Alignment {
    /// When a moment of the song is heard. Before the first chord that was found and after the last,
    /// the song goes on at its mean pace.
    pub fn time(&self, in_song: f64) -> f64 {
        let next = self.chords.partition_point(|chord| chord.in_song <= in_song);
        let from = &self.chords[next.saturating_sub(1)];
        let to = self.chords.get(next).filter(|_| next > 0);
        from.heard + (in_song - from.in_song) * to.map_or(self.pace(), |to| pace(from, to))
    }

    /// The seconds of the recording from the first to the last passage that is not like the song.
    pub fn doubtful(&self) -> Option<Range<f64>> {
        let least = DOUBTFUL * share_struck(&self.chords);
        let doubts = self.chords.windows(PASSAGE).filter(|passage| share_struck(passage) < least);
        let doubts = doubts.map(|passage| passage[0].heard..passage[PASSAGE - 1].heard);
        doubts.reduce(|first, last| first.start..last.end)
    }

    fn pace(&self) -> f64 {
        match &self.chords[..] {
            [first, .., last] => pace(first, last),
            _ => 1.0,
        }
    }
}

fn pace(from: &Chord, to: &Chord) -> f64 {
    (to.heard - from.heard) / (to.in_song - from.in_song)
}

/// Chords too low or too high to be listened for get the benefit of the doubt.
fn share_struck(chords: &[Chord]) -> f32 {
    let (keys, struck) = chords.iter().fold((0, 0), |sum, it| (sum.0 + it.keys, sum.1 + it.struck));
    if keys == 0 { 1.0 } else { struck as f32 / keys as f32 }
}

impl Hearing {
    /// Finds pitched `notes`, which are in order of time, in this recording: through a late start,
    /// changes of tempo and another key. `None` if it is not a recording of them.
    pub fn follow(&self, notes: &[Note]) -> Option<Alignment> {
        let recording = features::of_recording(&self.spectrum);
        let find = |semitones, pace| {
            let rough = self.find(notes, &recording, semitones, pace)?;
            let is_near = NEAR_PACE.contains(&(rough.pace() / pace));
            let again = (!is_near)
                .then(|| self.find(notes, &recording, semitones, rough.pace().clamp(0.25, 4.0)));
            Some(again.flatten().filter(|again| again.merit > rough.merit).unwrap_or(rough))
        };
        let key = features::likeliest_shift(&features::of_song(notes, 0, 1.0), &recording);
        let keys = [0].into_iter().chain((key != 0).then_some(key));
        let guesses = PACES.into_iter().flat_map(|pace| keys.clone().map(move |key| (key, pace)));
        let mut best: Option<Alignment> = None;
        for (semitones, pace) in guesses {
            let least = if (semitones, pace) == (0, 1.0) { SAME_PIECE.0 } else { SAME_PIECE.1 };
            let least = best.as_ref().map_or(least, |best| best.merit.max(least));
            best = find(semitones, pace).filter(|found| found.merit > least).or(best);
            if best.as_ref().is_some_and(|best| best.merit >= CERTAIN) {
                break;
            }
        }
        best
    }

    /// The best way to lay the song on the recording, if it is moved and stretched like this.
    fn find(
        &self,
        notes: &[Note],
        recording: &[Features],
        semitones: i8,
        pace: f64,
    ) -> Option<Alignment> {
        let path = warp::best_path(&features::of_song(notes, semitones, pace), recording);
        let (&first, &last) = (path.first()?, path.last()?);
        let mut chords = Vec::<Chord>::new();
        let mut rest = notes;
        while let [Note { time: in_song, .. }, ..] = *rest {
            let chord =
                rest.split_off(..rest.partition_point(|note| note.time <= in_song + CHORD))?;
            let row = slice_of(in_song * pace);
            if (first.0.saturating_sub(1)..=last.0).contains(&row) {
                let (_, column) = path[path.partition_point(|pair| pair.0 < row)];
                let near = column as f64 * SLICE_SECONDS;
                // An onset that is nearer to the chord before or after belongs to that.
                let neighbours = chords
                    .last()
                    .map(|it| it.in_song)
                    .into_iter()
                    .chain(rest.first().map(|it| it.time));
                let reach = neighbours
                    .map(|time| 0.5 * pace * (time - in_song).abs())
                    .fold(PATH_ERROR, f64::min);
                let heard = onsets::nearest_within(&self.onsets, near, reach).unwrap_or(near);
                let (keys, struck) = self.count_struck(chord, semitones, heard);
                let is_later = chords.last().is_none_or(|last| heard > last.heard);
                chords.extend(is_later.then_some(Chord { in_song, heard, keys, struck }));
            }
        }
        let found = chords.last()?.heard - chords.first()?.heard;
        let shorter = self.seconds().min((notes.last()?.time - notes.first()?.time) * pace);
        let unpaired = (last.0 - first.0 + 1) + (last.1 - first.1 + 1) - 2 * path.len();
        let merit = share_struck(&chords) - UNSTEADINESS * unpaired as f32 / path.len() as f32;
        let covered = (found / (COVERAGE * shorter)).min(1.0) as f32;
        Some(Alignment { chords, merit: merit * covered, semitones })
    }

    /// How many keys of a chord can be listened for, and how many of them are struck at a time. The
    /// path was found without octaves, so this is fresh evidence.
    fn count_struck(&self, chord: &[Note], semitones: i8, time: f64) -> (usize, usize) {
        let [before, after] = [-ATTACK, ATTACK].map(|it| self.spectrum.at(time + it));
        let loudest = after.into_iter().fold(f32::MIN, f32::max);
        let key = |note: &Note| {
            usize::from(note.pitch.saturating_add_signed(semitones).saturating_sub(LOWEST))
        };
        let keys = chord.iter().map(key).filter(|key| (LOWEST_CLEAR..KEYS).contains(key));
        let is_struck = |&key: &usize| {
            around(&after, key, 1).iter().all(|&other| other <= after[key])
                && after[key] > (before[key] + STRUCK.0).max(loudest - STRUCK.1)
        };
        (keys.clone().count(), keys.filter(is_struck).count())
    }
}
