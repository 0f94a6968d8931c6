//! How a scene looks: its theme, its words and the colours of its marbles.

mod artwork;
mod choices;
mod colour;
mod paint;

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};

use crate::bounded::{optional_within, within};
use crate::text::Font;
pub use artwork::{Asset, Background, Bitmap, BoardColours};
pub use choices::{Camera, ColourBy, Keys, Place, Theme};
pub use colour::{Colour, ColourError};
pub use paint::paint;

/// The longest trail, in seconds. A longer one is a whole path, which following a marble shows.
pub const LONGEST_TRAIL: f64 = 2.0;
/// The longest lead-in or tail, in seconds.
const LONGEST_MARGIN: f64 = 600.0;
/// The smallest and largest words and logos, as factors of their usual size.
pub const SIZES: std::ops::RangeInclusive<f64> = 0.25..=4.0;
const MIDDLE_C: u8 = 60;
/// The most letters that are shown of a title, a subtitle or an end card.
pub const MOST_LETTERS: usize = 500;

/// The look of a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// Words shown over the scene.
    pub title: Option<String>,
    /// Smaller words under the title.
    pub subtitle: Option<String>,
    /// The size of the title and subtitle, as a factor of the usual.
    #[serde(deserialize_with = "size")]
    pub title_size: f64,
    /// Where they stand. `None` picks a place that is clear.
    pub title_place: Option<Place>,
    /// The colour of words. `None` is one that stands out from the ground.
    #[serde(alias = "title_color")]
    pub title_colour: Option<Colour>,
    /// The font of the title, the subtitle and the end card. `None` is the theme's.
    pub font: Option<Asset<Font>>,
    /// Words shown after the scene has ended. The first line is the largest.
    pub end_card: Option<String>,
    /// A mark shown over the scene, and on the end card.
    pub logo: Option<Asset<Bitmap>>,
    /// The logo's size, as a factor of the usual.
    #[serde(deserialize_with = "size")]
    pub logo_size: f64,
    /// Where the logo stands. `None` picks a corner that the title leaves free.
    pub logo_place: Option<Place>,
    /// The ground, the materials, the light and the type.
    pub theme: Theme,
    /// What lies behind the scene. `None` is the theme's ground.
    pub background: Option<Background>,
    /// How far a background picture is faded towards the theme's ground, from 0 to 1.
    #[serde(deserialize_with = "share")]
    pub background_dim: f64,
    /// The colour of pegs and walls. `None` is the theme's, or a drawn board's own.
    #[serde(alias = "peg_color")]
    pub peg_colour: Option<Colour>,
    /// The colours of the white keys and of the black ones. `None` is the theme's.
    #[serde(alias = "key_colors")]
    pub key_colours: Option<(Colour, Colour)>,
    /// What a song's marbles are seen to strike. `None` is the theme's choice.
    pub keys: Option<Keys>,
    /// Whether keys bear their names, and each strike shows its note's.
    pub note_names: bool,
    /// How the camera moves.
    pub camera: Camera,
    /// The index of the one marble for the camera to follow, whatever `camera` says.
    pub follow: Option<usize>,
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
    /// Whether a struck key throws up particles.
    pub particles: bool,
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

impl Look {
    /// As much of some words as is shown: their first [`MOST_LETTERS`] letters.
    pub fn shown(words: &str) -> &str {
        words.char_indices().nth(MOST_LETTERS).map_or(words, |(end, _)| &words[..end])
    }

    /// The paths of the files that it names.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let background = match &mut self.background {
            Some(Background::Picture(picture)) => Some(picture),
            _ => None,
        };
        let pictures = background.into_iter().chain(&mut self.logo).map(|it| &mut it.path);
        pictures.chain(self.font.as_mut().map(|font| &mut font.path))
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            title: None,
            subtitle: None,
            title_size: 1.0,
            title_place: None,
            title_colour: None,
            font: None,
            end_card: None,
            logo: None,
            logo_size: 1.0,
            logo_place: None,
            theme: Theme::default(),
            background: None,
            background_dim: 0.45,
            peg_colour: None,
            key_colours: None,
            keys: None,
            note_names: false,
            camera: Camera::default(),
            follow: None,
            colour_by: ColourBy::default(),
            split: MIDDLE_C,
            palette: Vec::new(),
            trail: 0.22,
            flashes: true,
            particles: true,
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

fn size<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, SIZES)
}

fn share<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, 0.0..=1.0)
}

fn trail<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, 0.0..=LONGEST_TRAIL)
}

fn margin<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<f64>, D::Error> {
    optional_within(reader, 0.0..=LONGEST_MARGIN)
}
