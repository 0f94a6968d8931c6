//! `retrograde tracks`: list a song's tracks.

use retrograde_scenarios::{PartSummary, TrackSummary};

use super::failure::Failure;
use super::notes::SongArgs;
use super::output::print;

const EXAMPLES: &str = "\
Examples:
  retrograde tracks song.mid
  retrograde play song.mid --tracks 1,2     Then play two of them

A track that plays on several channels has a further line for each.";

/// List a song's tracks, with their instruments and ranges, and mark the likely tune
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    song: SongArgs,
}

const HEADINGS: [&str; 7] = ["track", "notes", "channels", "instrument", "range", "tune", "name"];

/// One line of the table. The name comes last, since its letters may be of any width.
type Row = [String; HEADINGS.len()];

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut rows = vec![HEADINGS.map(String::from)];
    for (index, track) in args.song.open()?.tracks.iter().enumerate() {
        rows.extend(rows_of(index, track));
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths = [2, 3, 4, 5].map(width);
    print(|out| {
        rows.iter().try_for_each(|[track, notes, words @ .., name]| {
            let cell = |(word, width): (&String, usize)| format!("{word:width$}  ");
            let words: String = words.iter().zip(widths).map(cell).collect();
            writeln!(out, "{}", format!("{track:>5} {notes:>7}  {words}{name}").trim_end())
        })
    })
}

fn rows_of(index: usize, track: &TrackSummary) -> Vec<Row> {
    let row = |number: String, name: &str, part: &PartSummary| {
        [
            number,
            part.notes.to_string(),
            part.channel.to_string(),
            part.instrument.into(),
            part.range.map(|(low, high)| format!("{low}-{high}")).unwrap_or_default(),
            if part.is_tune { "likely" } else { "" }.into(),
            name.into(),
        ]
    };
    if let [only] = track.parts.as_slice() {
        return vec![row(index.to_string(), &track.name, only)];
    }
    let mut whole = Row::default();
    let [number, notes, channels, .., name] = &mut whole;
    *number = index.to_string();
    *notes = track.notes.to_string();
    *channels = track.channels.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    name.clone_from(&track.name);
    let parts = track.parts.iter().map(|part| row(String::new(), "", part));
    std::iter::once(whole).chain(parts).collect()
}
