//! `retrograde render`: export a scene as video, pictures or sound.

use std::path::PathBuf;

use retrograde::output::parse_time;
use retrograde::{Export, ExportError, ExportOptions, Exported, OverrideError};
use retrograde_show::settings::{Kind, Setting};

use super::failure::Failure;
use super::output::{print, spare_inputs, warn};
use super::progress::watch;
use super::scene::SceneArgs;

const EXAMPLES: &str = "\
Examples:
  retrograde render song.mid -o song.mp4
  retrograde render song.mid --size 1080x1920 --colour-by hand --from 30 --to 1:30 -o short.mp4
  retrograde render song.mid --theme neon --logo me.png --draft -o trial.mp4
  retrograde render song.mid --transparent -o overlay.webm
  retrograde render song.mid --layers marbles,glow -o marbles.mov
  retrograde render song.mid --fps 30 -o strikes.edl
  retrograde render song.mid --size 640x360 --from 8 --to 14 -o clip.gif
  retrograde render song.mid --at 12 -o poster.png
  retrograde render song.mid --from 8 --to 9 --fps 24 -o frame%04d.png
  retrograde render song.mid --sounds pegs,marbles -o rattle.wav
  retrograde render song.mid -o scene.glb
  retrograde render song.mid --clip 0-10 --blender -o film.mp4

Video and GIF need the ffmpeg program. Times count from the video's first frame, but for
the two ends of --clip, which are the song's. Write them in seconds, or as M:SS or H:MM:SS.";

/// Export a scene as video, pictures or sound, with no display
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write: .mp4, .webm, .mov, .gif, .png or .wav, or the strikes as an editor's
    /// markers: .edl, .xml, .fcpxml or .csv
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: PathBuf,

    #[command(flatten)]
    scene: SceneArgs,

    /// A quick, small export: at most 540 lines, at 30 frames a second
    #[arg(long, conflicts_with = "quality", help_heading = "Export")]
    draft: bool,

    /// Has your own Blender draw the frames, in 3D. If it is interrupted, the same command goes on
    #[arg(long, help_heading = "Export")]
    blender: bool,

    /// Where to begin. With a range, a .png is a numbered sequence
    #[arg(long, value_name = "S", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Export")]
    from: Option<f64>,

    /// Where to stop
    #[arg(long, value_name = "S", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Export")]
    to: Option<f64>,

    /// The instant of a .png still [default: one that shows the scene well]
    #[arg(long, value_name = "S", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Export")]
    at: Option<f64>,
}

impl Args {
    fn options(&self) -> ExportOptions {
        let flags = &self.scene.flags.0;
        let mut options = ExportOptions::default();
        (options.from, options.to, options.at) = (self.from, self.to, self.at);
        options.fps = flags.get("export.fps").and_then(|fps| fps.parse().ok());
        options.transparent = flags.get("export.transparent") == Some("true");
        options.prores = flags.get("export.prores") == Some("true");
        options.blender = self.blender;
        options
    }

    /// Refuses a flag of the sound, if the file has none. Music in place of the keys also moves the
    /// film's start, so pictures that are to be joined to it later may name it.
    fn refuse_unheard(&self) -> Result<(), Failure> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let is_unheard = |(_, setting): &(&str, &Setting)| {
            setting.section() == "sound"
                && (extension == "gif" || extension == "png" && setting.kind != Kind::File)
        };
        let Some((name, _)) = self.scene.flags.0.iter().find(is_unheard) else { return Ok(()) };
        let why = format!("{} has no sound", self.output.display());
        Err(Failure::bad_input(OverrideError::NoEffect(name.to_owned(), why)))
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

pub fn run(mut args: Args) -> Result<(), Failure> {
    if args.draft {
        args.scene.flags.0.set("quality", "draft").map_err(Failure::bad_input)?;
    }
    args.refuse_unheard()?;
    let scene = args.scene.open()?;
    let export = Export::prepare(&args.output, args.options(), &scene.presentation)?;
    spare_inputs(&scene.files, |input| export.might_replace(input))?;
    let show = args.scene.solve(&scene)?;
    drop(scene);
    let say_if_paused = |error: &ExportError| {
        if matches!(error, ExportError::Paused(_)) {
            warn(error);
        }
    };
    let exported =
        watch("Rendering", |progress| export.run(&show, progress).inspect_err(say_if_paused))??;
    exported.warnings.iter().for_each(warn);
    print(|out| writeln!(out, "{}", summary(&exported)))
}

fn summary(exported: &Exported) -> String {
    let Exported { files, frames, size: (width, height), seconds, markers, .. } = exported;
    let names = match files.as_slice() {
        [scene, sound] if *frames == 0 => {
            let (scene, sound) = (scene.display(), sound.display());
            return format!("{scene}: {seconds:.1} s in 3D, with its sound in {sound}");
        }
        [first, .., last] => format!("{} to {}", first.display(), last.display()),
        only => only.iter().map(|file| file.display().to_string()).collect(),
    };
    match frames {
        _ if let Some(count) = markers => format!("{names}: {count} strikes in {seconds:.1} s"),
        0 if names.to_lowercase().ends_with(".blend") => format!("{names}: {seconds:.1} s in 3D"),
        0 => format!("{names}: {seconds:.1} s of sound"),
        1 => format!("{names}: one frame of {width}x{height}"),
        _ => format!("{names}: {frames} frames of {width}x{height}, {seconds:.1} s"),
    }
}
