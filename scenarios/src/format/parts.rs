//! The `parts` of a board, as they are written. Their units are the page's, with y up.

use std::path::PathBuf;

use retrograde_core::design::Pattern;
use retrograde_show::look::Colour;
use retrograde_show::settings::{Choice, Kind, Value};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::numbers::{Angle, Coordinate, Extent};

/// A place on the page: x, and then y.
pub(crate) type Spot = (Coordinate, Coordinate);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename = "part")]
pub(crate) enum Part {
    Peg {
        at: Spot,
        radius: Extent,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Row {
        from: Spot,
        to: Spot,
        spacing: Option<Extent>,
        radius: Option<Extent>,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Field {
        shape: Option<Region>,
        #[serde(default)]
        pattern: Pattern,
        spacing: Option<Extent>,
        radius: Option<Extent>,
        angle: Option<Angle>,
        #[serde(default)]
        outlined: bool,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Wall {
        points: Vec<Spot>,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Ramp {
        from: Spot,
        to: Spot,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Funnel {
        at: Spot,
        neck: Extent,
        mouth: Extent,
        height: Extent,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Arc {
        at: Spot,
        radius: Extent,
        from: Angle,
        to: Angle,
        #[serde(default, alias = "color")]
        colour: Colours,
    },
    Spout {
        at: Spot,
        width: Extent,
    },
    Drawing {
        file: PathBuf,
        at: Spot,
        size: Extent,
        angle: Option<Angle>,
        #[serde(default)]
        fills: Fills,
    },
    Words {
        text: String,
        at: Spot,
        size: Extent,
        angle: Option<Angle>,
        #[serde(default)]
        fills: Fills,
    },
}

impl Value for Part {
    fn kind() -> Kind {
        Kind::Ron
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        if let Self::Drawing { file, .. } = self { vec![file] } else { Vec::new() }
    }
}

/// What the filled shapes of some artwork are, unless they are labelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fills {
    /// Solid, unless they are broad parts of a board, or would keep marbles from their targets.
    #[default]
    Auto,
    /// Marbles bounce off them.
    Solid,
    /// They are set with pegs, and marbles fall through them.
    Pegs,
}

impl Choice for Fills {}

/// What a field of pegs fills.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename = "shape")]
pub(crate) enum Region {
    Rectangle { from: Spot, to: Spot },
    Circle { at: Spot, radius: Extent, hole: Option<Extent> },
    Ellipse { at: Spot, radii: (Extent, Extent) },
    Polygon { points: Vec<Spot> },
}

/// One colour, or several that blend from a part's top to its bottom: `"gold, crimson"`.
#[derive(Debug, Default)]
pub(crate) struct Colours(pub Vec<Colour>);

impl<'de> Deserialize<'de> for Colours {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Colour::list(&String::deserialize(reader)?).map(Self).map_err(de::Error::custom)
    }
}
