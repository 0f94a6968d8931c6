//! `retrograde render`: export a scene as video, pictures or sound.

use std::path::PathBuf;

use clap::ValueEnum;
use retrograde_scenarios::Subject;
use retrograde_scenarios::look::{self, ColourBy, Look, Theme};
use retrograde_scenarios::output::{Instrument, SoundSettings};
use retrograde_viewer::export::{Export, ExportError, ExportOptions, Exported};

use super::failure::Failure;
use super::output::{print, warn};
use super::progress::watch;
use super::scene::SceneArgs;

const EXAMPLES: &str = "\
Examples:
  retrograde render song.mid -o song.mp4
  retrograde render song.mid --size 1080x1920 --colour-by hand --from 30 --to 1:30 -o short.mp4
  retrograde render song.mid --transparent -o overlay.webm
  retrograde render song.mid --size 640x360 --from 8 --to 14 -o clip.gif
  retrograde render song.mid --at 12 -o poster.png
  retrograde render song.mid --from 8 --to 9 --fps 24 -o frame%04d.png
  retrograde render song.mid --sounds pegs,marbles -o rattle.wav

Video and GIF need the ffmpeg program. Times are the take's, in seconds or as M:SS.";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Stem {
    Keys,
    Pegs,
    Marbles,
    Floor,
}

#[derive(Clone, Copy, ValueEnum)]
enum InstrumentName {
    Vibraphone,
    Marimba,
    Glockenspiel,
}

#[derive(Clone, Copy, ValueEnum)]
enum ThemeName {
    Dark,
    Light,
    #[value(alias = "green")]
    GreenScreen,
}

#[derive(Clone, Copy, ValueEnum)]
enum ColourName {
    Fifths,
    Track,
    Channel,
    #[value(alias = "hands")]
    Hand,
    Palette,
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

    /// The colours of everything but the marbles [default: dark]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Picture")]
    theme: Option<ThemeName>,

    /// What decides a marble's colour. Hands split at middle C [default: fifths]
    #[arg(
        long,
        alias = "color-by",
        value_name = "WHAT",
        ignore_case = true,
        help_heading = "Picture"
    )]
    colour_by: Option<ColourName>,

    /// Words to show over the scene
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = "Picture")]
    title: Option<String>,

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

    /// The only sounds to be heard [default: all]
    #[arg(
        long,
        value_name = "STEMS",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Sound"
    )]
    sounds: Option<Vec<Stem>>,

    /// What the keys sound like [default: vibraphone]
    #[arg(long, value_name = "NAME", ignore_case = true, group = "music", help_heading = "Sound")]
    instrument: Option<InstrumentName>,

    /// Play the whole MIDI file through a SoundFont, in place of the keys
    #[arg(
        long,
        value_name = "FILE.sf2",
        group = "music",
        allow_hyphen_values = true,
        help_heading = "Sound"
    )]
    soundfont: Option<PathBuf>,

    /// Use a recording in place of the keys. It starts as the song does
    #[arg(
        long,
        value_name = "FILE",
        group = "music",
        allow_hyphen_values = true,
        help_heading = "Sound"
    )]
    soundtrack: Option<PathBuf>,
}

impl Args {
    fn options(&self) -> ExportOptions {
        let mut options = ExportOptions::default();
        (options.from, options.to, options.at) = (self.from, self.to, self.at);
        (options.fps, options.transparent) = (self.fps, self.transparent);
        options
    }

    fn override_look(&self, look: &mut Look) {
        look.theme = match self.theme {
            Some(ThemeName::Dark) => Theme::Dark,
            Some(ThemeName::Light) => Theme::Light,
            Some(ThemeName::GreenScreen) => Theme::GreenScreen,
            None => look.theme,
        };
        look.colour_by = match self.colour_by {
            Some(ColourName::Fifths) => ColourBy::Fifths,
            Some(ColourName::Track) => ColourBy::Track,
            Some(ColourName::Channel) => ColourBy::Channel,
            Some(ColourName::Hand) => ColourBy::Hand,
            Some(ColourName::Palette) => ColourBy::Palette,
            None => look.colour_by,
        };
        look.title = self.title.clone().or(look.title.take());
    }

    fn override_sound(&self, sound: &mut SoundSettings) {
        if self.instrument.is_some() || self.soundfont.is_some() || self.soundtrack.is_some() {
            (sound.soundfont, sound.soundtrack) = (self.soundfont.clone(), self.soundtrack.clone());
        }
        sound.instrument = match self.instrument {
            Some(InstrumentName::Vibraphone) => Instrument::Vibraphone,
            Some(InstrumentName::Marimba) => Instrument::Marimba,
            Some(InstrumentName::Glockenspiel) => Instrument::Glockenspiel,
            None => sound.instrument,
        };
        let Some(heard) = &self.sounds else { return };
        let levels = &mut sound.levels;
        for (stem, level) in [
            (Stem::Keys, &mut levels.keys),
            (Stem::Pegs, &mut levels.pegs),
            (Stem::Marbles, &mut levels.marbles),
            (Stem::Floor, &mut levels.floor),
        ] {
            if !heard.contains(&stem) {
                *level = 0.0;
            } else if *level == 0.0 {
                *level = 1.0;
            }
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn parse_rate(text: &str) -> Result<f64, &'static str> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = number(frames).zip(number(seconds)).map(|(frames, seconds)| frames / seconds);
    rate.ok_or("write a number or a fraction, such as 29.97 or 30000/1001")
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    let seconds = match text.split_once(':') {
        Some((minutes, seconds)) => (minutes.parse::<u16>().ok())
            .zip(number(seconds).filter(|seconds| (0.0..60.0).contains(seconds)))
            .map(|(minutes, seconds)| 60.0 * f64::from(minutes) + seconds),
        None => number(text),
    };
    seconds.ok_or("write seconds, such as 90.5, or minutes and seconds, such as 1:30.5")
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::unmet(error) }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut scene = args.scene.open()?;
    args.override_look(&mut scene.presentation.look);
    args.override_sound(&mut scene.presentation.sound);
    let export = Export::prepare(&args.output, args.options(), &scene.presentation)?;
    let SoundSettings { soundfont, soundtrack, .. } = &scene.presentation.sound;
    let mut inputs = scene.files.iter().chain(soundfont).chain(soundtrack);
    if let Some(input) = inputs.find(|input| export.might_replace(input)) {
        return Err(Failure::bad_input(format!(
            "{}: this is an input; choose another name for the output",
            input.display()
        )));
    }
    let mut show = args.scene.solve(&scene)?;
    drop(scene);
    // A saved take brings colours of its own.
    if let Subject::Marbles(take) = &mut show.subject
        && (args.theme.is_some() || args.colour_by.is_some())
    {
        look::paint(take, &show.presentation);
    }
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
