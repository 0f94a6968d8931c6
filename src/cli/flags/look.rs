//! The flags that change how a scene looks.

use std::path::PathBuf;

use clap::ValueEnum;
use retrograde_scenarios::Overrides;
use retrograde_show::look::{Background, Camera, Colour, ColourBy, ColourError, Keys, Theme};

#[derive(Clone, Copy, ValueEnum)]
enum ThemeName {
    Dark,
    Light,
    #[value(alias = "green")]
    GreenScreen,
    Neon,
    Wood,
    Blueprint,
    Gold,
}

#[derive(Clone, Copy, ValueEnum)]
enum KeysName {
    Piano,
    Bars,
}

#[derive(Clone, Copy, ValueEnum)]
enum CameraName {
    Still,
    Drift,
    Follow,
}

/// One flag's colours. To clap, a bare list would mean that the flag is repeated.
#[derive(Clone)]
struct Palette(Vec<Colour>);

fn parse_palette(text: &str) -> Result<Palette, ColourError> {
    Colour::list(text).map(Palette)
}

#[derive(Clone, Copy, ValueEnum)]
enum ColourName {
    Fifths,
    Track,
    Channel,
    #[value(alias = "hands")]
    Hand,
    Palette,
    /// When it is released
    Order,
}

#[derive(clap::Args)]
pub struct LookArgs {
    /// The ground, the materials, the light and the type [default: dark]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Picture")]
    theme: Option<ThemeName>,

    /// What decides a marble's colour. Hands split at middle C [default: fifths]
    #[arg(long, alias = "color-by", value_name = "WHAT", ignore_case = true)]
    #[arg(help_heading = "Picture")]
    colour_by: Option<ColourName>,

    /// Words to show over the scene
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = "Picture")]
    title: Option<String>,

    /// Smaller words under the title
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = "Picture")]
    subtitle: Option<String>,

    /// Words to show after the scene, under the logo
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = "Picture")]
    end_card: Option<String>,

    /// The font of the words: a .ttf, .otf or .ttc file
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, help_heading = "Picture")]
    font: Option<PathBuf>,

    /// The marbles' colours, such as "gold, #ff5470, teal"
    #[arg(long, value_name = "COLOURS", value_parser = parse_palette, help_heading = "Picture")]
    palette: Option<Palette>,

    /// A colour, colours from top to bottom such as "navy, black", or a picture
    #[arg(long, value_name = "WHAT", allow_hyphen_values = true, help_heading = "Picture")]
    background: Option<Background>,

    /// A picture to show in a corner, and on the end card
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, help_heading = "Picture")]
    logo: Option<PathBuf>,

    /// What a song's marbles are seen to strike [default: the theme's choice]
    #[arg(long, value_name = "KIND", ignore_case = true, help_heading = "Picture")]
    keys: Option<KeysName>,

    /// Name every key, and each note as it is struck
    #[arg(long, help_heading = "Picture")]
    note_names: bool,

    /// Whether the camera drifts with the music's range, or follows marbles [default: still]
    #[arg(long, value_name = "MOVE", ignore_case = true, help_heading = "Picture")]
    camera: Option<CameraName>,
}

impl LookArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.theme = self.theme.map(|name| match name {
            ThemeName::Dark => Theme::Dark,
            ThemeName::Light => Theme::Light,
            ThemeName::GreenScreen => Theme::GreenScreen,
            ThemeName::Neon => Theme::Neon,
            ThemeName::Wood => Theme::Wood,
            ThemeName::Blueprint => Theme::Blueprint,
            ThemeName::Gold => Theme::Gold,
        });
        overrides.colour_by = self.colour_by.map(|name| match name {
            ColourName::Fifths => ColourBy::Fifths,
            ColourName::Track => ColourBy::Track,
            ColourName::Channel => ColourBy::Channel,
            ColourName::Hand => ColourBy::Hand,
            ColourName::Palette => ColourBy::Palette,
            ColourName::Order => ColourBy::Order,
        });
        overrides.keys = self.keys.map(|name| match name {
            KeysName::Piano => Keys::Piano,
            KeysName::Bars => Keys::Bars,
        });
        overrides.camera = self.camera.map(|name| match name {
            CameraName::Still => Camera::Still,
            CameraName::Drift => Camera::Drift,
            CameraName::Follow => Camera::Follow,
        });
        overrides.note_names = self.note_names.then_some(true);
        overrides.palette = self.palette.clone().map(|palette| palette.0);
        overrides.title.clone_from(&self.title);
        overrides.subtitle.clone_from(&self.subtitle);
        overrides.end_card.clone_from(&self.end_card);
        overrides.font.clone_from(&self.font);
        overrides.background.clone_from(&self.background);
        overrides.logo.clone_from(&self.logo);
    }
}
