//! The kinds of `ending`, as they are written.

use std::path::PathBuf;

use retrograde_show::Pitch;
use retrograde_show::blocks::BlocksScene;
use retrograde_show::look::Colour;
use serde::Deserialize;

use super::keys::KeyRange;
use super::numbers::{
    Bar, BinCount, Channel, Coordinate, FileTime, MarbleCount, Seconds, Semitones, Speed, Tempo,
    Time,
};

#[derive(Debug, Deserialize)]
#[serde(rename = "ending")]
pub(crate) enum EndingSpec {
    Tune(Tune),
    Midi(Midi),
    Bins(Bins),
    Picture(Picture),
    Formation(Pattern),
    Swarm(Pattern),
    Targets(Targets),
    Blocks(BlocksScene),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tune {
    pub voices: Vec<String>,
    pub tempo: Option<Tempo>,
    pub bar: Option<Bar>,
    pub transpose: Option<Semitones>,
    pub keys: Option<KeyRange>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Midi {
    pub file: PathBuf,
    pub tracks: Option<Vec<u16>>,
    pub channels: Option<Vec<Channel>>,
    pub from: Option<FileTime>,
    pub to: Option<FileTime>,
    pub transpose: Option<Semitones>,
    pub speed: Option<Speed>,
    pub keys: Option<KeyRange>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bins {
    pub counts: Vec<BinCount>,
    pub seconds: Option<Seconds>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Picture {
    pub file: PathBuf,
    pub marbles: Option<MarbleCount>,
    pub backing: Option<Colour>,
    pub seconds: Option<Seconds>,
}

/// The points of a formation or a swarm.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    pub text: Option<String>,
    pub file: Option<PathBuf>,
    pub marbles: Option<MarbleCount>,
    pub points: Option<Vec<(Coordinate, Coordinate)>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Targets {
    pub places: Vec<Place>,
}

/// A level stretch, and the times at which marbles land on it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    pub left: Coordinate,
    pub right: Coordinate,
    pub y: Option<Coordinate>,
    pub note: Option<Pitch>,
    #[serde(default)]
    pub times: Vec<Time>,
}
