//! The flags that change how a scene looks.

use clap::ValueEnum;
use retrograde_scenarios::Overrides;
use retrograde_show::look::{ColourBy, Theme};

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

#[derive(clap::Args)]
pub struct LookArgs {
    /// The colours of everything but the marbles [default: dark]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Picture")]
    theme: Option<ThemeName>,

    /// What decides a marble's colour. Hands split at middle C [default: fifths]
    #[arg(long, alias = "color-by", value_name = "WHAT", ignore_case = true)]
    #[arg(help_heading = "Picture")]
    colour_by: Option<ColourName>,

    /// Words to show over the scene
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = "Picture")]
    title: Option<String>,
}

impl LookArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.theme = self.theme.map(|name| match name {
            ThemeName::Dark => Theme::Dark,
            ThemeName::Light => Theme::Light,
            ThemeName::GreenScreen => Theme::GreenScreen,
        });
        overrides.colour_by = self.colour_by.map(|name| match name {
            ColourName::Fifths => ColourBy::Fifths,
            ColourName::Track => ColourBy::Track,
            ColourName::Channel => ColourBy::Channel,
            ColourName::Hand => ColourBy::Hand,
            ColourName::Palette => ColourBy::Palette,
        });
        overrides.title.clone_from(&self.title);
    }
}
