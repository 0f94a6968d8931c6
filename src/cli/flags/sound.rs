//! The flags that change how a scene sounds.

use std::path::PathBuf;
use std::str::FromStr;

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
    Auto,
    Piano,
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

    /// What the keys sound like. With a soundfont, it plays the marbles' notes over the font's
    /// backing [default: auto, which suits the song]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Sound")]
    instrument: Option<InstrumentName>,

    /// Play the whole MIDI file through a SoundFont, in place of the keys
    #[arg(long, value_name = "FILE.sf2", group = "music", allow_hyphen_values = true)]
    #[arg(help_heading = "Sound")]
    soundfont: Option<PathBuf>,

    /// The levels of tracks, from 0 for silence to 10 [default: 1]
    #[arg(long, value_name = "1=2,3=0.5", value_delimiter = ',', value_parser = parse_level::<u16>)]
    #[arg(help_heading = "Sound")]
    track_levels: Vec<(u16, f64)>,

    /// The same for channels
    #[arg(long, value_name = "10=0.5", value_delimiter = ',', value_parser = parse_level::<u8>)]
    #[arg(help_heading = "Sound")]
    channel_levels: Vec<(u8, f64)>,

    /// How loud the result is, from -40 to -9 [default: -14]
    #[arg(long, value_name = "LUFS", allow_negative_numbers = true, help_heading = "Sound")]
    loudness: Option<f64>,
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
        overrides.instrument = self.instrument.map(|name| match name {
            InstrumentName::Auto => Instrument::Auto,
            InstrumentName::Piano => Instrument::Piano,
            InstrumentName::Vibraphone => Instrument::Vibraphone,
            InstrumentName::Marimba => Instrument::Marimba,
            InstrumentName::Glockenspiel => Instrument::Glockenspiel,
        });
        overrides.music = self.soundfont.clone().map(Music::SoundFont);
        overrides.track_levels = self.track_levels.iter().copied().collect();
        overrides.channel_levels = self.channel_levels.iter().copied().collect();
        overrides.loudness = self.loudness;
    }
}

fn parse_level<T: FromStr>(text: &str) -> Result<(T, f64), &'static str> {
    let sides = text.split_once(['=', ':']);
    let pair =
        sides.and_then(|(part, level)| part.trim().parse().ok().zip(level.trim().parse().ok()));
    pair.ok_or("write a number from `retrograde tracks`, then = and its level, such as 2=0.5")
}
