//! A logo as points in mid-air.

use image::{GrayImage, Luma};
use retrograde_core::Vec2;
use retrograde_show::pixels::{RgbaImage, bounds_of, cropped};

use super::ground::without_ground;
use super::{OPAQUE, Picture, PictureError, backing, scaled, spread};

/// The longer side at which a figure is looked at, in pixels.
const SIDE: f64 = 600.0;

/// The least distance between points, in those pixels.
const LEAST_PITCH: f64 = 3.0;

/// Halvings in the search for the distance at which there are as many points as were asked for.
const HALVINGS: usize = 10;

/// The widest spread of the channels in a colour that still counts as grey.
const GREY: u8 = 24;

/// The luminances under which a marble would be lost on a dark ground, and over which on a light one.
const TOO_DARK: f64 = 0.03;
const TOO_LIGHT: f64 = 0.85;

/// Points that are spread over a picture's figure.
pub(crate) struct Figure {
    /// With y up.
    pub points: Vec<Vec2>,
    colours: Vec<[u8; 3]>,
}

impl Figure {
    /// Points about `pitch` pixels apart over all that is opaque, unless there is room for none.
    pub fn spread(pixels: &RgbaImage, pitch: f64) -> Option<Self> {
        Self::at(&spread::evenly(&ink_of(pixels), pitch), pixels, pitch)
    }

    /// A point on each opaque pixel, if there is one.
    pub fn dotted(pixels: &RgbaImage) -> Option<Self> {
        let dots = pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= OPAQUE);
        Self::at(&Vec::from_iter(dots.map(|(x, y, _)| Vec2::new(x.into(), y.into()))), pixels, 0.0)
    }

    fn at(points: &[Vec2], pixels: &RgbaImage, pitch: f64) -> Option<Self> {
        (!points.is_empty()).then(|| Self {
            colours: points.iter().map(|&point| colour_near(pixels, point, pitch)).collect(),
            points: points.iter().map(|point| Vec2::new(point.x, -point.y)).collect(),
        })
    }

    /// The colour of each point, with black made white on a dark ground and the reverse on a light
    /// one. A figure of one grey has none, and takes the palette's.
    pub fn colours(&self, is_ground_dark: bool) -> Option<Vec<[u8; 3]>> {
        let channels = || self.colours.iter().flatten();
        let range = channels().max()? - channels().min()?;
        let visible = |&colour: &[u8; 3]| match backing::luminance(colour) {
            light if is_ground_dark && light < TOO_DARK => [0xee, 0xf0, 0xf6],
            light if !is_ground_dark && light > TOO_LIGHT => [0x2a, 0x2e, 0x3a],
            _ => colour,
        };
        (range > GREY).then(|| self.colours.iter().map(visible).collect())
    }
}

impl Picture {
    /// At most `most` points, spread evenly over what is opaque. If all is, they cover what differs
    /// from the colour round the edge.
    pub fn figure(&self, most: usize) -> Result<Figure, PictureError> {
        let pixels = without_ground(&self.pixels);
        let bounds = bounds_of(&pixels, |pixel| pixel[3] >= OPAQUE);
        let cropped = cropped(&pixels, bounds.ok_or(PictureError::NoFigure)?);
        let pixels = scaled(&cropped, SIDE / f64::from(cropped.width().max(cropped.height())));
        let ink = ink_of(&pixels);
        let (mut close, mut far) = (LEAST_PITCH, 2.0 * SIDE);
        for _ in 0..HALVINGS {
            let middle = (close * far).sqrt();
            *(if spread::laid(&ink, middle).len() > most { &mut close } else { &mut far }) = middle;
        }
        Figure::spread(&pixels, far).ok_or(PictureError::NoFigure)
    }
}

/// How much of each pixel is covered.
fn ink_of(pixels: &RgbaImage) -> GrayImage {
    GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| Luma([pixels[(x, y)][3]]))
}

/// The colour of the most opaque pixel near a point, and of those the nearest. A point on a bend
/// may lie just off its stroke.
fn colour_near(pixels: &RgbaImage, point: Vec2, pitch: f64) -> [u8; 3] {
    let offsets = [0.0, -0.2, 0.2, -0.4, 0.4].map(|share| share * pitch);
    let near = offsets.iter().flat_map(|y| offsets.map(|x| (point.x + x, point.y + y)));
    let found = near.filter_map(|(x, y)| pixels.get_pixel_checked(x as u32, y as u32));
    let [red, green, blue, _] = found.min_by_key(|it| u8::MAX - it[3]).map_or([0; 4], |it| it.0);
    [red, green, blue]
}
