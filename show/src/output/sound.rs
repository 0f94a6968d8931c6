//! The `sound` section of a scenario.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Note;
use crate::limits::SONG_SECONDS;
use crate::settings::Choice;
use crate::settings::Need::{Marbles, Set, Song};

/// The factors that a level may be: from silence to 20 dB up.
const LEVELS: RangeInclusive<f64> = 0.0..=10.0;

/// The ends of a level's slider, which leave room to aim.
const SLIDER: &[f64] = &[0.0, 2.0];

/// The loudness to which video sites level what they play, in LUFS.
pub const USUAL_LOUDNESS: f64 = -14.0;

/// The extensions of recordings.
const RECORDINGS: &str = ".mp3,.wav,.flac,.ogg,.oga,.m4a,.aac,.aif,.aiff,.mp4,.mov";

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

impl Choice for Instrument {}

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

impl Choice for Material {}

/// One part of the mix. [`Levels`] says what each holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

impl Choice for Stem {}

crate::settings! {
    /// The sound of a scene.
    #[derive(Clone, Debug, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct SoundSettings {
        /// What the keys sound like. With a soundfont, any but `Auto` plays the marbles' notes over
        /// the font's backing.
        instrument: Instrument = Instrument::Auto
            => flag().control("Instrument").needs(Song).replaces(&["sound.soundtrack"]);
        /// How loud the whole show is, before `levels`.
        loudness: f64 = USUAL_LOUDNESS, in -40.0..=-9.0 => unit("LUFS").flag();
        /// The level of each track that is named, from 0 for silence.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        track_levels: BTreeMap<u16, f64> = BTreeMap::new(), in LEVELS => unit("factor")
            .unset("1 each").flag().control("Level of each track").usual(SLIDER).needs(Song);
        /// The level of each channel that is named, counted from 1.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        channel_levels: BTreeMap<u8, f64> = BTreeMap::new(), in LEVELS => unit("factor")
            .unset("1 each").flag().control("Level of each channel").usual(SLIDER).needs(Song);
        /// How loud each stem, or layer of the sound, is.
        levels: Levels = Levels::default();
        /// The only stems to be heard.
        #[serde(skip)]
        stems: Vec<Stem> = Vec::new() => unset("all").flag_as("sounds");
        /// What the collisions sound like.
        materials: Materials = Materials::default();
        /// How much of the room is heard, up to a hall.
        room: f64 = 0.25, in 0.0..=1.0 => unit("share").control("Room");
        /// A SoundFont, in place of the keys. It plays the whole band, drums too.
        soundfont: Option<PathBuf> = None => flag().control("SoundFont").files(".sf2,.sf3")
            .needs(Song).replaces(&["sound.soundtrack"]);
        /// A recording, in place of the keys. The notes of a MIDI file or a score are moved to where
        /// it has them.
        soundtrack: Option<PathBuf> = None => flag().control("Soundtrack").files(RECORDINGS)
            .replaces(&["sound.soundfont"]);
        /// The moment of the recording at which the song, or a scene with no song, begins. The notes
        /// then keep their own times.
        #[serde(skip_serializing_if = "Option::is_none")]
        soundtrack_start: Option<f64> = None, in -SONG_SECONDS..=SONG_SECONDS
            => unit("seconds").unset("found by listening, or else 0").flag()
                .needs(Set("sound.soundtrack"));
    }

    /// The level of each stem. At 1 they are in balance.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct Levels {
        /// The music: the keys, or the soundfont or soundtrack that stands in for them.
        keys: f64 = 1.0, in LEVELS => unit("factor").control("Music").usual(SLIDER);
        /// Marbles against pegs and walls.
        pegs: f64 = 1.0, in LEVELS => unit("factor").control("Pegs").usual(SLIDER).needs(Marbles);
        /// Marbles against each other, and block against block.
        marbles: f64 = 1.0, in LEVELS => unit("factor").control("Collisions").usual(SLIDER);
        /// Marbles landing on a key, a pad or a pile, and the small block against the wall.
        floor: f64 = 1.0, in LEVELS => unit("factor");
    }

    /// The material that each stem of collisions sounds like.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    #[non_exhaustive]
    pub struct Materials {
        /// The pegs and walls.
        pegs: Material = Material::Wood;
        /// The marbles, or the blocks.
        marbles: Option<Material> = None => unset("`Glass`, or `Wood` for blocks");
        /// What the marbles land on.
        floor: Material = Material::Wood;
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

impl SoundSettings {
    /// The level of a note, by its track and its channel.
    pub fn level_of(&self, note: &Note) -> f64 {
        let level = |level: Option<&f64>| level.copied().unwrap_or(1.0);
        level(self.track_levels.get(&note.track)) * level(self.channel_levels.get(&note.channel))
    }
}
