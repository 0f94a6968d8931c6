//! The look's settings that are one of a few names.

use serde::{Deserialize, Serialize};

use crate::settings::Choice;

/// The ground, the materials, the light and the type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Theme {
    /// Glowing glass marbles and steel pins on midnight blue.
    #[default]
    Dark,
    /// Glazed marbles that cast shadows on paper.
    Light,
    /// For chroma keying: a flat green ground, no glows or trails over it, and no green marbles.
    #[serde(alias = "Green")]
    GreenScreen,
    /// Balls of light with long trails, among rings and outlined keys.
    Neon,
    /// Steel balls and brass pins on walnut, over a vibraphone's bars.
    Wood,
    /// A line drawing on squared blue paper, in which each marble plots its path.
    Blueprint,
    /// Gold balls and gold dust on a black stage, over black keys.
    Gold,
}

impl Choice for Theme {}

/// What decides a marble's colour. Where there are no notes, every choice acts as `Palette`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColourBy {
    /// Its pitch's place on the circle of fifths, so that consonant notes have near colours.
    #[default]
    Fifths,
    /// Its note's track or voice.
    Track,
    /// Its note's MIDI channel.
    Channel,
    /// Whether its note is below [`Look::split`](super::Look::split).
    #[serde(alias = "Hands")]
    Hand,
    /// Where it lands: the palette is blended from left to right.
    Palette,
    /// When it is released: the palette is blended from first to last, so no colour tells of a landing.
    Order,
}

impl Choice for ColourBy {}

/// What a song's marbles are seen to strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Keys {
    /// A piano's keys.
    Piano,
    /// Bars, as on a vibraphone.
    Bars,
}

impl Choice for Keys {}

/// How the camera moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Camera {
    /// It shows the whole board, and never moves.
    #[default]
    Still,
    /// It opens close on the first marble, drifts with the music, and draws back for a finale.
    Planned,
    /// It closes in on the keys that are in play, and drifts with them.
    Drift,
    /// It follows one marble down to its target, and then another.
    Follow,
}

impl Choice for Camera {}

/// Whether the words that a song's file sings are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Lyrics {
    /// A line at a time, lit as it is sung.
    #[default]
    On,
    /// Not at all.
    Off,
}

impl Choice for Lyrics {}

/// A part of the picture that can be exported alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layer {
    /// The marbles, with their shadows.
    Marbles,
    /// Trails, bloom, flashes, and all that a strike throws up.
    Glow,
    /// Pegs, walls, bins and hoppers.
    Board,
    /// The keys, bars or pads that marbles strike.
    Keys,
    /// The title, captions, lyrics, the logo and the end card.
    Words,
    /// The background, and the floor under the keys.
    Ground,
}

impl Choice for Layer {}

/// A place along the top of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Place {
    /// At the left.
    Left,
    /// In the middle.
    #[serde(alias = "Center")]
    Centre,
    /// At the right.
    Right,
}

impl Choice for Place {}
