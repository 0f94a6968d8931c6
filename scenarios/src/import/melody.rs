//! A guess at which notes are the tune. MIDI does not say.

use std::collections::BTreeMap;

use retrograde_show::Note;

/// A track and a channel: what one player plays.
pub(crate) type Part = (u16, u8);

/// Seconds within which notes are one chord.
const CHORD: f64 = 0.03;
/// Seconds by which a note may outlast the start of the next, and not be held over it.
const LEGATO: f64 = 0.1;
/// Seconds in each of the stretches by which a part's share of the song is counted.
const PHRASE: f64 = 2.0;

/// Words of a track's name that speak for the tune, and against it.
const LEADING: [&str; 9] =
    ["melod", "tune", "lead", "solo", "vocal", "voice", "sopran", "right", "upper"];
const BACKING: [&str; 9] =
    ["bass", "accomp", "back", "harmony", "chord", "pad", "rhythm", "left", "lower"];

/// The indexes of the top line of notes that are in order of time: the highest of each chord,
/// unless a higher one is still held.
pub(crate) fn top_line<'a>(notes: impl Iterator<Item = (usize, &'a Note)>) -> Vec<usize> {
    let mut line: Vec<(usize, &Note)> = Vec::new();
    let mut chord_start = f64::NEG_INFINITY;
    for (index, note) in notes {
        match line.last_mut() {
            Some(top) if note.time - chord_start <= CHORD => {
                if note.pitch > top.1.pitch {
                    *top = (index, note);
                }
            }
            Some((_, top))
                if top.pitch > note.pitch && top.time + top.length > note.time + LEGATO => {}
            _ => {
                chord_start = note.time;
                line.push((index, note));
            }
        }
    }
    line.into_iter().map(|(index, _)| index).collect()
}

/// The part that most likely has the tune, among notes that are in order of time.
pub(crate) fn likely_tune(notes: &[Note], names: &[String]) -> Option<Part> {
    let mut parts = BTreeMap::<Part, Vec<&Note>>::new();
    for note in notes {
        parts.entry((note.track, note.channel)).or_default().push(note);
    }
    let score = |(part, notes): (Part, Vec<&Note>)| {
        let name = names.get(usize::from(part.0)).map_or("", String::as_str);
        (part, tunefulness(&notes) * weight_of_name(name))
    };
    // Of equals, `max_by` takes the last, and the first track is the likelier.
    parts.into_iter().map(score).rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(part, _)| part)
}

/// A tune plays for much of the song, high and loud, one note at a time, and moves by steps.
fn tunefulness(notes: &[&Note]) -> f64 {
    let line = top_line(notes.iter().copied().enumerate());
    let line: Vec<&Note> = line.into_iter().map(|index| notes[index]).collect();
    let count = line.len() as f64;
    let mean =
        |of: fn(&Note) -> u8| line.iter().map(|note| f64::from(of(note))).sum::<f64>() / count;
    let phrase = |note: &Note| (note.time / PHRASE).floor();
    let presence = line.chunk_by(|a, b| phrase(a) == phrase(b)).count() as f64;
    // Nothing below C3 is high, and C5 is high enough.
    let height = ((mean(|note| note.pitch) - 48.0) / 24.0).clamp(0.05, 1.0);
    let singleness = count / notes.len() as f64;
    let is_step = |pair: &&[&Note]| (1..=4).contains(&pair[0].pitch.abs_diff(pair[1].pitch));
    let steps = line.windows(2).filter(is_step).count() as f64 / count;
    presence * height * mean(|note| note.velocity) * (1.0 + singleness) * (0.3 + steps)
}

fn weight_of_name(name: &str) -> f64 {
    let name = name.to_lowercase();
    let says = |words: &[&str]| {
        let mut written = name.split(|letter: char| !letter.is_alphabetic());
        written.any(|written| words.iter().any(|word| written.starts_with(word)))
    };
    match (says(&LEADING), says(&BACKING)) {
        (_, true) => 0.5,
        (true, _) => 2.0,
        _ => 1.0,
    }
}
