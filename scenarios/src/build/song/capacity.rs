//! Which notes get marbles, in a passage that has more than the board carries.

use std::cmp::Reverse;

use retrograde_show::Note;

use crate::format::OCTAVE;
use crate::import::melody;

/// Seconds over which marbles are counted: about as long as they share the foot of the board.
const PASSAGE: f64 = 2.0;
/// The steps in which a passage slides along the song, to one passage.
const STEPS: usize = 8;
/// The octaves of MIDI's pitches.
const OCTAVES: usize = 11;

/// How many marbles a board carries in its busiest passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    /// Marbles a second, in all.
    pub a_second: f64,
    /// Marbles a second onto any one octave of the keys.
    pub an_octave: f64,
}

impl Capacity {
    /// Three times the densest passages that a pianist plays.
    pub const USUAL: Self = Self { a_second: 170.0, an_octave: 60.0 };

    /// Parts notes that are in order of time into those that get marbles and those that do not.
    /// `names` are the tracks'.
    ///
    /// Each note, in order of importance, gets a marble unless that overfills a passage. So a
    /// passage that fits keeps every note.
    pub fn share_out(self, notes: &[Note], names: &[String]) -> (Vec<Note>, Vec<Note>) {
        let step_of = |note: &Note| (note.time / PASSAGE * STEPS as f64) as usize;
        // The marbles onto each octave, in the passage that ends with each step.
        let mut counts = vec![[0_u32; OCTAVES]; notes.last().map_or(0, step_of) + STEPS];
        let mut has_marble = vec![false; notes.len()];
        for index in by_importance(notes, names) {
            let octave = usize::from(notes[index].pitch / OCTAVE);
            let passages = &mut counts[step_of(&notes[index])..][..STEPS];
            has_marble[index] = passages.iter().all(|marbles| {
                f64::from(marbles[octave]) < self.an_octave * PASSAGE
                    && f64::from(marbles.iter().sum::<u32>()) < self.a_second * PASSAGE
            });
            if has_marble[index] {
                passages.iter_mut().for_each(|marbles| marbles[octave] += 1);
            }
        }
        let those = |wanted| {
            let marked = notes.iter().zip(&has_marble);
            marked.filter(|&(_, &has)| has == wanted).map(|(note, _)| *note).collect()
        };
        (those(true), those(false))
    }
}

/// The indexes of the notes: the tune first, then the rest, each from the loudest down.
fn by_importance(notes: &[Note], names: &[String]) -> Vec<usize> {
    let part = melody::likely_tune(notes, names);
    let in_part = |(_, note): &(usize, &Note)| Some((note.track, note.channel)) == part;
    let mut is_tune = vec![false; notes.len()];
    for index in melody::top_line(notes.iter().enumerate().filter(in_part)) {
        is_tune[index] = true;
    }
    // Multiples of the golden ratio fall evenly, so equals are thinned alike in time and in pitch.
    let scattered = |index: usize| (index as u32).wrapping_mul(0x9E37_79B9);
    let mut order: Vec<usize> = (0..notes.len()).collect();
    order.sort_by_cached_key(|&index| {
        (Reverse((is_tune[index], notes[index].velocity)), scattered(index))
    });
    order
}
