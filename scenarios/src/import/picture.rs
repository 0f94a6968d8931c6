//! A picture as columns of coloured marbles.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Rgba, RgbaImage};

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
                "scaled down to {columns} by {rows}, which is {count} marbles; `marbles` sets how many"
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
fn fit(picture: RgbaImage, most_marbles: u32) -> Result<RgbaImage, PictureError> {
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
    loop {
        let [columns, rows] =
            [width, height].map(|side| ((f64::from(side) / shrink) as u32).max(1));
        let small = averaged(&picture, columns, rows);
        match marbles_in(&small) {
            0 => return Err(PictureError::TooFaint(columns, rows)),
            // Soft edges can round up to more marbles than the area promised.
            marbles if marbles > most_marbles as usize => shrink *= excess(marbles).max(1.01),
            _ => return Ok(small),
        }
    }
}

/// Each new pixel is the mean of those that it covers. Colours are weighed by their alpha, which
/// the `image` crate's filters do not do, so that clear pixels cannot stain a silhouette's edge.
fn averaged(picture: &RgbaImage, columns: u32, rows: u32) -> RgbaImage {
    let covered = |cell: u32, cells: u32, side: u32| {
        let edge = |cell: u32| (u64::from(cell) * u64::from(side) / u64::from(cells)) as u32;
        edge(cell)..edge(cell + 1)
    };
    RgbaImage::from_fn(columns, rows, |column, row| {
        let (mut colour, mut weight, mut count) = ([0; 3], 0, 0);
        for y in covered(row, rows, picture.height()) {
            for x in covered(column, columns, picture.width()) {
                let [red, green, blue, alpha] = picture[(x, y)].0.map(u64::from);
                colour =
                    [colour[0] + red * alpha, colour[1] + green * alpha, colour[2] + blue * alpha];
                (weight, count) = (weight + alpha, count + 1);
            }
        }
        let mean = |sum: u64, count: u64| ((sum + count / 2) / count.max(1)) as u8;
        let [red, green, blue] = colour.map(|sum| mean(sum, weight));
        Rgba([red, green, blue, mean(weight, count)])
    })
}
