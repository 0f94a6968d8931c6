//! `retrograde notes`: print a song's notes, or save them as MIDI.

use std::path::PathBuf;
use std::slice;

use retrograde::Overrides;
use retrograde_scenarios::MidiFile;
use retrograde_show::{Note, save_atomically};

use super::destination::Destination;
use super::failure::Failure;
use super::output::{print, warn};
use super::progress::watch_opening;

const EXAMPLES: &str = "\
Examples:
  retrograde notes song.mid > notes.csv
  retrograde notes song.mp3 --hear tune
  retrograde notes song.mp3 -o song.mid     Correct it elsewhere, and then:
  retrograde render song.mid --soundtrack song.mp3 -o song.mp4

The columns are time (seconds), pitch, velocity, track (from 0) and channel (from 1).";

/// Print every note of a song as CSV, drums too, or save them as a MIDI file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    song: SongArgs,

    /// Save a MIDI file, in place of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct SongArgs {
    /// A MIDI file, a MusicXML score or a recording
    song: PathBuf,

    /// What to hear in a recording: everything, tune or beat [default: everything]
    #[arg(long, value_name = "NAME")]
    hear: Option<String>,
}

impl SongArgs {
    /// Reads the song and prints its warnings.
    pub fn open(&self) -> Result<MidiFile, Failure> {
        let mut overrides = Overrides::default();
        if let Some(hear) = &self.hear {
            overrides.set("hear", hear).map_err(Failure::bad_input)?;
        }
        let file = watch_opening(&overrides, || MidiFile::open_with(&self.song, &overrides))?;
        let name = self.song.display();
        file.warnings.iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
        Ok(file)
    }
}

pub fn run(Args { song, output }: &Args) -> Result<(), Failure> {
    let inputs = slice::from_ref(&song.song);
    let destination =
        output.as_ref().map(|it| Destination::choose(it, "mid", inputs)).transpose()?;
    let file = song.open()?;
    let midi = || {
        let refusal = || format!("{}: this is a MIDI file already; copy it", song.song.display());
        file.converted.as_ref().ok_or_else(|| Failure::bad_input(refusal()))
    };
    match destination {
        None => print(|out| {
            writeln!(out, "time,pitch,velocity,track,channel")?;
            file.notes.iter().try_for_each(
                |Note { time, pitch, velocity, track, channel, .. }| {
                    writeln!(out, "{time:.6},{pitch},{velocity},{track},{channel}")
                },
            )
        }),
        Some(Destination::StandardOutput) => {
            midi().and_then(|bytes| print(|out| out.write_all(bytes)))
        }
        Some(Destination::File(path)) => {
            let bytes = midi()?;
            let saved = save_atomically(path, |out| out.write_all(bytes));
            saved.map_err(|cause| {
                Failure::unmet(format!("cannot write {}: {cause}", path.display()))
            })
        }
    }
}
