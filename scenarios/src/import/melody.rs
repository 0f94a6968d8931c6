//! A guess at which notes are the tune. MIDI does not say.

use std::collections::{BTreeMap, BTreeSet};

use retrograde_show::Note;
use retrograde_show::performance::Lyric;

/// A track and a channel: what one player plays.
pub(crate) type Part = (u16, u8);

/// Seconds within which notes are one chord.
const CHORD: f64 = 0.03;
/// Seconds by which a note may outlast the start of the next, and not be held over it.
const LEGATO: f64 = 0.1;
/// Seconds in each of the stretches by which a part's share of the song is counted.
const PHRASE: f64 = 2.0;

/// Seconds within which a syllable belongs to a note. Karaoke files show it a little early.
const SYLLABLE: f64 = 0.08;
/// A part carries the lyrics if it has a note for this share of the syllables, and fits them nearly
/// as well as any other part does.
const MOST_SYLLABLES: f64 = 0.5;
const NEARLY: f64 = 0.9;
/// Fewer lyric events than this are a credit or a cue.
const FEWEST_SYLLABLES: usize = 4;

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

/// The indexes of the tune, among notes that are in order of time: the top line of its likely part.
pub(crate) fn tune<'a>(
    notes: impl Iterator<Item = (usize, &'a Note)> + Clone,
    names: &[String],
    lyrics: &[Lyric],
) -> Vec<usize> {
    let part =
        likely_tune(&notes.clone().map(|(_, note)| *note).collect::<Vec<_>>(), names, lyrics);
    top_line(notes.filter(|(_, note)| Some((note.track, note.channel)) == part))
}

/// The part that most likely has the tune, among notes that are in order of time.
pub(crate) fn likely_tune(notes: &[Note], names: &[String], lyrics: &[Lyric]) -> Option<Part> {
    let mut parts = BTreeMap::<Part, Vec<&Note>>::new();
    for note in notes {
        parts.entry((note.track, note.channel)).or_default().push(note);
    }
    let singers = singers(&parts, lyrics);
    parts.retain(|part, _| singers.is_empty() || singers.contains(part));
    let score = |(part, notes): (Part, Vec<&Note>)| {
        let name = names.get(usize::from(part.0)).map_or("", String::as_str);
        (part, tunefulness(&notes) * weight_of_name(name))
    };
    // Of equals, `max_by` takes the last, and the first track is the likelier.
    parts.into_iter().map(score).rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(part, _)| part)
}

/// The parts whose notes carry the lyrics. One on the lyrics' own track wins over any on another.
fn singers(parts: &BTreeMap<Part, Vec<&Note>>, lyrics: &[Lyric]) -> BTreeSet<Part> {
    let lyric_tracks: BTreeSet<u16> = lyrics.iter().map(|lyric| lyric.track).collect();
    let mut times: Vec<f64> = lyrics.iter().map(|lyric| lyric.time).collect();
    times.dedup();
    // The share of the syllables and the notes together that have one of the other kind.
    let fit = |(&part, notes): (&Part, &Vec<&Note>)| {
        let syllable_of = |note: &&Note| {
            let next = times.partition_point(|&time| time < note.time - SYLLABLE);
            times.get(next).is_some_and(|&time| time <= note.time + SYLLABLE).then_some(next)
        };
        let sung = notes.iter().filter_map(syllable_of).collect::<BTreeSet<_>>().len();
        let sings = sung >= FEWEST_SYLLABLES && sung as f64 >= MOST_SYLLABLES * times.len() as f64;
        sings.then(|| (part, 2.0 * sung as f64 / (times.len() + notes.len()) as f64))
    };
    let mut fits: Vec<(Part, f64)> = parts.iter().filter_map(fit).collect();
    if fits.iter().any(|(part, _)| lyric_tracks.contains(&part.0)) {
        fits.retain(|(part, _)| lyric_tracks.contains(&part.0));
    }
    let best = fits.iter().map(|&(_, fit)| fit).fold(0.0, f64::max);
    fits.into_iter().filter(|&(_, fit)| fit >= NEARLY * best).map(|(part, _)| part).collect()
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
