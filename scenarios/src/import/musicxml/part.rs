//! Reads the measures of one part, element by element.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use super::ScoreError;
use super::directions::{self, Mark};
use super::instruments::Instrument;
use super::markup::{Element, number};
use super::note::{self, Grace, WrittenNote};
use super::sheet::{Bar, Measure, Part};
use crate::error::quotable;

/// An element that holds something other than it must.
struct BadValue(&'static str, String);

/// What stays in force from one measure to the next.
pub(super) struct PartReader {
    instrument: Instrument,
    /// The units of a `<duration>` in a quarter note.
    divisions: f64,
    metre: Option<f64>,
    /// Semitones from written to sounding pitch: for one staff, or for all under `None`.
    transpositions: BTreeMap<Option<usize>, f64>,
    /// The staves that are tablature, and those that are not.
    tablature: BTreeSet<usize>,
    notation: BTreeSet<usize>,
}

/// Where the reading of a measure has got to.
#[derive(Default)]
struct Cursor {
    place: f64,
    /// Where the last note began, which is where the rest of its chord does.
    chord: f64,
    /// The index of the first of the grace notes that still wait for their main note.
    graces: Option<usize>,
}

impl PartReader {
    pub fn new(instrument: Instrument) -> Self {
        let (transpositions, tablature, notation) = Default::default();
        Self { instrument, divisions: 1.0, metre: None, transpositions, tablature, notation }
    }

    /// Reads the part, and adds the signs that it has to the `bars`.
    pub fn read(mut self, elements: &[Node], bars: &mut [Bar]) -> Result<Part, ScoreError> {
        let mut measures = Vec::new();
        for (index, (&element, bar)) in elements.iter().zip(bars).enumerate() {
            // In a timewise score, the attributes are those of the element around it.
            let attribute = |name| element.ancestors().find_map(|node| node.attribute(name));
            let printed = attribute("number").map(|number| quotable(number).to_owned());
            bar.number = printed.unwrap_or_else(|| (index + 1).to_string());
            let measure = self.measure(element, bar).map_err(|BadValue(element, value)| {
                let (part, bar) = (quotable(&self.instrument.name).to_owned(), bar.number.clone());
                ScoreError::BadValue { part, bar, element, value }
            })?;
            measures.push(Measure { is_partial: attribute("implicit") == Some("yes"), ..measure });
        }
        // Tablature under a staff says the same again.
        if !self.notation.is_subset(&self.tablature) {
            for measure in &mut measures {
                measure.notes.retain(|note| !self.tablature.contains(&note.staff));
            }
        }
        let staves = measures.iter().flat_map(|measure| &measure.notes).map(|note| note.staff);
        let staves = staves.max().unwrap_or(0) + 1;
        Ok(Part { instrument: self.instrument, staves, measures })
    }

    fn measure(&mut self, element: Node, bar: &mut Bar) -> Result<Measure, BadValue> {
        let (mut measure, mut cursor) = (Measure::default(), Cursor::default());
        for child in element.children() {
            match child.tag_name().name() {
                "attributes" => self.attributes(child)?,
                "note" => self.note(child, &mut measure, &mut cursor)?,
                "backup" => cursor.move_by(-self.duration(child)?, &mut measure.notes),
                "forward" => cursor.move_by(self.duration(child)?, &mut measure.notes),
                "barline" => {
                    bar.barlines.read(child);
                    bar.signposts.read_barline(child);
                }
                "direction" | "sound" => {
                    let offset = child.number_of("offset").unwrap_or(0.0) / self.divisions;
                    measure.marks.extend(directions::read(child, cursor.place, offset));
                    bar.signposts.read(child, cursor.place == 0.0);
                }
                _ => {}
            }
            measure.filled = measure.filled.max(cursor.place);
        }
        cursor.move_by(0.0, &mut measure.notes);
        Ok(Measure { metre: self.metre, ..measure })
    }

    fn attributes(&mut self, element: Node) -> Result<(), BadValue> {
        /// Divisions may be fractions, but none is smaller than this.
        const FEWEST_DIVISIONS: f64 = 1e-3;
        self.divisions =
            at_least(FEWEST_DIVISIONS, element, "divisions")?.unwrap_or(self.divisions);
        if let Some(time) = element.child("time") {
            self.metre = metre(time);
        }
        for transpose in element.all("transpose") {
            let staff = transpose.attribute("number").map(note::staff_index);
            if staff.is_none() {
                self.transpositions.clear();
            }
            let amount = |name| transpose.number_of(name).unwrap_or(0.0);
            self.transpositions.insert(staff, amount("chromatic") + 12.0 * amount("octave-change"));
        }
        for clef in element.all("clef").filter(|clef| clef.text_of("sign") == Some("TAB")) {
            self.tablature.insert(clef.attribute("number").map_or(0, note::staff_index));
        }
        Ok(())
    }

    fn duration(&self, element: Node) -> Result<f64, BadValue> {
        Ok(at_least(0.0, element, "duration")?.unwrap_or(0.0) / self.divisions)
    }

    fn note(
        &mut self,
        element: Node,
        measure: &mut Measure,
        cursor: &mut Cursor,
    ) -> Result<(), BadValue> {
        let (grace, is_chord) = (Grace::of(element), element.child("chord").is_some());
        let length = if grace.is_some() { 0.0 } else { self.duration(element)? };
        if !is_chord {
            cursor.chord = cursor.place;
            match grace {
                Some(_) => _ = cursor.graces.get_or_insert(measure.notes.len()),
                None => cursor.move_by(length, &mut measure.notes),
            }
        }
        let marks = element.all("notations").flat_map(|notations| notations.all("dynamics"));
        measure.marks.extend(marks.flat_map(Mark::of_dynamics).map(|mark| (cursor.chord, mark)));

        let staff = element.text_of("staff").map_or(0, note::staff_index);
        let key = match (element.child("pitch"), element.child("unpitched")) {
            // A cue shows what someone else plays.
            _ if element.child("cue").is_some() => return Ok(()),
            (Some(pitch), _) => self.sounding(pitch, staff)?,
            (None, Some(unpitched)) => self.instrument.drum(element, unpitched),
            (None, None) => return Ok(()),
        };
        self.notation.insert(staff);
        let note = WrittenNote::read(element, key, staff);
        measure.notes.push(WrittenNote { place: cursor.chord, length, grace, is_chord, ..note });
        Ok(())
    }

    /// The MIDI key nearest to the pitch that is heard.
    fn sounding(&self, pitch: Node, staff: usize) -> Result<u8, BadValue> {
        let step = pitch.text_of("step").unwrap_or_default();
        let steps = ["C", "", "D", "", "E", "F", "", "G", "", "A", "", "B"];
        let semitone = steps.iter().position(|&it| !it.is_empty() && it.eq_ignore_ascii_case(step));
        let semitone = semitone.ok_or_else(|| BadValue("step", quotable(step).into()))?;
        let octave = at_least(-1.0, pitch, "octave")?.ok_or(BadValue("octave", String::new()))?;
        let moved = self.transpositions.get(&Some(staff)).or(self.transpositions.get(&None));
        let shift = pitch.number_of("alter").unwrap_or(0.0) + moved.unwrap_or(&0.0);
        Ok((12.0 * (octave + 1.0) + semitone as f64 + shift).round().clamp(0.0, 127.0) as u8)
    }
}

impl Cursor {
    /// Moves on or back, which ends any run of grace notes.
    fn move_by(&mut self, quarters: f64, notes: &mut [WrittenNote]) {
        if let Some(first) = self.graces.take() {
            note::count_down(&mut notes[first..]);
        }
        self.place = (self.place + quarters).max(0.0);
    }
}

/// The number in the child of this name, if there is such a child.
fn at_least(least: f64, element: Node, name: &'static str) -> Result<Option<f64>, BadValue> {
    let checked = |text| {
        let valid = number(text).filter(|&number| number >= least);
        valid.ok_or_else(|| BadValue(name, quotable(text).into()))
    };
    element.text_of(name).map(checked).transpose()
}

/// The quarter notes in a bar of a time signature, which may be a sum such as 3+2/8 + 1/4.
fn metre(time: Node) -> Option<f64> {
    let quarters = |(beats, unit): (Node, Node)| {
        let beats: f64 = beats.words().split('+').map(number).sum::<Option<f64>>()?;
        Some(4.0 * beats / number(unit.words()).filter(|&unit| unit >= 1.0)?)
    };
    let total: f64 =
        time.all("beats").zip(time.all("beat-type")).map(quarters).sum::<Option<f64>>()?;
    (total > 0.0).then_some(total)
}
