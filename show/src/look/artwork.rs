//! What a user brings to the picture: a background, a logo, a font and a board's colours.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Colour, ColourError};
use crate::settings::{Kind, Value};

/// A file that the look names, and what it holds. A take stores the contents under `embedded`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Asset<T> {
    /// The file.
    pub path: PathBuf,
    /// What it holds. Opening a scene reads it, and a program with no files can set it itself.
    /// While it is `None`, the picture does without.
    #[serde(skip)]
    pub content: Option<T>,
}

impl<T> Asset<T> {
    /// A file that has not been read yet.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), content: None }
    }
}

impl<T> Value for Asset<T> {
    fn kind() -> Kind {
        Kind::File
    }

    fn typed(&self) -> String {
        self.path.typed()
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        vec![&mut self.path]
    }
}

/// A decoded picture. Clones share its pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    size: (u32, u32),
    pixels: Arc<[u8]>,
}

impl Bitmap {
    /// Takes rows from the top, four bytes a pixel: sRGB and opacity, not premultiplied. `None` if
    /// there are no pixels, or not as many as `size` says.
    pub fn new(size: (u32, u32), pixels: Vec<u8>) -> Option<Self> {
        let (count, spare) = (pixels.len() / 4, pixels.len() % 4);
        let is_whole = u64::from(size.0) * u64::from(size.1) == count as u64 && spare == 0;
        (is_whole && count > 0).then(|| Self { size, pixels: pixels.into() })
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The pixels, as [`Self::new`] took them.
    pub fn pixels(&self) -> &Arc<[u8]> {
        &self.pixels
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Bitmap({}x{})", self.size.0, self.size.1)
    }
}

/// The colours that a drawn board gives its parts, indexed as a take's pegs and walls are. A part
/// that has none takes the theme's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardColours {
    /// Those of the pegs.
    pub pegs: Vec<Option<Colour>>,
    /// Those of the walls.
    pub walls: Vec<Option<Colour>>,
}

impl BoardColours {
    /// Whether no part has a colour of its own.
    pub fn is_empty(&self) -> bool {
        self.pegs.iter().chain(&self.walls).all(Option::is_none)
    }
}

/// What lies behind the scene, in place of the theme's ground.
///
/// It is written as a colour (`"navy"`), as colours from top to bottom (`"navy, black"` or
/// `["navy", "black"]`), or as the name of a picture (`"stage.jpg"`).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// One colour, or a gradient through several from the top of the frame to its bottom.
    Colours(Vec<Colour>),
    /// A picture, which is cropped to fill the frame.
    Picture(Asset<Bitmap>),
}

impl FromStr for Background {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Self, ColourError> {
        // A colour's only dots are in numbers, so an extension of letters marks a file.
        let path = PathBuf::from(text);
        let extension = path.extension().and_then(|extension| extension.to_str());
        let is_file = extension.is_some_and(|it| it.starts_with(char::is_alphabetic));
        match Colour::list(text) {
            Ok(colours) => Ok(Self::Colours(colours)),
            Err(_) if is_file || text.contains(['/', '\\']) => {
                Ok(Self::Picture(Asset::named(path)))
            }
            Err(error) => Err(error),
        }
    }
}

impl Value for Background {
    fn kind() -> Kind {
        Kind::Background
    }

    fn typed(&self) -> String {
        match self {
            Self::Colours(colours) => colours.typed(),
            Self::Picture(picture) => picture.typed(),
        }
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::Colours(_) => Vec::new(),
            Self::Picture(picture) => picture.paths_mut(),
        }
    }
}

impl Serialize for Background {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Colours(colours) => colours.serialize(writer),
            Self::Picture(picture) => picture.serialize(writer),
        }
    }
}

impl<'de> Deserialize<'de> for Background {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(BackgroundVisitor)
    }
}

struct BackgroundVisitor;

impl<'de> de::Visitor<'de> for BackgroundVisitor {
    type Value = Background;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a colour in quotes, a list of colours, or a picture's file name in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Background, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Background, A::Error> {
        let colours = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        if colours.is_empty() {
            return Err(de::Error::invalid_length(0, &self));
        }
        Ok(Background::Colours(colours))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_background_is_colours_or_a_file_and_reads_back() {
        let (red, blue) = (Colour([255, 0, 0]), Colour([0, 0, 255]));
        for (text, meant) in [
            ("red", Background::Colours(vec![red])),
            ("rgb(255.0, 0, 0), blue", Background::Colours(vec![red, blue])),
            ("red, too.PNG", Background::Picture(Asset::named("red, too.PNG"))),
        ] {
            assert_eq!(text.parse().as_ref(), Ok(&meant));
            let saved = serde_json::to_string(&meant).unwrap();
            assert_eq!(serde_json::from_str::<Background>(&saved).unwrap(), meant);
        }
        assert!("reddish".parse::<Background>().is_err());
    }
}
