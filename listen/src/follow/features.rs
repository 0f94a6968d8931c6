//! What a song and a recording are compared by: which of the twelve notes of the scale sound at each
//! moment, and which have just begun. Octaves and tone colour are left out.

use crate::Note;
use crate::spectrum::{HARMONICS, KEYS, LOWEST, SLICE_SECONDS, Spectrum, amplitude, decibels};

/// A value for each note of the scale, from C.
type Chroma = [f32; 12];

/// What lies this many decibels below the loudest of a recording counts for little.
const QUIET: f32 = 55.0;
/// Keys below this one are too close together in the spectrum to be told apart.
pub(super) const LOWEST_CLEAR: usize = 24;
/// The share of a note's strength that is left after each slice, while it is held.
const FADING: f32 = 0.985;
/// The share of an attack that is left after each slice. The tail lets a near miss count.
const ECHO: f32 = 0.75;
/// Slices on each side among which an attack is measured against the strongest.
const NEIGHBOURHOOD: usize = 20;

/// One slice of a song or a recording. Each half has a mean of 0 and a length of up to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    sounding: Chroma,
    attacks: Chroma,
}

impl Features {
    /// From -1 to 1.
    pub fn likeness(&self, other: &Self) -> f32 {
        0.5 * (dot(&self.sounding, &other.sounding) + dot(&self.attacks, &other.attacks))
    }
}

pub(super) fn of_recording(spectrum: &Spectrum) -> Vec<Features> {
    let floor = amplitude(spectrum.loudest() - QUIET);
    // The square root evens out loud and soft notes.
    let strengths: Vec<f32> =
        (0..=u8::MAX).map(|it| (amplitude(decibels(it)) / floor).max(1.0).sqrt() - 1.0).collect();
    let strength = |slice: Option<usize>, key: usize| {
        slice.and_then(|it| spectrum.0.get(it)).map_or(0.0, |it| strengths[usize::from(it[key])])
    };
    let features = |slice: usize| {
        let mut features = Features::default();
        for key in LOWEST_CLEAR..KEYS {
            let note = (key + usize::from(LOWEST)) % 12;
            features.sounding[note] += strength(Some(slice + 1), key);
            features.attacks[note] +=
                (strength(Some(slice + 1), key) - strength(slice.checked_sub(1), key)).max(0.0);
        }
        features
    };
    finished((0..spectrum.0.len()).map(features).collect())
}

/// Those of a song, so many `semitones` higher and `pace` times as long.
pub(super) fn of_song(notes: &[Note], semitones: i8, pace: f64) -> Vec<Features> {
    /// The most slices for which a note counts, by when it has faded.
    const LONGEST: usize = 200;
    let span = |note: &Note| {
        let first = slice_of(note.time * pace);
        first..first + slice_of(note.length * pace).clamp(4, LONGEST)
    };
    let mut slices =
        vec![Features::default(); notes.iter().map(|it| span(it).end).max().unwrap_or(0)];
    for note in notes {
        for (up, share) in HARMONICS {
            let pitch = usize::from(note.pitch.saturating_add_signed(semitones)) + up;
            if (LOWEST_CLEAR..KEYS).contains(&pitch.wrapping_sub(LOWEST.into())) {
                let mut strength = share * f32::from(note.velocity);
                slices[span(note).start].attacks[pitch % 12] += strength;
                for slice in &mut slices[span(note)] {
                    slice.sounding[pitch % 12] += strength;
                    strength *= FADING;
                }
            }
        }
    }
    finished(slices)
}

/// The semitones, from -5 to 6, by which the song's scale must be moved to be the recording's.
pub(super) fn likeliest_shift(song: &[Features], recording: &[Features]) -> i8 {
    let [song, recording]: [Chroma; 2] = [song, recording]
        .map(|slices| std::array::from_fn(|note| slices.iter().map(|it| it.sounding[note]).sum()));
    let likeness = |&semitones: &i8| {
        let mut moved = song;
        moved.rotate_right(semitones.rem_euclid(12) as usize);
        dot(&moved, &recording)
    };
    (-5..=6).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0)
}

pub(super) fn slice_of(time: f64) -> usize {
    (time / SLICE_SECONDS).round() as usize
}

/// The same at half as many slices.
pub(super) fn coarser(slices: &[Features]) -> Vec<Features> {
    let joined = |pair: &[Features]| {
        let sum = |half: fn(&Features) -> &Chroma| {
            std::array::from_fn(|it| pair.iter().map(|slice| half(slice)[it]).sum())
        };
        Features { sounding: sum(|it| &it.sounding), attacks: sum(|it| &it.attacks) }
    };
    normalised(slices.chunks(2).map(joined).collect())
}

fn finished(mut slices: Vec<Features>) -> Vec<Features> {
    let mut echo = Chroma::default();
    for Features { sounding, attacks } in &mut slices {
        echo = std::array::from_fn(|note| attacks[note].max(ECHO * echo[note]));
        [*sounding, *attacks] = [*sounding, echo].map(|chroma| {
            let mean = chroma.iter().sum::<f32>() / 12.0;
            chroma.map(|value| value - mean)
        });
    }
    normalised(slices)
}

fn normalised(mut slices: Vec<Features>) -> Vec<Features> {
    let length = |chroma: &Chroma| dot(chroma, chroma).sqrt().max(1e-6);
    let attacks: Vec<f32> = slices.iter().map(|slice| length(&slice.attacks)).collect();
    for (index, slice) in slices.iter_mut().enumerate() {
        let strongest = crate::onsets::around(&attacks, index, NEIGHBOURHOOD)
            .iter()
            .copied()
            .fold(0.0, f32::max);
        // Halfway between its own length and the strongest, so that a soft note still counts.
        let (sounding, attack) = (length(&slice.sounding), (attacks[index] * strongest).sqrt());
        slice.sounding = slice.sounding.map(|value| value / sounding);
        slice.attacks = slice.attacks.map(|value| value / attack);
    }
    slices
}

fn dot(a: &Chroma, b: &Chroma) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
