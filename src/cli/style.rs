//! The arguments that change how a scene looks and sounds.

use std::path::PathBuf;

use clap::ValueEnum;
use retrograde_scenarios::look::{ColourBy, Theme};
use retrograde_scenarios::output::{Instrument, Stem};
use retrograde_scenarios::{Music, Overrides};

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

#[derive(Clone, Copy, ValueEnum)]
enum StemName {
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

#[derive(clap::Args)]
pub struct StyleArgs {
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

    /// The only sounds to be heard [default: all]
    #[arg(long, value_name = "STEMS", value_delimiter = ',', ignore_case = true)]
    #[arg(help_heading = "Sound")]
    sounds: Option<Vec<StemName>>,

    /// What the keys sound like [default: vibraphone]
    #[arg(long, value_name = "NAME", ignore_case = true, group = "music", help_heading = "Sound")]
    instrument: Option<InstrumentName>,

    /// Play the whole MIDI file through a SoundFont, in place of the keys
    #[arg(long, value_name = "FILE.sf2", group = "music", allow_hyphen_values = true)]
    #[arg(help_heading = "Sound")]
    soundfont: Option<PathBuf>,
}

impl StyleArgs {
    /// `overrides`, with these arguments added.
    pub fn added_to(&self, mut overrides: Overrides) -> Overrides {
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
        let stem = |name: &StemName| match name {
            StemName::Keys => Stem::Keys,
            StemName::Pegs => Stem::Pegs,
            StemName::Marbles => Stem::Marbles,
            StemName::Floor => Stem::Floor,
        };
        overrides.stems = self.sounds.as_ref().map(|names| names.iter().map(stem).collect());
        let instrument = self.instrument.map(|name| match name {
            InstrumentName::Vibraphone => Instrument::Vibraphone,
            InstrumentName::Marimba => Instrument::Marimba,
            InstrumentName::Glockenspiel => Instrument::Glockenspiel,
        });
        overrides.music =
            self.soundfont.clone().map(Music::SoundFont).or(instrument.map(Music::Keys));
        overrides
    }
}
