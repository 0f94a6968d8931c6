//! A score as it is written: its parts, and the bars that they share.
//!
//! Lengths and places are in quarter notes, and a place counts from the start of its bar.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::ScoreError;
use super::directions::Mark;
use super::instruments::Instrument;
use super::jumps::Signposts;
use super::markup::Element;
use super::note::WrittenNote;
use super::part::PartReader;
use super::repeats::Barlines;
use crate::limits;

/// Quarter notes by which rounded tuplets may make a bar miss the length of its time signature.
const ROUNDING: f64 = 0.05;

pub(super) struct Sheet {
    pub parts: Vec<Part>,
    pub bars: Vec<Bar>,
}

/// What holds for all the parts in one bar.
#[derive(Default)]
pub(super) struct Bar {
    /// Its number, as it is printed.
    pub number: String,
    /// Where it begins if nothing is repeated.
    pub start: f64,
    pub length: f64,
    pub barlines: Barlines,
    pub signposts: Signposts,
}

/// What one player plays.
pub(super) struct Part {
    pub instrument: Instrument,
    pub staves: usize,
    /// One for each bar, unless the part ends early.
    pub measures: Vec<Measure>,
}

/// One part's share of a bar.
#[derive(Default)]
pub(super) struct Measure {
    pub notes: Vec<WrittenNote>,
    /// Each with its place.
    pub marks: Vec<(f64, Mark)>,
    /// How far its notes and rests reach.
    pub filled: f64,
    /// The length that its time signature gives it.
    pub metre: Option<f64>,
    /// Whether it does not count as a bar, as a pick-up does not.
    pub is_partial: bool,
}

impl Sheet {
    pub fn read(document: &Document) -> Result<Self, ScoreError> {
        let root = document.root_element();
        let listed = root.child("part-list").into_iter().flat_map(|list| list.all("score-part"));
        let listed: Vec<Node> = listed.collect();
        let written = measures_by_part(root)?;
        if listed.len().max(written.len()) > limits::STAVES {
            return Err(ScoreError::TooManyStaves);
        }
        let mut sheet = Self { parts: Vec::new(), bars: Vec::new() };
        for (index, (id, measures)) in written.into_iter().enumerate() {
            let entry = listed.iter().find(|entry| entry.attribute("id") == id);
            let instrument = entry.or(listed.get(index)).copied().map(Instrument::read);
            sheet.bars.resize_with(sheet.bars.len().max(measures.len()), Bar::default);
            let reader = PartReader::new(instrument.unwrap_or_default());
            sheet.parts.push(reader.read(&measures, &mut sheet.bars)?);
        }
        if sheet.parts.iter().map(|part| part.staves).sum::<usize>() > limits::STAVES {
            return Err(ScoreError::TooManyStaves);
        }
        let mut start = 0.0;
        for (index, bar) in sheet.bars.iter_mut().enumerate() {
            let measures = sheet.parts.iter().filter_map(|part| part.measures.get(index));
            (bar.start, bar.length) = (start, length_of_bar(&measures.collect::<Vec<_>>(), index));
            start += bar.length;
        }
        Ok(sheet)
    }
}

/// The `id` of a part, and the elements that hold its music, one for each bar.
type WrittenPart<'a, 'input> = (Option<&'a str>, Vec<Node<'a, 'input>>);

/// A score holds parts of measures, or else measures of parts.
fn measures_by_part<'a, 'input>(
    root: Node<'a, 'input>,
) -> Result<Vec<WrittenPart<'a, 'input>>, ScoreError> {
    match root.tag_name().name() {
        "score-partwise" => {
            let written =
                |part: Node<'a, 'input>| (part.attribute("id"), part.all("measure").collect());
            Ok(root.all("part").map(written).collect())
        }
        "score-timewise" => {
            let (mut parts, mut places) = (Vec::<WrittenPart>::new(), BTreeMap::new());
            for part in root.all("measure").flat_map(|measure| measure.all("part")) {
                let id = part.attribute("id");
                let place = *places.entry(id).or_insert_with(|| {
                    parts.push((id, Vec::new()));
                    parts.len() - 1
                });
                parts[place].1.push(part);
            }
            Ok(parts)
        }
        _ => Err(ScoreError::NotAScore),
    }
}

/// A bar is as long as its fullest part, so that pick-ups and cadenzas need no special sign. But
/// a part that rests is often given a whole rest, however short the bar is.
fn length_of_bar(measures: &[&Measure], index: usize) -> f64 {
    let metre = measures.iter().find_map(|measure| measure.metre);
    let may_be_pick_up = index == 0 || measures.iter().any(|measure| measure.is_partial);
    let longest = |has_notes: bool| {
        let those = measures.iter().filter(|measure| measure.notes.is_empty() != has_notes);
        those.map(|measure| measure.filled).fold(0.0, f64::max)
    };
    let (played, rested) = (longest(true), longest(false).min(metre.unwrap_or(f64::INFINITY)));
    let filled = if may_be_pick_up && played > 0.0 { played } else { played.max(rested) };
    metre.filter(|metre| filled == 0.0 || (filled - metre).abs() < ROUNDING).unwrap_or(filled)
}
