//! How a scene looks: its theme, its words and the colours of its marbles.

mod artwork;
mod board_art;
mod captions;
mod choices;
mod colour;
mod marble_picture;
mod paint;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Pitch;
use crate::settings::Need::{BackgroundPicture, FreeColours, Marbles, Pegs, Set, Song};
use crate::text::Font;
pub use artwork::{Asset, Background, Bitmap, BoardColours};
pub use board_art::{BoardArt, BoardPicture};
pub use captions::{Caption, Captions};
pub use choices::{Camera, ColourBy, Keys, Layer, Lyrics, Place, Theme};
pub use colour::{Colour, ColourError};
pub use marble_picture::MarblePicture;
pub use paint::{colours_of_targets, paint};

/// The most letters that are shown of a title, a subtitle, a caption or an end card.
pub const MOST_LETTERS: usize = 500;

crate::settings! {
    /// The look of a scene.
    #[derive(Clone, Debug, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct Look {
        /// The ground, the materials, the light and the type.
        theme: Theme = Theme::Dark => flag().control("Theme");
        /// Words shown over the scene.
        title: Option<String> = None => flag().control("Title");
        /// Smaller words under the title.
        subtitle: Option<String> = None => flag().control("Subtitle");
        /// Words that are shown between two times of the video. Write each as `5-8 Wait for it`.
        #[serde(skip_serializing_if = "Captions::is_empty")]
        captions: Captions = Captions::default() => flag_as("caption").control("Captions");
        /// Whether the words that the song's file sings are shown, and lit as they are sung.
        lyrics: Lyrics = Lyrics::On => flag().rare("Lyrics").needs(Song);
        /// The size of the title, the subtitle, captions, lyrics and the end card.
        title_size: f64 = 1.0, in 0.25..=4.0 => unit("factor").rare("Size of the title");
        /// Where along the top of the frame the title stands.
        title_place: Option<Place> = None => unset("a clear one").rare("Place of the title");
        /// The colour of words.
        title_colour: Option<Colour> = None => unset("the theme's");
        /// A TrueType or OpenType font for the words.
        font: Option<Asset<Font>> = None
            => unset("the theme's").flag().rare("Font").files(".ttf,.otf,.ttc");
        /// Words shown for 4 s after the scene, the first line largest.
        end_card: Option<String> = None => flag().rare("Words at the end");
        /// What decides a marble's colour: its note's place on the circle of `Fifths`, its `Track`,
        /// `Channel` or `Hand`, where it lands along the `Palette`, or its `Order` of release.
        colour_by: ColourBy = ColourBy::Fifths
            => flag().control("Colour the marbles by").needs(Marbles).needs(FreeColours);
        /// The lowest note of the right hand, when marbles are coloured by `Hand`.
        split: Pitch = Pitch(60) => needs(Song);
        /// The colours that the marbles pick from.
        palette: Vec<Colour> = Vec::new() => unset("the theme's").flag()
            .control("Your own colours").needs(Marbles).needs(FreeColours);
        /// A picture or an emoji that every marble wears.
        #[serde(skip_serializing_if = "Option::is_none")]
        marble_picture: Option<MarblePicture> = None
            => flag().control("Picture on the marbles").needs(Marbles);
        /// A picture or an emoji for the marbles of each of some tracks. Write `1=face.png, 2=★`.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        track_pictures: BTreeMap<u16, MarblePicture> = BTreeMap::new()
            => flag().rare("Pictures by track").needs(Song);
        /// What lies behind the scene. A colour, several for a gradient, or a picture.
        background: Option<Background> = None => unset("the theme's").flag().control("Background");
        /// How far a background picture is faded towards the theme's ground.
        background_dim: f64 = 0.45, in 0.0..=1.0
            => unit("share").control("Dim the background").needs(BackgroundPicture);
        /// A picture shown in a corner, and on the end card.
        logo: Option<Asset<Bitmap>> = None => flag().control("Logo");
        /// The size of the logo.
        logo_size: f64 = 1.0, in 0.25..=4.0
            => unit("factor").rare("Size of the logo").needs(Set("look.logo"));
        /// Where along the top of the frame the logo stands.
        logo_place: Option<Place> = None
            => unset("a free corner").rare("Place of the logo").needs(Set("look.logo"));
        /// The colour of pegs and walls, in place of any that a drawn board has.
        peg_colour: Option<Colour> = None
            => unset("the theme's").rare("Colour of the pegs").needs(Marbles);
        /// The colours of the white keys and of the black ones.
        key_colours: Option<(Colour, Colour)> = None => unset("the theme's").needs(Song).needs(Pegs);
        /// What a song's marbles are seen to strike.
        keys: Option<Keys> = None => unset("the theme's").flag().rare("Keys").needs(Song).needs(Pegs);
        /// Names every key, and each note as it is struck.
        note_names: bool = false => flag().rare("Note names").needs(Song);
        /// How the camera moves. It stands `Still`, is `Planned` from a close opening to the ending,
        /// or is to `Drift` with the music's range or `Follow` one marble after another.
        #[serde(skip_serializing_if = "Option::is_none")]
        camera: Option<Camera> = None => unset("suits the scene").flag().control("Camera")
            .needs(Marbles).needs(Pegs);
        /// How far to the right of the front the camera stands, in three dimensions.
        angle: f64 = 14.0, in -45.0..=45.0 => unit("degrees").flag();
        /// The one marble of the take that the camera follows, counted from 0.
        follow: Option<usize> = None => needs(Marbles).needs(Pegs);
        /// The length of each marble's trail.
        trail: f64 = 0.22, in 0.0..=2.0 => unit("seconds").rare("Trails").needs(Marbles);
        /// Pegs flash when hit, and marbles spark where they meet.
        flashes: bool = true;
        /// A struck key throws up particles.
        particles: bool = true;
        /// Draws over `Bins` the curve that chance would make.
        bell_curve: bool = true;
        /// Moves the camera in on a `Formation` at its instant, and on a finished `Picture`.
        #[serde(skip_serializing_if = "Option::is_none")]
        close_up: Option<bool> = None => unset("on, unless `camera` is `Still`");
        /// Colours each flight by how the solver found it.
        show_sources: bool = false => needs(Marbles);
        /// The only parts of the picture that are drawn. Without `Ground` it is transparent, or
        /// black in an MP4.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        layers: Vec<Layer> = Vec::new() => unset("all").flag().rare("Layers").needs(Marbles);
        /// Time shown before the first arrival.
        lead_in: Option<f64> = None, in 0.0..=600.0 => unit("seconds").unset("the first fall");
        /// Time shown after the last marble has finished.
        tail: Option<f64> = None, in 0.0..=600.0 => unit("seconds").unset("fits the scene");
    }
}

impl Look {
    /// Whether a layer is drawn.
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.is_empty() || self.layers.contains(&layer)
    }

    /// As much of some words as is shown: their first [`MOST_LETTERS`] letters.
    pub fn shown(words: &str) -> &str {
        words.char_indices().nth(MOST_LETTERS).map_or(words, |(end, _)| &words[..end])
    }
}
