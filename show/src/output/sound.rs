//! The `sound` section of a scenario.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::Note;
use crate::bounded::within;
use crate::limits::SONG_SECONDS;

/// The factors that a level may be: from silence to 20 dB up.
pub const LEVELS: RangeInclusive<f64> = 0.0..=10.0;

/// The loudnesses that may be asked for, in LUFS.
pub const LOUDNESSES: RangeInclusive<f64> = -40.0..=-9.0;

/// The loudness to which video sites level what they play, in LUFS.
pub const USUAL_LOUDNESS: f64 = -14.0;

/// What the keys are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Instrument {
    /// Aluminium bars: a long, mellow ring with a gentle tremolo.
    Vibraphone,
    /// Rosewood bars: short and round.
    Marimba,
    /// Steel bars: bright and bell-like.
    Glockenspiel,
    /// Hammered strings.
    Piano,
    /// Whatever suits the song: the soundfont if there is one, or else bars if the song is written
    /// for them, or else the piano.
    #[default]
    Auto,
}

/// What a struck thing is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Material {
    /// A dry knock.
    Wood,
    /// A ringing ping.
    Metal,
    /// A high clink.
    Glass,
    /// A dull tick.
    Plastic,
}

/// One part of the mix. [`Levels`] says what each holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stem {
    /// The music.
    Keys,
    /// Hits on the board.
    Pegs,
    /// Collisions.
    Marbles,
    /// Landings.
    Floor,
}

/// The level of each stem, as a factor from 0 (silent) to 10. At 1 they are in balance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Levels {
    /// The music: the keys, or the soundfont or soundtrack that stands in for them.
    #[serde(deserialize_with = "level")]
    pub keys: f64,
    /// Marbles against pegs and walls.
    #[serde(deserialize_with = "level")]
    pub pegs: f64,
    /// Marbles against each other, and block against block.
    #[serde(deserialize_with = "level")]
    pub marbles: f64,
    /// Marbles landing on a key, a pad or a pile, and the small block against the wall.
    #[serde(deserialize_with = "level")]
    pub floor: f64,
}

impl Default for Levels {
    fn default() -> Self {
        Self { keys: 1.0, pegs: 1.0, marbles: 1.0, floor: 1.0 }
    }
}

impl Levels {
    /// Silences every stem but these, and turns up any of these that was silent.
    pub fn keep_only(&mut self, heard: &[Stem]) {
        for (stem, level) in [
            (Stem::Keys, &mut self.keys),
            (Stem::Pegs, &mut self.pegs),
            (Stem::Marbles, &mut self.marbles),
            (Stem::Floor, &mut self.floor),
        ] {
            if !heard.contains(&stem) {
                *level = 0.0;
            } else if *level == 0.0 {
                *level = 1.0;
            }
        }
    }
}

/// The material that each stem of collisions sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Materials {
    /// The pegs and walls.
    pub pegs: Material,
    /// The marbles, or the blocks. `None` is glass for marbles and wood for blocks.
    pub marbles: Option<Material>,
    /// What the marbles land on.
    pub floor: Material,
}

impl Default for Materials {
    fn default() -> Self {
        Self { pegs: Material::Wood, marbles: None, floor: Material::Wood }
    }
}

/// The sound of a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SoundSettings {
    /// What the keys sound like. Beside a soundfont, it plays the marbles' notes.
    pub instrument: Instrument,
    /// How loud the whole show is, in LUFS, before `levels`.
    #[serde(deserialize_with = "loudness")]
    pub loudness: f64,
    /// How loud each stem is.
    pub levels: Levels,
    /// The level of each track that is not 1, beside the rest of the music.
    #[serde(deserialize_with = "track_levels", skip_serializing_if = "BTreeMap::is_empty")]
    pub track_levels: BTreeMap<u16, f64>,
    /// The same for channels, from 1.
    #[serde(deserialize_with = "channel_levels", skip_serializing_if = "BTreeMap::is_empty")]
    pub channel_levels: BTreeMap<u8, f64>,
    /// What the collisions sound like.
    pub materials: Materials,
    /// How much of the room is heard, from 0 (none) to 1 (a hall).
    #[serde(deserialize_with = "share")]
    pub room: f64,
    /// A SoundFont that plays the whole MIDI file, or all that `instrument` does not.
    pub soundfont: Option<PathBuf>,
    /// A recording that an export uses in place of the keys.
    pub soundtrack: Option<PathBuf>,
    /// The second of the recording at which the song, or a scene with no song, begins.
    #[serde(deserialize_with = "offset")]
    pub soundtrack_start: f64,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self {
            instrument: Instrument::default(),
            loudness: USUAL_LOUDNESS,
            levels: Levels::default(),
            track_levels: BTreeMap::new(),
            channel_levels: BTreeMap::new(),
            materials: Materials::default(),
            room: 0.25,
            soundfont: None,
            soundtrack: None,
            soundtrack_start: 0.0,
        }
    }
}

impl SoundSettings {
    /// The level of a note, by its track and its channel.
    pub fn level_of(&self, note: &Note) -> f64 {
        let level = |level: Option<&f64>| level.copied().unwrap_or(1.0);
        level(self.track_levels.get(&note.track)) * level(self.channel_levels.get(&note.channel))
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Level(#[serde(deserialize_with = "level")] f64);

/// The number of a track or a channel. As a key of a JSON object it is a string.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(untagged, expecting = "write the number of a track or a channel, as in {1: 0.5}")]
enum Key {
    Number(u16),
    Text(String),
}

fn levels_by<'de, D: Deserializer<'de>, T: TryFrom<u16> + Ord>(
    reader: D,
    numbers: RangeInclusive<u16>,
) -> Result<BTreeMap<T, f64>, D::Error> {
    let entry = |(key, Level(level))| {
        let number = match key {
            Key::Number(number) => Some(number),
            Key::Text(text) => text.parse().ok(),
        };
        let number = number.filter(|it| numbers.contains(it)).and_then(|it| it.try_into().ok());
        let (first, last) = (numbers.start(), numbers.end());
        let refusal = || de::Error::custom(format!("these are numbered from {first} to {last}"));
        Ok((number.ok_or_else(refusal)?, level))
    };
    BTreeMap::<Key, Level>::deserialize(reader)?.into_iter().map(entry).collect()
}

fn track_levels<'de, D: Deserializer<'de>>(reader: D) -> Result<BTreeMap<u16, f64>, D::Error> {
    levels_by(reader, 0..=u16::MAX)
}

fn channel_levels<'de, D: Deserializer<'de>>(reader: D) -> Result<BTreeMap<u8, f64>, D::Error> {
    levels_by(reader, 1..=16)
}

fn loudness<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, LOUDNESSES)
}

fn level<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, LEVELS)
}

fn share<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, 0.0..=1.0)
}

fn offset<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, -SONG_SECONDS..=SONG_SECONDS)
}
