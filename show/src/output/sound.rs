//! The `sound` section of a scenario.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};

use crate::bounded::within;
use crate::limits::SONG_SECONDS;

/// What the keys are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Instrument {
    /// Aluminium bars: a long, mellow ring with a gentle tremolo.
    #[default]
    Vibraphone,
    /// Rosewood bars: short and round.
    Marimba,
    /// Steel bars: bright and bell-like.
    Glockenspiel,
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
    /// What the keys sound like.
    pub instrument: Instrument,
    /// How loud each stem is.
    pub levels: Levels,
    /// What the collisions sound like.
    pub materials: Materials,
    /// How much of the room is heard, from 0 (none) to 1 (a hall).
    #[serde(deserialize_with = "share")]
    pub room: f64,
    /// A SoundFont that plays the whole MIDI file in place of the keys.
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
            levels: Levels::default(),
            materials: Materials::default(),
            room: 0.25,
            soundfont: None,
            soundtrack: None,
            soundtrack_start: 0.0,
        }
    }
}

fn level<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, 0.0..=10.0)
}

fn share<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, 0.0..=1.0)
}

fn offset<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    within(reader, -SONG_SECONDS..=SONG_SECONDS)
}
