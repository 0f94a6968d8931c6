//! The kinds of `ending`, as they are written.

use std::path::PathBuf;

use retrograde_show::Pitch;
use retrograde_show::blocks::BlocksScene;
use retrograde_show::look::Colour;
use retrograde_show::output::FILM_SECONDS;
use retrograde_show::settings::Need::{Piled, Recording, Set, Timed};
use retrograde_show::settings::{Kind, Setting, Value, ValueError};
use serde::Deserialize;

use super::keys::KeyRange;
use super::numbers::{Coordinate, Time};
use crate::import::notation;
use crate::import::recording::Hear;
use crate::limits;

const MOST_MARBLES: u32 = limits::MARBLES as u32;

/// Declares the kinds of ending, each of which is a section of settings.
macro_rules! endings {
    ($($name:ident($section:ty),)*) => {
        #[derive(Debug, Deserialize)]
        #[serde(rename = "ending")]
        pub(crate) enum EndingSpec {
            $($name($section),)*
            /// What stands for the ending of a saved take. It cannot be written.
            #[serde(skip)]
            Saved(Saved, SavedTake),
        }

        impl EndingSpec {
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)*
                    Self::Saved(..) => "Saved",
                }
            }
        }

        impl Value for EndingSpec {
            fn kind() -> Kind {
                Kind::Section
            }

            fn settings() -> Vec<Setting> {
                let kinds = [$((stringify!($name), <$section>::settings()),)* ("Saved", Saved::settings())];
                let of_kind = |(name, settings): (_, Vec<Setting>)| {
                    settings.into_iter().map(move |setting| setting.of_ending(name))
                };
                kinds.into_iter().flat_map(of_kind).collect()
            }

            fn get(&self, path: &str) -> Option<String> {
                match self {
                    _ if path.is_empty() => Some(self.name().to_owned()),
                    $(Self::$name(section) => section.get(path),)*
                    Self::Saved(section, _) => section.get(path),
                }
            }

            fn set(&mut self, path: &str, ron: &str) -> Result<(), ValueError> {
                match self {
                    $(Self::$name(section) => section.set(path, ron),)*
                    Self::Saved(section, _) => section.set(path, ron),
                }
            }

            fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
                match self {
                    $(Self::$name(section) => section.paths_mut(),)*
                    Self::Saved(..) => Vec::new(),
                }
            }
        }
    };
}

endings! {
    Tune(Tune),
    Midi(Midi),
    Bins(Bins),
    Picture(Picture),
    Formation(Pattern),
    Swarm(Pattern),
    Targets(Targets),
    Blocks(BlocksScene),
}

/// What a scenario holds while its own ending is still to be read.
impl Default for EndingSpec {
    fn default() -> Self {
        Self::Bins(Bins::default())
    }
}

