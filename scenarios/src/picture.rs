//! A picture as columns of coloured marbles.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage, imageops};

use crate::limits;

/// The most marbles that a picture gets unless the user says otherwise: 100 by 100.
pub(crate) const DEFAULT_MARBLES: u32 = 10_000;
/// The least alpha of a pixel that gets a marble.
const OPAQUE: u8 = 128;

/// Why some bytes give no picture.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("this is not a PNG or JPEG picture; convert it to one of those")]
    Format,
    #[error("the picture is damaged ({}); save it again", .0.to_string().trim())]
    Damaged(ImageError),
    #[error(
        "the picture is too large: the limits are {} megapixels and {} MB when unpacked; scale it down",
        limits::PICTURE_PIXELS / 1_000_000, limits::DECODED_BYTES / 1_000_000
    )]
    TooLarge,
    #[error("the picture is transparent all over, so it has no marbles")]
    Transparent,
    #[error("at {0} by {1} marbles the picture's lines are too thin to show; raise `marbles`")]
    TooFaint(u32, u32),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::Format,
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other),
        }
    }
}

/// The marbles of a picture.
pub(crate) struct Mosaic {
    /// How many each column has, from the left.
    pub counts: Vec<u32>,
    /// Their colours, column by column, from the bottom up.
    pub colours: Vec<[u8; 3]>,
    /// A line that says how the picture was scaled, if it was.
    pub changes: Option<String>,
}

impl Mosaic {
    /// Reads a PNG or JPEG picture, the right way up, as at most `most_marbles` marbles.
    pub fn read(bytes: &[u8], most_marbles: u32) -> Result<Self, PictureError> {
        let format = image::guess_format(bytes)?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > limits::PICTURE_PIXELS
            || decoder.total_bytes() > limits::DECODED_BYTES
        {
            return Err(PictureError::TooLarge);
        }
        let orientation = decoder.orientation()?;
        let full = DynamicImage::from_decoder(decoder)?.into_rgba8();

        let mut fitted = DynamicImage::from(fit(full, most_marbles)?);
        let scaled = (fitted.width(), fitted.height()) != (width, height);
        fitted.apply_orientation(orientation);
        let mut mosaic = Self::of(&fitted.to_rgba8());
        if scaled {
            let (columns, rows, count) = (fitted.width(), fitted.height(), mosaic.colours.len());
            mosaic.changes = Some(format!(
                "scaled down to {columns} by {rows}, which is {count} marbles; `--marbles` sets how many"
            ));
        }
        Ok(mosaic)
    }

    fn of(picture: &RgbaImage) -> Self {
        let mut mosaic = Self { counts: Vec::new(), colours: Vec::new(), changes: None };
        for x in 0..picture.width() {
            let before = mosaic.colours.len();
            let column = (0..picture.height()).rev().map(|y| picture[(x, y)].0);
            mosaic.colours.extend(column.filter(|p| p[3] >= OPAQUE).map(|[r, g, b, _]| [r, g, b]));
            mosaic.counts.push((mosaic.colours.len() - before) as u32);
        }
        mosaic
    }
}

fn marbles_in(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[3] >= OPAQUE).count()
}

/// The picture itself if it is small enough, or else scaled down until it is.
fn fit(mut picture: RgbaImage, most_marbles: u32) -> Result<RgbaImage, PictureError> {
    let (width, height) = picture.dimensions();
    let excess = |marbles: usize| (marbles as f64 / f64::from(most_marbles)).sqrt();
    let marbles = marbles_in(&picture);
    let mut shrink =
        excess(marbles).max(f64::from(width.max(height)) / f64::from(limits::PICTURE_SIDE));
    if marbles == 0 {
        return Err(PictureError::Transparent);
    }
    if shrink <= 1.0 {
        return Ok(picture);
    }
    // Colours are averaged by their alpha, so that those of clear pixels do not stain the edges.
    scale_colours(&mut picture, |colour, alpha| (colour * alpha + 127) / 255);
    loop {
        let [columns, rows] =
            [width, height].map(|side| ((f64::from(side) / shrink) as u32).max(1));
        let mut small = imageops::thumbnail(&picture, columns, rows);
        match marbles_in(&small) {
            0 => return Err(PictureError::TooFaint(columns, rows)),
            // Soft edges can round up to more marbles than the area promised.
            marbles if marbles > most_marbles as usize => shrink *= excess(marbles).max(1.01),
            _ => {
                scale_colours(&mut small, |colour, alpha| {
                    (colour * 255 + alpha / 2) / alpha.max(1)
                });
                return Ok(small);
            }
        }
    }
}

fn scale_colours(picture: &mut RgbaImage, scale: impl Fn(u32, u32) -> u32) {
    for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let [colours @ .., alpha] = &mut pixel.0;
        for colour in colours {
            *colour = scale(u32::from(*colour), u32::from(*alpha)).min(255) as u8;
        }
    }
}
