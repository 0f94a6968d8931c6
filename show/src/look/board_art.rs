//! The artwork of a drawn board, and which of the board's pegs and walls it stands for.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use retrograde_core::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Bitmap, Colour};
use crate::embedded::png;
use crate::pixels::Decoded;

/// How a drawn board looks. Pegs and walls are indexed as a take's are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardArt {
    /// Its pictures, from the hindmost.
    pub pictures: Vec<BoardPicture>,
    /// The pegs that the pictures show, in order. The theme does not draw them again.
    pub pictured_pegs: Vec<usize>,
    /// The walls that are the outlines of shapes in the pictures, in order.
    pub pictured_walls: Vec<usize>,
    /// All the walls that were drawn, as against the sides, dividers and pads. They light up when hit.
    pub drawn_walls: Range<usize>,
}

impl BoardArt {
    /// Whether the board has no picture and no wall of its own.
    pub fn is_empty(&self) -> bool {
        self.pictures.is_empty() && self.drawn_walls.is_empty()
    }
}

/// An upright picture on a board. It is saved as the pixels that are shown, in a PNG, and never as
/// the file that it came from, which may hold hidden layers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardPicture {
    /// Its left, bottom, right and top edges.
    pub area: [f64; 4],
    /// Its pixels.
    #[serde(rename = "png", serialize_with = "write_png", deserialize_with = "read_png")]
    pub pixels: Bitmap,
}

impl BoardPicture {
    /// The picture that lies between a lower left and an upper right corner.
    pub fn new((low, high): (Vec2, Vec2), pixels: Bitmap) -> Self {
        Self { area: [low.x, low.y, high.x, high.y], pixels }
    }

    /// Its lower left and upper right corners.
    pub fn corners(&self) -> (Vec2, Vec2) {
        let [left, bottom, right, top] = self.area;
        (Vec2::new(left, bottom), Vec2::new(right, top))
    }

    /// The same picture with its corners moved by `place`, which may scale but not turn.
    pub fn moved(&self, place: impl Fn(Vec2) -> Vec2) -> Self {
        let (low, high) = self.corners();
        Self::new((place(low), place(high)), self.pixels.clone())
    }

    /// Its colour at a place, unless it is mostly clear there.
    pub fn colour_at(&self, place: Vec2) -> Option<Colour> {
        let ([left, bottom, right, top], (width, height)) = (self.area, self.pixels.size());
        let index = |share: f64, count: u32| {
            (0.0..1.0).contains(&share).then_some((share * f64::from(count)) as usize)
        };
        let column = index((place.x - left) / (right - left), width)?;
        let row = index((top - place.y) / (top - bottom), height)?;
        let (pixels, _) = self.pixels.pixels().as_chunks::<4>();
        let &[red, green, blue, alpha] = pixels.get(row * width as usize + column)?;
        (alpha > u8::MAX / 2).then_some(Colour([red, green, blue]))
    }
}

fn write_png<S: Serializer>(pixels: &Bitmap, writer: S) -> Result<S::Ok, S::Error> {
    let file =
        png(pixels, pixels.size()).ok_or_else(|| ser::Error::custom("a picture has no PNG"))?;
    writer.serialize_str(&BASE64_STANDARD.encode(file))
}

fn read_png<'de, D: Deserializer<'de>>(reader: D) -> Result<Bitmap, D::Error> {
    let file = BASE64_STANDARD.decode(String::deserialize(reader)?).ok();
    let pixels = file.and_then(|file| Decoded::new(&file, 1).ok()).map(|it| it.pixels);
    let bitmap = pixels.and_then(|pixels| Bitmap::new(pixels.dimensions(), pixels.into_raw()));
    bitmap.ok_or_else(|| de::Error::custom("a picture of its board is damaged"))
}
