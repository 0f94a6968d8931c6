//! `retrograde play`, and `retrograde` alone: the window.

use retrograde::output::parse_time;
use retrograde::{Overrides, Scene, SceneSource, gallery};

use super::check;
use super::failure::Failure;
use super::output::print;
use super::progress::watch;
use super::scene::SceneArgs;

const EXAMPLES: &str = "\
Examples:
  retrograde play song.mid
  retrograde play song.mid --size 1080x1920 --colour-by hand
  retrograde play mine.ron --loop           Each save of the file is shown as it plays
  retrograde play prelude --at 20 --paused
  retrograde play --text HELLO

Press H in the window for its controls.";

/// Solve a scene if it needs it, and play it in a window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    window: WindowArgs,

    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(clap::Args, Default)]
struct WindowArgs {
    /// The moment of the video to start from, in seconds or as M:SS or H:MM:SS
    #[arg(long, visible_alias = "from", value_name = "S", value_parser = parse_time)]
    #[arg(allow_negative_numbers = true)]
    at: Option<f64>,

    /// Wait for Space before playing
    #[arg(long)]
    paused: bool,

    /// Start with the sound off
    #[arg(long)]
    mute: bool,

    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,

    /// On closing, print how many frames a second were drawn while playing
    #[arg(long)]
    stats: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    args.scene.start_threads()?;
    let overrides = args.scene.flags.0.clone();
    window::open(args.scene.source(), overrides, &args.window, Opening::Scene)
}

/// Opens the gallery, over its first song. With no display, solves and audits that song instead.
pub fn run_gallery() -> Result<(), Failure> {
    let name = gallery()[0].name;
    let song = SceneSource::Bundled(name.to_owned());
    match window::open(song.clone(), Overrides::default(), &WindowArgs::default(), Opening::Gallery)
    {
        Err(Failure::NoDisplay(_)) => {}
        outcome => return outcome,
    }
    print(|out| {
        writeln!(out, "There is no display to play on, so here is the audit of `{name}`.\n")
    })?;
    let scene = Scene::open(&song, &Overrides::default())?;
    let solved = watch("Solving", |progress| retrograde::solve(&scene, progress))?;
    check::audit(&solved.map_err(Failure::unmet)?.show, name, false)?;
    print(|out| {
        writeln!(out, "\nTo see and hear it:   retrograde render {name} -o {name}.mp4")?;
        writeln!(out, "With your own song:   retrograde render song.mid -o song.mp4")?;
        writeln!(out, "For everything else:  retrograde --help")
    })
}

#[derive(PartialEq)]
enum Opening {
    Scene,
    Gallery,
}

#[cfg(feature = "window")]
mod window {
    use std::io::Write;

    use retrograde_viewer::{Event, PlayError, PlayOptions, play};

    use super::{Failure, Opening, Overrides, SceneSource, WindowArgs};
    use crate::cli::output::{print, warn};

    pub(super) fn open(
        source: SceneSource,
        overrides: Overrides,
        args: &WindowArgs,
        opening: Opening,
    ) -> Result<(), Failure> {
        let mut options = PlayOptions::default();
        options.start = args.at;
        options.paused = args.paused;
        options.looping = overrides.get("clip.loops") == Some("true");
        options.muted = args.mute;
        options.full_screen = args.fullscreen;
        options.gallery = opening == Opening::Gallery;
        let stats = args.stats;
        play(source, overrides, options, move |event| report(event, stats)).map_err(|error| {
            match error {
                PlayError::Unsolved(_) => Failure::unmet(error),
                PlayError::NoDisplay(_) => Failure::NoDisplay(error.to_string()),
                _ => Failure::bad_input(error),
            }
        })
    }

    /// Tells the terminal what the window did. The window plays on if nobody is reading.
    fn report(event: Event, stats: bool) {
        let line = match event {
            Event::Warning(warning) => return warn(warning),
            Event::Mistake(error) => return drop(writeln!(std::io::stderr(), "error: {error}")),
            Event::Started(source) => format!("playing {source}"),
            Event::Reloaded { solved: true } => "reloaded, and solved again".to_owned(),
            Event::Reloaded { solved: false } => "reloaded, with nothing to solve".to_owned(),
            Event::Screenshot(path) => format!("saved {}", path.display()),
            Event::Exported(path) => format!("exported {}", path.display()),
            Event::Closed { frames, seconds } if stats && frames > 0 => {
                format!(
                    "{frames} frames in {seconds:.1} s: {:.1} a second",
                    frames as f64 / seconds
                )
            }
            _ => return,
        };
        let _ = print(|out| writeln!(out, "{line}"));
    }
}

#[cfg(not(feature = "window"))]
mod window {
    use super::{Failure, Opening, Overrides, SceneSource, WindowArgs};

    pub(super) fn open(
        _: SceneSource,
        _: Overrides,
        _: &WindowArgs,
        _: Opening,
    ) -> Result<(), Failure> {
        Err(Failure::NoDisplay(
            "this build has no window to display a scene in: `retrograde solve` saves a take and \
             `retrograde render` makes a video"
                .to_owned(),
        ))
    }
}