retrograde_show::settings! {
    #[derive(Debug)]
    pub(crate) struct Tune {
        /// One text of notes for each voice, of at most 64. They start together.
        voices: Vec<String>;
        /// The tempo at the start.
        tempo: f64 = 120.0, in notation::TEMPOS => unit("beats a minute");
        /// The length of a bar, or a time signature such as `3/4`, in which a beat is a quarter
        /// note. Each bar line must then fall where a bar ends. The first bar may be short.
        bar: Option<f64> = None, in 0.25..=64.0 => unit("beats").unset("no check");
        /// The key signature, as in `"G"`, `"Bb"` or `"F# minor"`. It gives each note that has no
        /// sign its sharp or flat.
        key: Option<notation::Key> = None => unset("C major");
        /// The tracks that marbles play, counted from 0. Each voice of a tune is one.
        tracks: Option<Vec<u16>> = None => unset("all").flag();
        /// Moves every note up or down.
        transpose: i8 = 0, in -48..=48 => unit("semitones");
        /// The lowest and highest key, an octave or more apart, as in `("C3", "C6")`. Notes outside
        /// them move in by octaves.
        keys: Option<KeyRange> = None => unset("fits the notes");
        /// How long the film lasts. A song keeps its tempo, and is cut short if it must be.
        seconds: Option<f64> = None, in FILM_SECONDS
            => unit("seconds").unset("as the scene needs").flag().control("Length in seconds");
    }

    #[derive(Debug)]
    pub(crate) struct Midi {
        /// The song: a MIDI file, a MusicXML score or a recording.
        file: PathBuf => files(".mid,.midi,.kar,.rmi,.musicxml,.mxl,.xml,.mp3,.wav,.flac,.ogg,.m4a");
        /// What marbles play of a recording: all its notes, its top line, or its beat.
        hear: Hear = Hear::Everything => flag().control("Marbles play").needs(Recording);
        /// The tracks that marbles play, counted from 0 as `retrograde tracks` lists them.
        tracks: Option<Vec<u16>> = None => unset("all").flag().control("Tracks");
        /// The channels that marbles play. Drums are played only if theirs is named.
        channels: Option<Vec<u8>> = None, in 1..=16 => unset("all but the drums").flag();
        /// The moment of the file that becomes the song's start.
        from: f64 = 0.0, in 0.0..=1e9 => unit("seconds");
        /// The moment of the file at which the song ends.
        to: Option<f64> = None, in 0.0..=1e9 => unit("seconds").unset("its end");
        /// Moves every note up or down.
        transpose: i8 = 0, in -48..=48 => unit("semitones");
        /// How fast it is played: 2 is twice as fast.
        speed: f64 = 1.0, in 0.05..=20.0 => unit("factor");
        /// The lowest and highest key, as for a `Tune`.
        keys: Option<KeyRange> = None => unset("fits the notes");
        /// How long the film lasts. A song keeps its tempo, and is cut short if it must be.
        seconds: Option<f64> = None, in FILM_SECONDS
            => unit("seconds").unset("as the scene needs").flag().control("Length in seconds");
    }

    #[derive(Debug)]
    pub(crate) struct Bins {
        /// How many marbles end in each bin, from the left.
        counts: Vec<u32>, in 0..=MOST_MARBLES;
        /// How long the film lasts.
        seconds: Option<f64> = None, in FILM_SECONDS
            => unit("seconds").unset("as the board suits").flag().control("Length in seconds");
    }

    #[derive(Debug)]
    pub(crate) struct Picture {
        /// A PNG, JPEG, WebP, GIF or SVG picture.
        file: PathBuf => control("Picture");
        /// Draws a picture's figure in mid-air, in place of piling it up.
        mid_air: bool = false => flag().control("In mid-air");
        /// The most marbles to use. More make a finer picture, and take longer to solve.
        marbles: Option<u32> = None, in 1..=MOST_MARBLES
            => unset("10,000, or 500 in mid-air").flag().control("Most marbles");
        /// The colour of the marbles behind a logo or words.
        backing: Option<Colour> = None
            => unset("one that contrasts").flag().control("Colour behind a logo").needs(Piled);
        /// How long the film lasts.
        seconds: Option<f64> = None, in FILM_SECONDS => unit("seconds").unset("as the board suits")
            .flag().control("Length in seconds").needs(Piled);
    }

    /// The points of a formation or a swarm.
    #[derive(Debug)]
    pub(crate) struct Pattern {
        /// Words of up to 120 characters, in any script, which wrap to suit the frame.
        text: Option<String> = None => control("Words").needs(Set("ending.text"));
        /// A logo, over which points are spread evenly.
        file: Option<PathBuf> = None => control("Picture").needs(Set("ending.file"));
        /// The most marbles for a `file`, up to 5,000.
        marbles: Option<u32> = None, in 1..=MOST_MARBLES
            => unset("500").flag().control("Most marbles").needs(Set("ending.file"));
        /// Up to 5,000 points `(x, y)`, with y up and in any unit. They are scaled so that the closest
        /// two leave room for their marbles.
        points: Option<Vec<(Coordinate, Coordinate)>> = None;
    }

    #[derive(Debug)]
    pub(crate) struct Targets {
        /// Level stretches, and when marbles land on them.
        places: Vec<Place>;
    }

    /// What can still be changed of a saved take's ending.
    #[derive(Debug)]
    pub(crate) struct Saved {
        /// How long the film lasts.
        seconds: Option<f64> = None, in FILM_SECONDS
            => unit("seconds").flag().control("Length in seconds").needs(Timed);
    }
}

/// What kind of take was saved, which decides the settings that apply to it.
#[derive(Debug)]
pub(crate) struct SavedTake {
    pub is_song: bool,
    pub is_pour: bool,
    pub is_picture: bool,
    pub machine: super::Machine,
    pub has_releases: bool,
    pub turns: bool,
}

/// A level stretch, and the times at which marbles land on it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    pub left: Coordinate,
    pub right: Coordinate,
    pub y: Option<Coordinate>,
    pub note: Option<Pitch>,
    #[serde(default)]
    pub times: Vec<Time>,
}

impl Value for Place {
    fn kind() -> Kind {
        Kind::Ron
    }
}
