//! Choices from outside a scenario, such as a command line's flags.

mod look;
mod shapes;
mod sound;

use std::collections::BTreeMap;
use std::path::PathBuf;

use retrograde_core::Method;
use retrograde_core::precise::MOST_DIGITS;
use retrograde_show::look::{Background, Camera, Colour, ColourBy, Keys, Theme};
use retrograde_show::output::{
    Clip, Encoder, FrameSizeError, Instrument, Quality, Stem, check_frame_size,
};
use retrograde_show::{Files, Presentation};

use crate::format::SECONDS;
use crate::limits;
pub use shapes::Finale;
pub use sound::Music;

/// An override that is out of range.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OverrideError {
    #[error("`size`: {0}")]
    Size(#[from] FrameSizeError),
    #[error("`marbles`: {0} is out of range: use a number from 1 to {most}", most = limits::MARBLES)]
    Marbles(u32),
    #[error("`seconds`: {0} is out of range: use a number from {least} to {most}", least = SECONDS.start(), most = SECONDS.end())]
    Seconds(f64),
    #[error("`{0}`: {1} is out of range: use a number from {least} to {most}", least = .2.start(), most = .2.end())]
    Sound(&'static str, f64, std::ops::RangeInclusive<f64>),
    #[error("`nudge`: {0} is out of range: use a number from -1 to 1")]
    Nudge(f64),
    #[error("`digits`: {0} is out of range: use a number from 0 to {MOST_DIGITS}")]
    Digits(u32),
}

/// Settings that win over a scenario's own, where they are set.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// Where the scene's files are read from: by default, the disk.
    pub files: Files,

    // Solving
    /// How to solve it.
    pub method: Option<Method>,
    /// The largest bounce error allowed.
    pub tolerance: Option<f64>,
    /// The seed of every random choice.
    pub seed: Option<u64>,
    /// The hits on other marbles that each should have.
    pub collisions: Option<f64>,
    /// Whether a goal with no marble makes the scene unsolved.
    pub strict: bool,

    // Controls
    /// Marble radii by which every release is moved to the right, and then left to fall. 0 is none.
    pub nudge: Option<f64>,
    /// The significant digits to which the releases of the scene's proof are cut. 0 keeps them all.
    pub digits: Option<u32>,
    /// Whether the control is shown beside the take, and not in its place.
    pub beside: Option<bool>,

    // The song
    /// The tracks of a MIDI file, or the voices of a tune, to play. They count from 0.
    pub tracks: Option<Vec<u16>>,
    /// The channels to play, from 1. Drums are played as pitches if theirs is among them.
    pub channels: Option<Vec<u8>>,
    /// The only part of the song to show.
    pub clip: Option<Clip>,
    /// Whether the end of the clip, or of the whole song, leads back into its beginning.
    pub loops: bool,

    // The board
    /// The frame's width and height in pixels, to whose shape the board is fitted.
    pub size: Option<(u32, u32)>,
    /// How many evenly spaced spouts the marbles come from.
    pub spouts: Option<u32>,
    /// The most marbles that a picture may have.
    pub marbles: Option<u32>,
    /// An SVG drawing to use as the board.
    pub board: Option<PathBuf>,

    // Pictures and words
    /// What a song's marbles go on to pile up into.
    pub finale: Option<Finale>,
    /// The colour of the marbles behind a logo or words.
    pub backing: Option<Colour>,
    /// Whether a picture is a formation in mid-air, in place of piles.
    pub mid_air: bool,
    /// How long the video of a pour lasts.
    pub seconds: Option<f64>,

    // The look
    /// The ground, the materials, the light and the type.
    pub theme: Option<Theme>,
    /// What decides a marble's colour.
    pub colour_by: Option<ColourBy>,
    /// Words shown over the scene.
    pub title: Option<String>,
    /// Smaller words under them.
    pub subtitle: Option<String>,
    /// Words shown after the scene.
    pub end_card: Option<String>,
    /// The colours that the marbles pick from.
    pub palette: Option<Vec<Colour>>,
    /// What lies behind the scene.
    pub background: Option<Background>,
    /// A picture shown over it.
    pub logo: Option<PathBuf>,
    /// The font of its words.
    pub font: Option<PathBuf>,
    /// What a song's marbles are seen to strike.
    pub keys: Option<Keys>,
    /// Whether notes are named.
    pub note_names: Option<bool>,
    /// How the camera moves.
    pub camera: Option<Camera>,

    // The export
    /// How much time and space go on a video.
    pub quality: Option<Quality>,
    /// What encodes H.264.
    pub encoder: Option<Encoder>,

    // The sound
    /// What plays the music.
    pub music: Option<Music>,
    /// What plays the marbles' notes, over the backing of any soundfont.
    pub instrument: Option<Instrument>,
    /// How loud the show is, in LUFS.
    pub loudness: Option<f64>,
    /// The levels of these tracks.
    pub track_levels: BTreeMap<u16, f64>,
    /// The levels of these channels, from 1.
    pub channel_levels: BTreeMap<u8, f64>,
    /// The only stems to be heard.
    pub stems: Option<Vec<Stem>>,
}

impl Overrides {
    pub(crate) fn check(&self) -> Result<(), OverrideError> {
        if let Some(radii) = self.nudge.filter(|radii| !retrograde_core::NUDGES.contains(radii)) {
            return Err(OverrideError::Nudge(radii));
        }
        if let Some(digits) = self.digits.filter(|&digits| digits > MOST_DIGITS) {
            return Err(OverrideError::Digits(digits));
        }
        self.size.map(check_frame_size).transpose()?;
        if let Some(seconds) = self.seconds.filter(|seconds| !SECONDS.contains(seconds)) {
            return Err(OverrideError::Seconds(seconds));
        }
        self.check_sound()?;
        let wild = self.marbles.filter(|&count| !(1..=limits::MARBLES).contains(&(count as usize)));
        wild.map_or(Ok(()), |count| Err(OverrideError::Marbles(count)))
    }

    /// Changes the look, the sound and the size of a presentation.
    pub(crate) fn restyle(&self, presentation: &mut Presentation) {
        presentation.files = self.files.clone();
        self.change_export(&mut presentation.export);
        self.change_look(&mut presentation.look);
        self.change_sound(&mut presentation.sound);
        self.change_clip(&mut presentation.clip);
    }
}
