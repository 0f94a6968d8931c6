//! A colour as users write it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::settings::items;

/// Red, green and blue. Written as in CSS: `"#ff8800"`, `"#f80"`, `"teal"` or `"rgb(255, 136, 0)"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// Words that are not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write one as \"#ff8800\", or by a CSS name like \"teal\"")]
pub struct ColourError(String);

impl FromStr for Colour {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Self, ColourError> {
        let parsed = color::parse_color(text).map_err(|_| ColourError(text.into()))?;
        let color::Rgba8 { r, g, b, .. } = parsed.to_alpha_color::<color::Srgb>().to_rgba8();
        Ok(Self([r, g, b]))
    }
}

impl Colour {
    /// Reads one or more colours with commas between them, as in `"gold, rgb(0, 90, 200)"`.
    pub fn list(text: &str) -> Result<Vec<Self>, ColourError> {
        items(text).iter().map(|colour| colour.trim().parse()).collect()
    }

    pub(super) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        String::deserialize(reader)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_css_spelling_gives_the_same_colour() {
        for text in ["#ff0000", "#F00", "red", "Red", " red ", "rgb(255, 0, 0)"] {
            assert_eq!(ron::from_str(&format!("{text:?}")), Ok(Colour([255, 0, 0])), "{text}");
        }
    }

    #[test]
    fn a_saved_colour_reads_back() {
        let saved = serde_json::to_string(&Colour([1, 171, 255])).unwrap();
        assert_eq!(saved, "\"#01abff\"");
        assert_eq!(serde_json::from_str::<Colour>(&saved).unwrap(), Colour([1, 171, 255]));
    }

    #[test]
    fn a_word_that_is_no_colour_is_named() {
        let error = ron::from_str::<Colour>("\"reddish\"").unwrap_err().to_string();
        assert!(error.contains("\"reddish\" is not a colour"), "{error}");
    }
}
