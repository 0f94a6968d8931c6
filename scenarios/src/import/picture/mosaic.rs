//! A picture as columns of coloured marbles.

use retrograde_core::BIN_WIDTH;
use retrograde_show::look::Colour;
use retrograde_show::pixels::{RgbaImage, resized};

use super::{OPAQUE, Picture, PictureError, backing};
use crate::limits;

/// The most marbles that a picture gets unless the user says otherwise: 100 by 100.
pub(crate) const DEFAULT_MARBLES: u32 = 10_000;

/// The marbles of a picture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mosaic {
    /// The colours of each column from the left, each from the bottom up.
    pub piles: Vec<Vec<[u8; 3]>>,
}

impl Mosaic {
    /// A marble for each opaque pixel.
    pub fn of(pixels: &RgbaImage) -> Self {
        let pile = |x| {
            let column = (0..pixels.height()).rev().map(|y| pixels[(x, y)].0);
            column.filter(|pixel| pixel[3] >= OPAQUE).map(|[r, g, b, _]| [r, g, b]).collect()
        };
        Self { piles: (0..pixels.width()).map(pile).collect() }
    }

    /// The height of its tallest pile.
    pub fn rows(&self) -> usize {
        self.piles.iter().map(Vec::len).max().unwrap_or(0)
    }
}

/// How many piles give so many `marbles` the shape `aspect`. A bin is a little wider than a marble.
pub(crate) fn columns_for(marbles: usize, aspect: f64) -> usize {
    ((marbles as f64 * aspect / BIN_WIDTH).sqrt().round() as usize).clamp(1, marbles.max(1))
}

impl Picture {
    /// The picture as at most `most` marbles, and a line that says how it was scaled, if it was.
    ///
    /// A silhouette shapes the piles. Any other picture fills its rectangle, with marbles of the
    /// `chosen` backing, or of one that contrasts with it, where it is transparent.
    pub fn mosaic(
        &self,
        most: u32,
        chosen: Option<Colour>,
    ) -> Result<(Mosaic, Option<String>), PictureError> {
        let opaque = |pixels: &RgbaImage| pixels.pixels().filter(|it| it[3] >= OPAQUE).count();
        let mut fitted = self.fitted(most, opaque);
        if chosen.is_some() || backing::has_overhang(&fitted) {
            fitted = self.fitted(most, |pixels| pixels.pixels().len());
            let colour = chosen.unwrap_or_else(|| backing::contrasting(&fitted));
            backing::back(&mut fitted, colour);
        }
        let ((columns, rows), count) = (fitted.dimensions(), opaque(&fitted));
        if count == 0 {
            return Err(PictureError::TooFaint(columns, rows));
        }
        let scaled = (fitted.dimensions() != self.pixels.dimensions()).then(|| {
            format!(
                "scaled down to {columns} by {rows}, which is {count} marbles; `marbles` sets how many"
            )
        });
        Ok((Mosaic::of(&fitted), scaled))
    }

    /// The picture as exactly so many piles of so many marbles.
    pub fn rectangle(&self, columns: u32, rows: u32, chosen: Option<Colour>) -> Mosaic {
        let mut pixels = resized(&self.pixels, columns, rows);
        let colour = chosen.unwrap_or_else(|| backing::contrasting(&pixels));
        backing::back(&mut pixels, colour);
        Mosaic::of(&pixels)
    }

    /// Its own pixels if they take few enough `marbles`. If not, they are scaled down until they do,
    /// to a grid on which the piles have the picture's proportions.
    fn fitted(&self, most: u32, marbles: impl Fn(&RgbaImage) -> usize) -> RgbaImage {
        let (width, height) = self.pixels.dimensions();
        let excess = |marbles: usize| (marbles as f64 / f64::from(most)).sqrt();
        let (count, side) = (marbles(&self.pixels), f64::from(limits::PICTURE_SIDE));
        if self.is_original && excess(count) <= 1.0 && f64::from(width.max(height)) <= side {
            return self.pixels.clone();
        }
        let size = [f64::from(width) / BIN_WIDTH, f64::from(height)];
        let mut shrink =
            (excess(count) / BIN_WIDTH.sqrt()).max(size[0].max(size[1]) / side).max(1.0);
        loop {
            let [columns, rows] = size.map(|length| ((length / shrink) as u32).max(1));
            let small = resized(&self.pixels, columns, rows);
            match marbles(&small) {
                // Soft edges can round up to more marbles than the area promised.
                count if count > most as usize => shrink *= excess(count).max(1.01),
                _ => return small,
            }
        }
    }
}
