//! Scaling in linear light.
//!
//! The eye adds up light, and sRGB values are not proportional to light. So a fine checker of black
//! and white looks like the grey 188, and not like 128.

use std::sync::LazyLock;

use image::{Rgba, RgbaImage};

/// The light of each sRGB value, by the curve of IEC 61966-2-1.
static LIGHT: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|value| match value as f64 / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        bright => libm::pow((bright + 0.055) / 1.055, 2.4),
    })
});

/// The light of an sRGB value, from 0 to 1.
pub fn linear(value: u8) -> f64 {
    LIGHT[usize::from(value)]
}

/// The sRGB value whose light is nearest to this.
pub fn encoded(light: f64) -> u8 {
    let above = LIGHT.partition_point(|&step| step < light).clamp(1, 255);
    (above - usize::from(light - LIGHT[above - 1] < LIGHT[above] - light)) as u8
}

/// The picture at another size. Each new pixel is the mean of the area that it covers. Colours are
/// weighed by their alpha, so that clear pixels cannot stain a silhouette's edge.
pub fn resized(picture: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    if picture.dimensions() == (width, height) {
        return picture.clone();
    }
    let (columns, rows) = (shares(picture.width(), width), shares(picture.height(), height));
    let light = &*LIGHT;
    RgbaImage::from_fn(width, height, |column, row| {
        let (mut sums, mut cover) = ([0.0; 3], 0.0);
        for &(y, row_share) in &rows[row as usize] {
            for &(x, column_share) in &columns[column as usize] {
                let Rgba([red, green, blue, alpha]) = picture[(x, y)];
                let weight = row_share * column_share * f64::from(alpha);
                for (sum, value) in sums.iter_mut().zip([red, green, blue]) {
                    *sum += weight * light[usize::from(value)];
                }
                cover += weight;
            }
        }
        let [red, green, blue] = sums.map(|sum| encoded(sum / cover.max(f64::MIN_POSITIVE)));
        Rgba([red, green, blue, cover.round() as u8])
    })
}

/// For each of `new` cells along a side of `old` pixels, the pixels that it covers, and the share
/// of the cell that each takes up.
fn shares(old: u32, new: u32) -> Vec<Vec<(u32, f64)>> {
    // In units of 1/(old·new) of the side, every edge is a whole number.
    let (cell_size, pixel_size) = (u64::from(old), u64::from(new));
    let covered = |cell: u64| {
        let (start, end) = (cell * cell_size, (cell + 1) * cell_size);
        let share = |pixel: u64| {
            let overlap = end.min((pixel + 1) * pixel_size) - start.max(pixel * pixel_size);
            (pixel as u32, overlap as f64 / cell_size as f64)
        };
        (start / pixel_size..end.div_ceil(pixel_size)).map(share).collect()
    };
    (0..u64::from(new)).map(covered).collect()
}
