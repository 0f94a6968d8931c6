//! `retrograde tracks`: list a MIDI file's tracks.

use std::path::PathBuf;

use super::failure::Failure;
use super::notes::open_song;
use super::output::print;

const EXAMPLES: &str = "\
Examples:
  retrograde tracks song.mid
  retrograde play song.mid --tracks 1,2     Then play two of them";

/// List a MIDI file's tracks, with their names and note counts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A MIDI file
    song: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut rows = vec![["track", "notes", "channels", "name"].map(String::from)];
    for (index, track) in open_song(&args.song)?.tracks.into_iter().enumerate() {
        let channels: Vec<_> = track.channels.iter().map(u8::to_string).collect();
        rows.push([index.to_string(), track.notes.to_string(), channels.join(","), track.name]);
    }
    let width = rows.iter().map(|[_, _, channels, _]| channels.len()).max().unwrap_or(0);
    print(|out| {
        rows.iter().try_for_each(|[track, notes, channels, name]| {
            writeln!(
                out,
                "{}",
                format!("{track:>5} {notes:>7}  {channels:width$}  {name}").trim_end()
            )
        })
    })
}
