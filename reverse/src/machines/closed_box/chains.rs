//! Links notes into chains, one for each marble, in which every note leaves time to get to the next.
//!
//! This is a matching of each note to the one before it. A note that follows on from no chain's end
//! may take the place of a recent note, if that one can in turn be linked elsewhere.

use super::pace::Pace;

/// The recent notes, for each chain, that may be linked again.
const RECENT: usize = 4;

/// The times that the chains are gone over to ease their tightest links.
const EASING_ROUNDS: usize = 3;

/// A link is no easier for needing less than this share of its time.
const EASY: f64 = 0.35;

/// A note's time, and the x of the middle of its key.
pub(super) type Place = (f64, f64);

/// What a note follows.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Before {
    Release,
    Note(usize),
}

pub(super) struct Chains<'a> {
    /// Of every note, in order of time.
    places: &'a [Place],
    pace: &'a Pace,
    /// What each note follows, if it is in a chain.
    before: Vec<Option<Before>>,
    /// The notes that are in chains, in order of time.
    linked: Vec<usize>,
    ends: Vec<Before>,
}

impl<'a> Chains<'a> {
    pub fn new(count: usize, places: &'a [Place], pace: &'a Pace) -> Self {
        let (before, ends) = (vec![None; places.len()], vec![Before::Release; count]);
        Self { places, pace, before, linked: Vec::new(), ends }
    }

    /// The notes that are in chains, latest first.
    pub fn latest(&self) -> impl Iterator<Item = usize> {
        self.linked.iter().rev().copied()
    }

    /// Adds a note that is no earlier than any other. Gives whether there was a way to.
    pub fn add(&mut self, note: usize) -> bool {
        let mut movable: Vec<_> = self.latest().take(RECENT * self.ends.len()).collect();
        let is_linked = self.link(note, &mut movable);
        if is_linked {
            self.linked.push(note);
            self.ends.push(Before::Note(note));
        }
        is_linked
    }

    /// Adds a note in place of the fewest others at the end of one chain, which must be `spare`.
    pub fn add_instead(&mut self, note: usize, is_spare: impl Fn(usize) -> bool) {
        let in_the_way = |mut end: Before| {
            let mut dropped = Vec::new();
            while let Before::Note(last) = end
                && self.tightness(end, note) > 1.0
            {
                end = self.before[last].filter(|_| is_spare(last))?;
                dropped.push(last);
            }
            Some(dropped)
        };
        if let Some(dropped) =
            self.ends.iter().filter_map(|&end| in_the_way(end)).min_by_key(Vec::len)
        {
            dropped.into_iter().for_each(|note| self.remove(note));
            self.add(note);
        }
    }

    /// Takes a note out of its chain. That leaves more time between those on either side of it.
    pub fn remove(&mut self, note: usize) {
        let (Some(before), Ok(at)) = (self.before[note].take(), self.linked.binary_search(&note))
        else {
            return;
        };
        self.linked.remove(at);
        if let Some(end) = self.ends.iter_mut().find(|end| **end == Before::Note(note)) {
            *end = before;
        } else if let Some(&next) =
            self.linked[at..].iter().find(|&&it| self.before[it] == Some(Before::Note(note)))
        {
            self.before[next] = Some(before);
        }
    }

    /// Links a note to the end that it most easily follows, or else in place of one that is `movable`.
    fn link(&mut self, note: usize, movable: &mut Vec<usize>) -> bool {
        let ends = self.ends.iter().map(|&end| self.tightness(end, note)).enumerate();
        if let Some((end, _)) = ends.filter(|it| it.1 <= 1.0).min_by(|a, b| a.1.total_cmp(&b.1)) {
            self.before[note] = Some(self.ends.remove(end));
            return true;
        }
        loop {
            let has_place = |&other: &usize| {
                self.before[other].is_some_and(|it| self.tightness(it, note) <= 1.0)
            };
            let Some(at) = movable.iter().position(has_place) else { return false };
            let other = movable.remove(at);
            let place = self.before[other];
            if self.link(other, movable) {
                self.before[note] = place;
                return true;
            }
        }
    }

    /// The share of the time between two notes that a marble needs to get from one to the other.
    fn tightness(&self, before: Before, note: usize) -> f64 {
        let Before::Note(before) = before else { return 0.0 };
        let ((from, x), (to, next_x)) = (self.places[before], self.places[note]);
        self.pace.between_strikes((next_x - x).abs()) / (to - from).max(0.0)
    }

    /// Lets two notes swap what they follow, wherever that makes the tighter link easier.
    pub fn ease(&mut self) {
        for at in (0..EASING_ROUNDS).flat_map(|_| 0..self.linked.len()).collect::<Vec<_>>() {
            for other in at.saturating_sub(RECENT * self.ends.len())..at {
                let notes = [self.linked[at], self.linked[other]];
                let [Some(one), Some(two)] = notes.map(|note| self.before[note]) else { continue };
                let worst =
                    |a, b| self.tightness(a, notes[0]).max(self.tightness(b, notes[1])).max(EASY);
                if worst(two, one) < worst(one, two) {
                    self.before.swap(notes[0], notes[1]);
                }
            }
        }
    }

    /// The chain of each note. Chains are numbered from the left, by the keys that they strike first.
    pub fn numbered(&self) -> Vec<Option<usize>> {
        let is_first = |&note: &usize| self.before[note] == Some(Before::Release);
        let mut firsts: Vec<_> = self.linked.iter().copied().filter(is_first).collect();
        firsts.sort_by(|&a, &b| self.places[a].1.total_cmp(&self.places[b].1));
        let mut chains = vec![None; self.places.len()];
        for &note in &self.linked {
            chains[note] = match self.before[note] {
                Some(Before::Note(before)) => chains[before],
                _ => firsts.iter().position(|&first| first == note),
            };
        }
        chains
    }
}
