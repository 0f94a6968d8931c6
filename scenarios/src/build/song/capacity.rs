//! Which notes get marbles, in a passage that has more than the board carries.

use std::cmp::Reverse;

use retrograde_show::Note;

use crate::format::OCTAVE;
use crate::import::melody::{self, Part};

/// Seconds over which marbles are counted: about as long as they share the foot of the board.
const PASSAGE: f64 = 2.0;
/// The steps in which a passage slides along the song, to one passage.
const STEPS: usize = 8;
/// The octaves of MIDI's pitches.
const OCTAVES: usize = 11;
/// How many times a passage's rate one step may have, so that a wall of loud notes does not take
/// the marbles of the seconds around it.
const BURST: f64 = 2.5;

/// The most marbles a second in any passage.
#[derive(Clone, Copy)]
struct Capacity {
    in_all: f64,
    an_octave: f64,
}

/// What a board carries with ease: marbles stay as wide as their keys, and are found faster than
/// they fall. It is a little over the busiest ten seconds of Liszt's *Don Juan* fantasy.
const EASY: Capacity = Capacity { in_all: 50.0, an_octave: 25.0 };

/// What it carries at all. Marbles are then small, and each takes over twice as long to find.
const UTMOST: Capacity = Capacity { in_all: 170.0, an_octave: 60.0 };

/// The board is filled to the utmost only if this share of the notes then have marbles. If more
/// must go without, the eye cannot match marbles to notes anyway.
const NEARLY_ALL: f64 = 0.8;
/// And only if that adds at most so many marbles, so that the wait for them stays short.
const MOST_ADDED: usize = 3_000;

/// Parts notes that are in order of time into those that get marbles and those that do not.
/// `tune` is the part that is favoured.
pub(super) fn share_out(notes: &[Note], tune: Option<Part>) -> (Vec<Note>, Vec<Note>) {
    let order = by_importance(notes, tune);
    let [easy, utmost] = [EASY, UTMOST].map(|capacity| capacity.fill(notes, &order));
    let [fewer, more] = [&easy, &utmost].map(|marks| marks.iter().filter(|&&has| has).count());
    let is_worth_it = more as f64 >= NEARLY_ALL * notes.len() as f64 && more <= fewer + MOST_ADDED;
    let has_marble = if is_worth_it { utmost } else { easy };
    let those = |wanted| {
        let marked = notes.iter().zip(&has_marble);
        marked.filter(|&(_, &has)| has == wanted).map(|(note, _)| *note).collect()
    };
    (those(true), those(false))
}

impl Capacity {
    /// Whether each note has a marble. Each in `order` gets one unless that overfills its step or
    /// a passage, so a passage that fits keeps every note.
    fn fill(self, notes: &[Note], order: &[usize]) -> Vec<bool> {
        let step_of = |note: &Note| (note.time / PASSAGE * STEPS as f64) as usize;
        // The marbles onto each octave: in each step, and in the passage that ends with it.
        let mut in_steps = vec![[0_u32; OCTAVES]; notes.last().map_or(0, step_of) + STEPS];
        let mut in_passages = in_steps.clone();
        let mut has_marble = vec![false; notes.len()];
        for &index in order {
            let (step, octave) = (step_of(&notes[index]), usize::from(notes[index].pitch / OCTAVE));
            let has_room = |marbles: &[u32; OCTAVES], seconds: f64| {
                f64::from(marbles[octave]) < self.an_octave * seconds
                    && f64::from(marbles.iter().sum::<u32>()) < self.in_all * seconds
            };
            let passages = &mut in_passages[step..][..STEPS];
            if has_room(&in_steps[step], BURST * PASSAGE / STEPS as f64)
                && passages.iter().all(|marbles| has_room(marbles, PASSAGE))
            {
                has_marble[index] = true;
                in_steps[step][octave] += 1;
                passages.iter_mut().for_each(|marbles| marbles[octave] += 1);
            }
        }
        has_marble
    }
}

/// The indexes of the notes: the tune first, then the rest, each from the loudest down.
fn by_importance(notes: &[Note], tune: Option<Part>) -> Vec<usize> {
    let in_part = |(_, note): &(usize, &Note)| Some((note.track, note.channel)) == tune;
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
