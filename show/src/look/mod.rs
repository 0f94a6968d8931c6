//! How a scene looks: its theme, its words and the colours of its marbles.

mod colour;
mod paint;

use serde::{Deserialize, Deserializer, Serialize};

use crate::bounded::{optional_within, within};
pub use colour::Colour;
pub use paint::paint;

/// The longest trail, in seconds. A longer one is a whole path, which following a marble shows.
const LONGEST_TRAIL: f64 = 2.0;
/// The longest lead-in or tail, in seconds.
const LONGEST_MARGIN: f64 = 600.0;
const MIDDLE_C: u8 = 60;

/// The colours of everything but the marbles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Theme {
    /// Glowing marbles on midnight blue.
    #[default]
    Dark,
    /// Deep colours on paper.
    Light,
    /// For chroma keying: a flat green ground, no glows or trails over it, and no green marbles.
    #[serde(alias = "Green")]
    GreenScreen,
}

/// What decides a marble's colour. Where there are no notes, every choice acts as `Palette`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColourBy {
    /// Its pitch's place on the circle of fifths, so that consonant notes have near colours.
    #[default]
    Fifths,
    /// Its note's track or voice.
    Track,
    /// Its note's MIDI channel.
    Channel,
    /// Whether its note is below [`Look::split`].
    #[serde(alias = "Hands")]
    Hand,
    /// Where it lands: the palette is blended from left to right.
    Palette,
}

/// The look of a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// Words shown over the scene.
    pub title: Option<String>,
    /// Smaller words under the title.
    pub subtitle: Option<String>,
    /// The colours of everything but the marbles.
    pub theme: Theme,
    /// What decides a marble's colour.
    #[serde(alias = "color_by")]
    pub colour_by: ColourBy,
    /// The lowest MIDI pitch of the right hand, for [`ColourBy::Hand`].
    #[serde(deserialize_with = "pitch")]
    pub split: u8,
    /// The colours that `colour_by` picks from. Empty means the theme's own.
    pub palette: Vec<Colour>,
    /// The length of each marble's trail, in seconds.
    #[serde(deserialize_with = "trail")]
    pub trail: f64,
    /// Whether pegs flash when hit, and marbles spark where they meet.
    pub flashes: bool,
    /// Whether the bell curve that chance would make is drawn over bins. Never over a picture.
    pub bell_curve: bool,
    /// Whether the camera closes in on a formation, and on a finished picture.
    pub close_up: bool,
    /// Whether marbles are coloured by how their current flight was found.
    pub show_sources: bool,
    /// Seconds shown before the first arrival. `None` starts where the take does.
    #[serde(deserialize_with = "margin")]
    pub lead_in: Option<f64>,
    /// Seconds shown after the last marble has finished. `None` picks a length for the scene.
    #[serde(deserialize_with = "margin")]
    pub tail: Option<f64>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            title: None,
            subtitle: None,
            theme: Theme::default(),
            colour_by: ColourBy::default(),
            split: MIDDLE_C,
            palette: Vec::new(),
            trail: 0.22,
            flashes: true,
            bell_curve: true,
            close_up: true,
            show_sources: false,
            lead_in: None,
            tail: None,
        }
    }
}

fn pitch<'de, D: Deserializer<'de>>(reader: D) -> Result<u8, D::Error> {
    Ok(crate::pitch::Pitch::deserialize(reader)?.0)
}

fn trail<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, 0.0..=LONGEST_TRAIL)
}

fn margin<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<f64>, D::Error> {
    optional_within(reader, 0.0..=LONGEST_MARGIN)
}
