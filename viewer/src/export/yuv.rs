//! Frames as video codecs take them. Converting here, on the threads that draw, is far quicker than
//! leaving it to ffmpeg, and leaves three eighths as many bytes for the pipe.
//!
//! The `yuv` crate does this too, but takes longer to compile than any other part of the program.

use fearless_simd::Level;

/// The shares of red, green and blue in brightness, by ITU-R BT.709.
const RED: f64 = 0.2126;
const BLUE: f64 = 0.0722;
const GREEN: f64 = 1.0 - RED - BLUE;
/// The bits after the point, in a plane's weights.
const FRACTION_BITS: u32 = 16;

/// Y′ runs from 16 to 235. Cb and Cr are B′ − Y′ and R′ − Y′, scaled to run from 16 to 240.
const LUMA: Plane = Plane::new(16, 219.0, [RED, GREEN, BLUE]);
const BLUENESS: Plane = Plane::new(128, 112.0 / (1.0 - BLUE), [-RED, -GREEN, 1.0 - BLUE]);
const REDNESS: Plane = Plane::new(128, 112.0 / (1.0 - RED), [1.0 - RED, -GREEN, -BLUE]);

type Pixel = [u8; 4];

/// How one plane's values follow from red, green and blue.
struct Plane {
    of_black: i32,
    weights: [i32; 3],
}

impl Plane {
    const fn new(of_black: i32, gain: f64, [red, green, blue]: [f64; 3]) -> Self {
        let scale = gain / 255.0 * (1 << FRACTION_BITS) as f64;
        let weights = [(red * scale).round(), (green * scale).round(), (blue * scale).round()];
        Self { of_black, weights: [weights[0] as i32, weights[1] as i32, weights[2] as i32] }
    }

    /// The value for the mean of `N` pixels, rounded. `N` is 1 or 4.
    #[inline(always)]
    fn value<const N: usize>(&self, pixels: [Pixel; N]) -> u8 {
        // Red and blue are summed side by side in one word, which keeps the loops vectorised.
        let (mut red_and_blue, mut green) = (0, 0);
        for pixel in pixels {
            let word = u32::from_le_bytes(pixel);
            red_and_blue += (word & 0x00ff_00ff) as i32;
            green += (word >> 8 & 0xff) as i32;
        }
        let sum = self.weights[0] * (red_and_blue & 0xffff)
            + self.weights[1] * green
            + self.weights[2] * (red_and_blue >> 16);
        let bits = FRACTION_BITS + N.ilog2();
        (self.of_black + ((sum + (1 << (bits - 1))) >> bits)) as u8
    }
}

/// Converts RGBA to planar 4:2:0, with the BT.709 matrix and in the limited range.
pub fn convert(rgba: &[u8], (width, height): (u32, u32), planes: &mut Vec<u8>) {
    let (width, height) = (width as usize, height as usize);
    let half_width = width.div_ceil(2);
    let quarter = half_width * height.div_ceil(2);
    planes.resize(width * height + 2 * quarter, 0);
    let (luma, chroma) = planes.split_at_mut(width * height);
    let (blueness, redness) = chroma.split_at_mut(quarter);

    let strips = rgba.as_chunks().0.chunks(2 * width).zip(luma.chunks_mut(2 * width));
    let chroma_rows = blueness.chunks_mut(half_width).zip(redness.chunks_mut(half_width));
    let level = Level::new();
    for ((pixels, luma), (blueness, redness)) in strips.zip(chroma_rows) {
        fearless_simd::dispatch!(level, _ => convert_strip(pixels, width, luma, blueness, redness));
    }
}

/// Converts two rows of pixels. A last row or column that has no neighbour counts twice.
#[inline(always)]
fn convert_strip(
    pixels: &[Pixel],
    width: usize,
    luma: &mut [u8],
    blueness: &mut [u8],
    redness: &mut [u8],
) {
    for (luma, &pixel) in luma.iter_mut().zip(pixels) {
        *luma = LUMA.value([pixel]);
    }
    let (upper, upper_end) = pixels[..width].as_chunks();
    let (lower, lower_end) = pixels[pixels.len() - width..].as_chunks();
    let chroma = blueness.iter_mut().zip(redness.iter_mut());
    for ((blueness, redness), (&[a, b], &[c, d])) in chroma.zip(upper.iter().zip(lower)) {
        *blueness = BLUENESS.value([a, b, c, d]);
        *redness = REDNESS.value([a, b, c, d]);
    }
    if let (&[above], &[below]) = (upper_end, lower_end) {
        blueness[upper.len()] = BLUENESS.value([above, above, below, below]);
        redness[upper.len()] = REDNESS.value([above, above, below, below]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(rgba: &[u8], size: (u32, u32)) -> Vec<u8> {
        let mut planes = Vec::new();
        convert(rgba, size, &mut planes);
        planes
    }

    #[test]
    fn colour_bars_have_the_values_that_bt709_gives_them_even_in_a_frame_with_odd_sides() {
        for ([red, green, blue], [luma, blueness, redness]) in [
            ([255, 255, 255], [235_u8, 128, 128]),
            ([255, 255, 0], [219, 16, 138]),
            ([0, 255, 255], [188, 154, 16]),
            ([0, 255, 0], [173, 42, 26]),
            ([255, 0, 255], [78, 214, 230]),
            ([255, 0, 0], [63, 102, 240]),
            ([0, 0, 255], [32, 240, 118]),
            ([0, 0, 0], [16, 128, 128]),
        ] {
            let wanted = [vec![luma; 105], vec![blueness; 36], vec![redness; 36]].concat();
            assert_eq!(converted(&[red, green, blue, 255].repeat(35 * 3), (35, 3)), wanted);
        }
    }

    #[test]
    fn each_square_of_four_pixels_has_its_own_mean_colour() {
        let [red, cyan, blue] = [[255, 0, 0, 255], [0, 255, 255, 255], [0, 0, 255, 255]];
        let rows = [[red, cyan, blue], [red, cyan, blue], [red, red, cyan]];
        let planes = converted(rows.as_flattened().as_flattened(), (3, 3));
        assert_eq!(planes[..9], [63, 188, 32, 63, 188, 32, 63, 63, 188]);
        assert_eq!(planes[9..], [128, 240, 102, 154, 128, 118, 240, 16]);
    }
}
