//! Choices from outside a scenario, such as a command line's flags.

use std::path::PathBuf;

use retrograde_core::Method;

use crate::look::{ColourBy, Theme};
use crate::output::{FrameSizeError, Instrument, Stem, check_frame_size};
use crate::scenario::EndingSpec;
use crate::{Presentation, limits};

/// An override that is out of range.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OverrideError {
    #[error("--size: {0}")]
    Size(#[from] FrameSizeError),
    #[error("--marbles: {0} is out of range: use a number from 1 to {most}", most = limits::MARBLES)]
    Marbles(u32),
}

/// Settings that win over a scenario's own, where they are set.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// How to solve it.
    pub method: Option<Method>,
    /// The largest bounce error allowed.
    pub tolerance: Option<f64>,
    /// The seed of every random choice.
    pub seed: Option<u64>,
    /// The tracks of a MIDI file, or the voices of a tune, to play. They count from 0.
    pub tracks: Option<Vec<u16>>,
    /// The frame's width and height in pixels, to whose shape the board is fitted.
    pub size: Option<(u32, u32)>,
    /// The most marbles that a picture may have.
    pub marbles: Option<u32>,
    /// The colours of everything but the marbles.
    pub theme: Option<Theme>,
    /// What decides a marble's colour.
    pub colour_by: Option<ColourBy>,
    /// Words shown over the scene.
    pub title: Option<String>,
    /// What plays the music.
    pub music: Option<Music>,
    /// The only stems to be heard.
    pub stems: Option<Vec<Stem>>,
}

/// What plays a scene's music. Paths are relative to the working folder.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Music {
    /// The keys, as this instrument.
    Keys(Instrument),
    /// This SoundFont.
    SoundFont(PathBuf),
    /// This recording, in an export.
    Soundtrack(PathBuf),
}

impl Overrides {
    pub(crate) fn check(&self) -> Result<(), OverrideError> {
        self.size.map(check_frame_size).transpose()?;
        let wild = self.marbles.filter(|&count| !(1..=limits::MARBLES).contains(&(count as usize)));
        wild.map_or(Ok(()), |count| Err(OverrideError::Marbles(count)))
    }

    /// Changes the look, the sound and the size of a presentation.
    pub(crate) fn restyle(&self, Presentation { look, sound, export, .. }: &mut Presentation) {
        export.size = self.size.unwrap_or(export.size);
        look.theme = self.theme.unwrap_or(look.theme);
        look.colour_by = self.colour_by.unwrap_or(look.colour_by);
        look.title = self.title.clone().or(look.title.take());
        if let Some(music) = &self.music {
            (sound.soundfont, sound.soundtrack) = (None, None);
            match music {
                Music::Keys(instrument) => sound.instrument = *instrument,
                Music::SoundFont(path) => sound.soundfont = Some(path.clone()),
                Music::Soundtrack(path) => sound.soundtrack = Some(path.clone()),
            }
        }
        if let Some(stems) = &self.stems {
            sound.levels.keep_only(stems);
        }
    }

    /// A warning for each override that means nothing to this ending.
    pub(crate) fn unused_by(&self, ending: &EndingSpec) -> Vec<String> {
        let is_song = matches!(ending, EndingSpec::Midi(_) | EndingSpec::Tune(_));
        self.unused(|name| match name {
            _ if matches!(ending, EndingSpec::Blocks(_)) => Some("the blocks are not marbles"),
            "tracks" if !is_song => Some("this is not a song"),
            "marbles" if !matches!(ending, EndingSpec::Picture(_)) => Some("this is not a picture"),
            _ => None,
        })
    }

    pub(crate) fn unused_by_take(&self) -> Vec<String> {
        self.unused(|_| Some("a take is already solved"))
    }

    fn unused(&self, why: impl Fn(&str) -> Option<&'static str>) -> Vec<String> {
        let given = [
            ("method", self.method.is_some()),
            ("tolerance", self.tolerance.is_some()),
            ("seed", self.seed.is_some()),
            ("tracks", self.tracks.is_some()),
            ("marbles", self.marbles.is_some()),
        ];
        let warning = |(name, _)| Some(format!("--{name} has no effect, since {}", why(name)?));
        given.into_iter().filter(|&(_, is_set)| is_set).filter_map(warning).collect()
    }
}
