//! Pixels that shapes are made from: grounds, logos, words and the skins of spheres.

use std::fmt;
use std::sync::Arc;

/// Rows of premultiplied RGBA pixels. Clones share them.
#[derive(Clone)]
pub(crate) struct Image(Arc<Rows>);

struct Rows {
    width: usize,
    is_opaque: bool,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// The image whose pixel at a column and a row is given by `pixel`. It has one at least.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        Self(Arc::new(Rows { width, is_opaque, pixels }))
    }

    /// A pixel with straight alpha, as an image holds it.
    pub fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
        let weighed = |part: u8| ((u16::from(part) * u16::from(alpha) + 127) / 255) as u8;
        [weighed(red), weighed(green), weighed(blue), alpha]
    }

    pub fn width(&self) -> usize {
        self.0.width
    }

    pub fn height(&self) -> usize {
        self.0.pixels.len() / self.0.width
    }

    pub fn is_opaque(&self) -> bool {
        self.0.is_opaque
    }

    #[cfg(feature = "window")]
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.0.pixels
    }

    pub fn row(&self, y: usize) -> &[[u8; 4]] {
        &self.0.pixels[y * self.0.width..][..self.0.width]
    }

    /// A number that its clones share, and that no other image has while it lives.
    #[cfg(feature = "window")]
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Image({}x{})", self.width(), self.height())
    }
}
