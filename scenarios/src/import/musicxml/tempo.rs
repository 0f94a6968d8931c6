//! Turns places in the score into seconds.

use std::ops::RangeInclusive;

use roxmltree::Node;

use super::directions::Mark;
use super::markup::{Element, number};

/// Quarter notes a minute until a mark says otherwise.
const DEFAULT_TEMPO: f64 = 120.0;
/// A tempo outside these is a slip of the pen, and is passed over.
const TEMPOS: RangeInclusive<f64> = 1.0..=10_000.0;

/// The quarter notes a minute of a `<metronome>`, unless it only equates two note values.
pub(super) fn of_metronome(metronome: Node) -> Option<f64> {
    let units = ["64th", "32nd", "16th", "eighth", "quarter", "half", "whole", "breve", "long"];
    let unit = units.iter().position(|&unit| Some(unit) == metronome.text_of("beat-unit"))?;
    let dots = metronome.all("beat-unit-dot").take(3).count();
    let quarters = f64::from(1 << unit) / 16.0 * (2.0 - 1.0 / f64::from(1 << dots));
    Some(quarters * first_number(metronome.text_of("per-minute")?)?)
}

/// The same for a mark that is typed as text, such as `Allegro ♩. = 96`. In the text fonts of
/// Sibelius and Finale, the notes are the letters `h`, `q` and `e`.
pub(super) fn of_words(words: &str) -> Option<f64> {
    let (unit, count) = words.split_once('=')?;
    let unit = unit.trim_end().rsplit([' ', '(']).next()?;
    let quarters = match unit.trim_end_matches('.') {
        "h" | "𝅗𝅥" | "\u{ECA3}" => 2.0,
        "q" | "♩" | "𝅘𝅥" | "\u{ECA5}" => 1.0,
        "e" | "♪" | "𝅘𝅥𝅮" | "\u{ECA7}" => 0.5,
        _ => return None,
    };
    Some(quarters * if unit.ends_with('.') { 1.5 } else { 1.0 } * first_number(count)?)
}

/// The 96 of `c. 96-104`.
fn first_number(text: &str) -> Option<f64> {
    let from_digit = text.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    number(from_digit.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next()?)
}

/// A stretch at one tempo.
#[derive(Clone, Copy)]
struct SteadyTempo {
    place: f64,
    seconds: f64,
    tempo: f64,
}

/// The tempo of the whole score. Places count from its start, with nothing repeated, so a repeat
/// goes back to the tempo that its first bar had.
pub(super) struct TempoMap(Vec<SteadyTempo>);

impl TempoMap {
    /// Follows the marks of all the parts. At one place, playback's tempo wins over a printed one.
    /// The first mark is often printed after a `pick_up` of so many quarter notes, and holds for it.
    pub fn new(marks: impl Iterator<Item = (f64, Mark)>, pick_up: f64) -> Self {
        let changes = marks.filter_map(|(place, mark)| match mark {
            Mark::Metronome(tempo) => Some((place, false, tempo)),
            Mark::Tempo(tempo) => Some((place, true, tempo)),
            _ => None,
        });
        let mut changes: Vec<_> = changes.filter(|(.., tempo)| TEMPOS.contains(tempo)).collect();
        changes.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let opening = changes.iter().rfind(|(place, ..)| *place <= pick_up);
        let tempo = opening.map_or(DEFAULT_TEMPO, |&(.., tempo)| tempo);
        let mut map = Self(vec![SteadyTempo { place: 0.0, seconds: 0.0, tempo }]);
        for (place, _, tempo) in changes {
            map.0.push(SteadyTempo { place, seconds: map.seconds(place), tempo });
        }
        map
    }

    pub fn seconds(&self, place: f64) -> f64 {
        let stretch = self.0[self.0.partition_point(|it| it.place <= place).saturating_sub(1)];
        stretch.seconds + (place - stretch.place) * 60.0 / stretch.tempo
    }
}
