//! `retrograde render`: export a scene as video, pictures or sound.

use std::path::PathBuf;

use clap::ValueEnum;
use retrograde::output::{Encoder, Quality};
use retrograde::{Export, ExportError, ExportOptions, Exported, Music, Overrides};

use super::failure::Failure;
use super::flags::{SceneArgs, StyleArgs};
use super::numbers::{parse_rate, parse_time};
use super::output::{print, spare_inputs, warn};
use super::progress::watch;

const EXAMPLES: &str = "\
Examples:
  retrograde render song.mid -o song.mp4
  retrograde render song.mid --size 1080x1920 --colour-by hand --from 30 --to 1:30 -o short.mp4
  retrograde render song.mid --theme neon --logo me.png --draft -o trial.mp4
  retrograde render song.mid --transparent -o overlay.webm
  retrograde render song.mid --size 640x360 --from 8 --to 14 -o clip.gif
  retrograde render song.mid --at 12 -o poster.png
  retrograde render song.mid --from 8 --to 9 --fps 24 -o frame%04d.png
  retrograde render song.mid --sounds pegs,marbles -o rattle.wav

Video and GIF need the ffmpeg program. Times are the take's, which start before the first
marble falls: write them in seconds, or as M:SS or H:MM:SS.";

#[derive(Clone, Copy, ValueEnum)]
enum QualityName {
    Draft,
    Standard,
    High,
    Best,
}

#[derive(Clone, Copy, ValueEnum)]
enum EncoderName {
    Software,
    Hardware,
}

/// Export a scene as video, pictures or sound, with no display
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write: .mp4, .webm, .mov, .gif, .png or .wav
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: PathBuf,

    #[command(flatten)]
    scene: SceneArgs,

    /// Frames a second, such as 24, 29.97 or 30000/1001 [default: 60, or 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = parse_rate, help_heading = "Picture")]
    fps: Option<f64>,

    /// Leave the background out. Not for .mp4
    #[arg(long, help_heading = "Picture")]
    transparent: bool,

    /// A quick, small export: at most 540 lines, at 30 frames a second
    #[arg(long, conflicts_with = "quality", help_heading = "Picture")]
    draft: bool,

    /// How much time and space go on a video [default: standard]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Picture")]
    quality: Option<QualityName>,

    /// What encodes an .mp4 or a .mov [default: software]
    #[arg(long, value_name = "KIND", ignore_case = true, help_heading = "Picture")]
    encoder: Option<EncoderName>,

    #[command(flatten)]
    style: StyleArgs,

    /// Where to begin. With a range, a .png is a numbered sequence
    #[arg(long, value_name = "S", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Time")]
    from: Option<f64>,

    /// Where to stop
    #[arg(long, value_name = "S", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Time")]
    to: Option<f64>,

    /// The instant of a .png still [default: one that shows the scene well]
    #[arg(long, value_name = "S", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Time")]
    at: Option<f64>,

    /// Use a recording in place of the keys. It starts as the song does
    #[arg(long, value_name = "FILE", group = "music", allow_hyphen_values = true)]
    #[arg(conflicts_with = "instrument", help_heading = "Sound")]
    soundtrack: Option<PathBuf>,
}

impl Args {
    fn options(&self) -> ExportOptions {
        let mut options = ExportOptions::default();
        options.from = self.from;
        options.to = self.to;
        options.at = self.at;
        options.fps = self.fps;
        options.transparent = self.transparent;
        options
    }

    fn overrides(&self) -> Overrides {
        let mut overrides = self.style.added_to(self.scene.overrides());
        overrides.music = self.soundtrack.clone().map(Music::Soundtrack).or(overrides.music);
        let quality = if self.draft { Some(QualityName::Draft) } else { self.quality };
        overrides.quality = quality.map(|name| match name {
            QualityName::Draft => Quality::Draft,
            QualityName::Standard => Quality::Standard,
            QualityName::High => Quality::High,
            QualityName::Best => Quality::Best,
        });
        overrides.encoder = self.encoder.map(|name| match name {
            EncoderName::Software => Encoder::Software,
            EncoderName::Hardware => Encoder::Hardware,
        });
        overrides
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        let flags = match error {
            ExportError::NotAStill => ", or leave out --at",
            ExportError::TooLong { .. } => " with --from and --to",
            _ => "",
        };
        let message = format!("{error}{flags}");
        if error.is_bad_input() { Self::BadInput(message) } else { Self::Unmet(message) }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let scene = args.scene.open(&args.overrides())?;
    let export = Export::prepare(&args.output, args.options(), &scene.presentation)?;
    spare_inputs(&scene.files, |input| export.might_replace(input))?;
    let show = args.scene.solve(&scene)?;
    drop(scene);
    let exported = watch("Rendering", |progress| export.run(&show, progress))??;
    exported.warnings.iter().for_each(warn);
    print(|out| writeln!(out, "{}", summary(&exported)))
}

fn summary(Exported { files, frames, size: (width, height), seconds, .. }: &Exported) -> String {
    let names = match files.as_slice() {
        [first, .., last] => format!("{} to {}", first.display(), last.display()),
        only => only.iter().map(|file| file.display().to_string()).collect(),
    };
    match frames {
        0 => format!("{names}: {seconds:.1} s of sound"),
        1 => format!("{names}: one frame of {width}x{height}"),
        _ => format!("{names}: {frames} frames of {width}x{height}, {seconds:.1} s"),
    }
}
