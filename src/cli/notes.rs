//! `retrograde notes`: print what the MIDI reader finds.

use std::path::{Path, PathBuf};

use retrograde_scenarios::MidiFile;
use retrograde_show::Note;

use super::failure::Failure;
use super::output::{print, warn};

const EXAMPLES: &str = "\
Examples:
  retrograde notes song.mid
  retrograde notes song.mid > notes.csv

The columns are time (seconds), pitch, velocity, track (from 0) and channel (from 1).";

/// Print every note of a MIDI file as CSV, drums too
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A MIDI file
    song: PathBuf,
}

/// Reads a MIDI file and prints its warnings.
pub fn open_song(path: &Path) -> Result<MidiFile, Failure> {
    let file = MidiFile::open(path)?;
    file.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", path.display())));
    Ok(file)
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let file = open_song(&args.song)?;
    print(|out| {
        writeln!(out, "time,pitch,velocity,track,channel")?;
        file.notes.iter().try_for_each(|Note { time, pitch, velocity, track, channel, .. }| {
            writeln!(out, "{time:.6},{pitch},{velocity},{track},{channel}")
        })
    })
}
