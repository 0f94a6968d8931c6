//! The flags that change how a scene sounds.

use std::path::PathBuf;

use clap::ValueEnum;
use retrograde_scenarios::{Music, Overrides};
use retrograde_show::output::{Instrument, Stem};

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
pub struct SoundArgs {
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

impl SoundArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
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
    }
}
