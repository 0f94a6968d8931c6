//! Where some artwork stands on a page.

use retrograde_core::Vec2;
use retrograde_core::design::direction;
use retrograde_show::look::{Bitmap, BoardPicture};
use retrograde_show::pixels::svg::tiny_skia::{
    ColorU8, FilterQuality, Pixmap, PixmapPaint, Transform,
};

/// The fewest pixels along the longer side of a turned picture. With fewer its edges would be jagged.
const LEAST_TURNED: u32 = 1024;

/// Scales and turns artwork about a point of its own, and puts that point at a place on the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placing {
    pub from: Vec2,
    pub to: Vec2,
    pub scale: f64,
    /// Degrees anticlockwise.
    pub angle: f64,
}

impl Placing {
    /// Only moves it.
    pub fn shift(offset: Vec2) -> Self {
        Self { from: Vec2::zeros(), to: offset, scale: 1.0, angle: 0.0 }
    }

    pub fn point(&self, point: Vec2) -> Vec2 {
        let (offset, across) = ((point - self.from) * self.scale, direction(self.angle));
        self.to + across * offset.x + Vec2::new(-across.y, across.x) * offset.y
    }

    /// The picture in its place. One that is turned is painted again, since pictures stand upright.
    pub fn picture(&self, picture: &BoardPicture) -> Option<BoardPicture> {
        if self.angle % 360.0 == 0.0 {
            return Some(picture.moved(|corner| self.point(corner)));
        }
        let ((low, high), (width, height)) = (picture.corners(), picture.pixels.size());
        let [upper_left, upper_right, lower_left, lower_right] =
            [Vec2::new(low.x, high.y), high, low, Vec2::new(high.x, low.y)]
                .map(|it| self.point(it));
        let low = upper_left.inf(&upper_right).inf(&lower_left).inf(&lower_right);
        let high = upper_left.sup(&upper_right).sup(&lower_left).sup(&lower_right);
        let longer = (upper_right - upper_left).norm().max((lower_left - upper_left).norm());
        let size = ((high - low) * (f64::from(width.max(height).max(LEAST_TURNED)) / longer))
            .map(f64::ceil);
        // A step on the page, in the new picture's pixels with y down.
        let in_pixels = |step: Vec2| {
            let step = step.component_mul(&size).component_div(&(high - low));
            (step.x as f32, -step.y as f32)
        };
        let across = in_pixels((upper_right - upper_left) / f64::from(width));
        let down = in_pixels((lower_left - upper_left) / f64::from(height));
        let corner = in_pixels(upper_left - Vec2::new(low.x, high.y));
        let turn = Transform::from_row(across.0, across.1, down.0, down.1, corner.0, corner.1);

        let mut upright = Pixmap::new(width, height)?;
        let (pixels, _) = picture.pixels.pixels().as_chunks::<4>();
        for (pixel, &[red, green, blue, alpha]) in upright.pixels_mut().iter_mut().zip(pixels) {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        let mut turned = Pixmap::new(size.x as u32, size.y as u32)?;
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        turned.draw_pixmap(0, 0, upright.as_ref(), &paint, turn, None);
        let size = (turned.width(), turned.height());
        Some(BoardPicture::new((low, high), Bitmap::new(size, turned.take_demultiplied())?))
    }
}
