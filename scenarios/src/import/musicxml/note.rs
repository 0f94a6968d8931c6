//! One written note, and what is attached to it.

use roxmltree::Node;

use super::dynamics;
use super::markup::{Element, number};
use crate::error::quotable;
use crate::limits;

/// For each articulation: the share of its length that a note is held, and the velocity it gains.
const ARTICULATIONS: [(&str, f64, f64); 6] = [
    ("staccato", 0.5, 0.0),
    ("staccatissimo", 0.3, 0.0),
    ("spiccato", 0.3, 0.0),
    ("detached-legato", 0.75, 0.0),
    ("accent", 1.0, 14.0),
    ("strong-accent", 0.75, 22.0),
];

/// A note that sounds.
#[derive(Default)]
pub(super) struct WrittenNote {
    pub place: f64,
    pub length: f64,
    /// The MIDI key: its sounding pitch, or which drum it is.
    pub key: u8,
    pub is_drum: bool,
    /// From 0.
    pub staff: usize,
    /// Whether it starts with the note before it.
    pub is_chord: bool,
    pub grace: Option<Grace>,
    /// Whether a tie leads to it, and whether one leads on from it.
    pub is_tied_back: bool,
    pub is_tied_on: bool,
    /// The share of its length for which it is held.
    pub held: f64,
    /// Its own velocity, in place of the part's.
    pub velocity: Option<f64>,
    /// The velocity that an accent adds.
    pub accent: f64,
    pub syllables: Vec<Syllable>,
}

/// A grace note has no length of its own, and is played just before its place.
#[derive(Clone, Copy)]
pub(super) struct Grace {
    /// 1 for the last grace note before the main note, 2 for the one before that, and so on.
    pub countdown: usize,
    /// How many there are in its run.
    pub run: usize,
}

/// What is sung on a note in one verse.
pub(super) struct Syllable {
    /// The verse, from 1.
    pub verse: usize,
    /// Its letters, and a space if it ends a word.
    pub text: String,
}

impl WrittenNote {
    /// Reads all but its place in time.
    pub fn read(element: Node, key: u8, staff: usize) -> Self {
        let notations = || element.all("notations");
        let has_tie = |ends: [&str; 2]| {
            let mut ties = element.all("tie").chain(notations().flat_map(|it| it.all("tied")));
            ties.any(|tie| tie.attribute("type").is_some_and(|end| ends.contains(&end)))
        };
        let signs =
            || notations().flat_map(|it| it.all("articulations")).flat_map(|it| it.children());
        let articulations = || {
            ARTICULATIONS.into_iter().filter(|(name, ..)| signs().any(|it| it.has_tag_name(*name)))
        };
        Self {
            key,
            is_drum: element.child("unpitched").is_some(),
            staff,
            is_tied_back: has_tie(["stop", "continue"]),
            is_tied_on: has_tie(["start", "continue"]),
            held: articulations().map(|(_, held, _)| held).fold(1.0, f64::min),
            velocity: element.attribute("dynamics").and_then(number).map(dynamics::of_percent),
            accent: articulations().map(|(.., accent)| accent).fold(0.0, f64::max),
            syllables: element.all("lyric").filter_map(Syllable::read).collect(),
            ..Self::default()
        }
    }
}

impl Grace {
    pub fn of(note: Node) -> Option<Self> {
        note.child("grace").map(|_| Self { countdown: 1, run: 1 })
    }
}

/// Numbers a run of grace notes. Those of one chord share a number.
pub(super) fn count_down(graces: &mut [WrittenNote]) {
    let run = graces.iter().filter(|note| !note.is_chord).count();
    let mut countdown = 1;
    for note in graces.iter_mut().rev() {
        note.grace = note.grace.map(|_| Grace { countdown, run: run.max(countdown) });
        countdown += usize::from(!note.is_chord);
    }
}

impl Syllable {
    fn read(lyric: Node) -> Option<Self> {
        // Two syllables on one note are joined by an elision.
        let letters: Vec<&str> = lyric.all("text").map(|text| quotable(text.words())).collect();
        let mut text = Some(letters.join(" ")).filter(|text| !text.trim().is_empty())?;
        if !matches!(lyric.all("syllabic").last().map(Element::words), Some("begin" | "middle")) {
            text.push(' ');
        }
        // Sibelius numbers its verses as "part1verse2".
        let number = lyric.attribute("number").and_then(|it| it.rsplit(char::is_alphabetic).next());
        Some(Self { verse: number.and_then(|number| number.parse().ok()).unwrap_or(1), text })
    }
}

/// The index of the staff that has this number.
pub(super) fn staff_index(number: &str) -> usize {
    number.trim().parse().map_or(0, |number: usize| number.saturating_sub(1).min(limits::STAVES))
}
