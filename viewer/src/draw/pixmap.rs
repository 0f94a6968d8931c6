//! Paints a canvas into memory.

use fearless_simd::Level;

use super::stamp::Brush;
use super::{Canvas, Shape, Size};

/// The longest side of a frame, in pixels: twice that of 8K.
const LONGEST_SIDE: u16 = 16_384;

/// Rows of premultiplied RGBA pixels.
#[derive(Clone)]
pub(crate) struct Pixmap {
    width: u16,
    height: u16,
    pixels: Vec<[u8; 4]>,
}

impl Pixmap {
    /// Clear pixels. Each side is held between 1 and 16,384.
    pub fn new(size: Size) -> Self {
        let [width, height] =
            [size.width, size.height].map(|side| (side as u16).clamp(1, LONGEST_SIDE));
        Self { width, height, pixels: vec![[0; 4]; usize::from(width) * usize::from(height)] }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn clear(&mut self) {
        self.pixels.fill([0; 4]);
    }

    /// Takes the pixels of another of the same size.
    pub fn copy_from(&mut self, other: &Self) {
        self.pixels.copy_from_slice(&other.pixels);
    }

    /// Takes opaque RGBA pixels, as far as there are any.
    pub fn fill_from(&mut self, bytes: &[u8]) {
        self.pixels.iter_mut().zip(bytes.as_chunks().0).for_each(|(own, &pixel)| *own = pixel);
    }

    /// Divides the opacity out of each pixel, as files and ffmpeg expect, and then scales it.
    pub fn straighten(&mut self, opacity: f64) {
        for pixel in self.pixels.iter_mut().filter(|pixel| (1..u8::MAX).contains(&pixel[3])) {
            let alpha = u16::from(pixel[3]);
            for part in &mut pixel[..3] {
                *part = ((u16::from(*part) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        for pixel in self.pixels.iter_mut().filter(|_| opacity < 1.0) {
            pixel[3] = (f64::from(pixel[3]) * opacity).round() as u8;
        }
    }

    /// Paints `canvas` over what it already holds.
    pub fn paint(&mut self, canvas: &Canvas) {
        let (level, width) = (Level::new(), self.width.into());
        for (shape, blend) in canvas.shapes() {
            let mut brush = Brush { pixels: &mut self.pixels, width, level, blend: *blend };
            match *shape {
                Shape::Slab { area, corner, blur, top, bottom } => {
                    brush.slab(area, corner, blur, [top, bottom]);
                }
                Shape::Ring { centre, radius, half_width, colour } => {
                    brush.ring(centre, radius, half_width, colour);
                }
                Shape::Stroke { from, to, half_width, cap, colour } => {
                    brush.stroke([from, to], half_width, cap, colour);
                }
                Shape::Polygon { ref points, colour } => brush.polygon(points, colour),
                Shape::Ball { centre, radius, colour, gloss } => {
                    brush.ball(centre, radius, colour, gloss);
                }
                Shape::Sphere { centre, radius, colour, ref skin } => {
                    brush.sphere(centre, radius, colour, skin);
                }
                Shape::Glow { centre, radii, colour } => brush.glow(centre, radii, colour),
                Shape::Streak { from, to, colour } => brush.streak(from, to, colour),
                Shape::Picture { area, ref image, tint } => brush.picture(area, image, tint),
            }
        }
    }
}

/// Paints a canvas on clear pixels.
#[cfg(any(test, feature = "window"))]
pub(crate) fn rasterise(canvas: &Canvas) -> Pixmap {
    let mut pixmap = Pixmap::new(canvas.area().size());
    pixmap.paint(canvas);
    pixmap
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::draw::{Blend, Image, Material, Point, Rect, Rgba};

    fn painted(draw: impl FnOnce(&mut Canvas)) -> Pixmap {
        let mut canvas = Canvas::new((101.0, 90.0));
        draw(&mut canvas);
        rasterise(&canvas)
    }

    #[test]
    fn each_shape_covers_its_own_area() {
        const WHITE: Rgba = Rgba::WHITE;
        const AT: Point = Point::new(50.3, 40.6);
        const TRIANGLE: [(f64, f64); 3] = [(10.0, 10.5), (90.0, 10.5), (33.0, 70.5)];
        type Draw = fn(&mut Canvas);
        let shapes: [(Draw, f64); 7] = [
            (|it| it.rect(Rect::new(3.3, 4.5, 63.3, 24.25), WHITE), 60.0 * 19.75),
            (|it| it.disc(AT, 30.0, WHITE), PI * 900.0),
            (|it| it.sphere(AT, 30.0, WHITE, Material::Glass), PI * 900.0),
            (|it| it.ring(AT, 30.0, 3.0, WHITE), PI * 180.0),
            (|it| it.line((10.0, 10.0), (70.0, 55.0), 4.0, WHITE), 300.0 + PI * 4.0),
            (|it| it.line((90.0, 10.0), (10.0, 10.0), 4.0, WHITE), 320.0 + PI * 4.0),
            (|it| it.polygon(TRIANGLE.map(Point::from), WHITE), 2400.0),
        ];
        for (index, (draw, area)) in shapes.into_iter().enumerate() {
            let cover: f64 = painted(draw).pixels.iter().map(|it| f64::from(it[3]) / 255.0).sum();
            assert!((cover / area - 1.0).abs() < 0.01, "shape {index} covers {cover} of {area}");
        }
    }

    #[test]
    fn light_brightens_where_paint_covers() {
        let red_on_blue = |blend| {
            let pixmap = painted(|canvas| {
                canvas.rect(canvas.area(), Rgba::hex(0x0000ff));
                canvas.blended(blend, |canvas| canvas.disc((0.0, 0.0), 9.0, Rgba::hex(0xff0000)));
            });
            pixmap.pixels[0]
        };
        assert_eq!(red_on_blue(Blend::Paint), [255, 0, 0, 255]);
        assert_eq!(red_on_blue(Blend::Light), [255, 0, 255, 255]);
    }

    #[test]
    fn a_picture_is_copied_at_its_own_size_and_blended_when_stretched() {
        let image = Image::from_fn(2, 1, |x, _| [200 * x as u8, 0, 0, 255]);
        let reds = |area| {
            let pixmap = painted(|canvas| canvas.picture(area, &image, Rgba::WHITE));
            pixmap.pixels[..4].iter().map(|pixel| pixel[0]).collect::<Vec<_>>()
        };
        assert_eq!(reds(Rect::new(-1.0, 0.0, 1.0, 1.0)), [200, 0, 0, 0]);
        assert_eq!(reds(Rect::new(0.0, 0.0, 4.0, 1.0)), [0, 50, 150, 200]);
    }
}
