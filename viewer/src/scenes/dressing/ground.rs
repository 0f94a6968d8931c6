//! The ground: a theme's own, or a user's colours or picture.

use retrograde_show::look::{Background, Look};

use super::artwork::scaled;
use crate::draw::{Image, Rgba, Size};
use crate::scenes::curves::{eased, scatter};
use crate::scenes::style::{Ground, Style};

/// The ground for a frame of `size`, pixel for pixel.
pub(super) fn painted(look: &Look, size: Size) -> Image {
    let theme = Style::of_theme(look.theme);
    let (width, height) = (size.width as usize, size.height as usize);
    let shaded = |shade: &dyn Fn(f64, f64) -> Rgba| {
        Image::from_fn(width, height, |x, y| {
            let colour = shade((x as f64 + 0.5) / size.width, (y as f64 + 0.5) / size.height);
            dithered(colour, x, y)
        })
    };
    match &look.background {
        Some(Background::Colours(colours)) if !colours.is_empty() => {
            return shaded(&|_, down| {
                let place = down * (colours.len() - 1) as f64;
                let nth = |index: usize| Rgba::from(colours[index.min(colours.len() - 1)]);
                nth(place as usize).mix(nth(place as usize + 1), place.fract())
            });
        }
        Some(Background::Picture(picture)) if let Some(picture) = &picture.content => {
            let pixel = scaled(picture, size);
            return Image::from_fn(width, height, |x, y| {
                dithered(theme.veiled(pixel(x, y), look.background_dim), x, y)
            });
        }
        _ => {}
    }
    let (inks, aspect) = (theme.inks, size.aspect_ratio_width());
    let wash = |down: f64| inks.sky.mix(inks.horizon, down);
    // 0 in the middle of the frame, and 1 in its corners.
    let edge = |across: f64, down: f64| 2.0 * ((across - 0.5).powi(2) + (down - 0.5).powi(2));
    let pool = |aside: f64, down: f64| eased(1.0 - (aside * aside + down * down).sqrt());
    match theme.ground {
        Ground::Haze(haze) => shaded(&|across, down| {
            let lit = wash(down).mix(haze, 0.7 * pool((across - 0.5) / 0.85, (down - 0.76) / 0.62));
            lit.darker(0.45 * edge(across, down))
        }),
        Ground::Spotlight(light) => shaded(&|across, down| {
            wash(down).mix(light, pool((across - 0.5) / (0.3 + 0.6 * down), (down - 0.2) / 1.1))
        }),
        Ground::Paper => shaded(&|across, down| wash(down).darker(0.05 * edge(across, down))),
        Ground::Squared => shaded(&|across, down| wash(down).darker(0.22 * edge(across, down))),
        Ground::Walnut => shaded(&|across, down| {
            let wood =
                walnut(across * aspect.sqrt(), down / aspect.sqrt(), [inks.sky, inks.horizon]);
            wood.darker(0.62 * edge(across, down))
        }),
        Ground::Plain => shaded(&|_, down| wash(down)),
    }
}

/// Rounds up or down in a fixed pattern, so that a dark gradient shows no bands. A colour that is
/// whole already stays as it is.
fn dithered(colour: Rgba, x: usize, y: usize) -> [u8; 4] {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let nudge = (f32::from(BAYER[y % 4][x % 4]) + 0.5) / 16.0;
    colour.0.map(|part| (255.0 * part + nudge) as u8)
}

/// Upright planks, each with its own tone, slow growth rings and fine pores.
fn walnut(x: f64, y: f64, [dark, light]: [Rgba; 2]) -> Rgba {
    const PLANK: f64 = 0.27;
    let (plank, within) = ((x / PLANK).floor(), (x / PLANK).fract());
    let y = y + 7.3 * plank;
    let rings = 46.0 * x + 5.5 * noise(4.5 * x, 1.3 * y) + 0.7 * noise(30.0 * x, 5.0 * y);
    let grain = 0.55 * noise(1.6 * rings, 0.8 * y) + 0.3 * noise(520.0 * x, 16.0 * y);
    let joint = eased(1.0 - within.min(1.0 - within) / 0.007);
    dark.mix(light, grain + 0.3 * scatter(plank as u32, 5)).darker(0.45 * joint)
}

/// Smooth noise from 0 to 1, with about one swell to each unit.
fn noise(x: f64, y: f64) -> f64 {
    let (column, row) = (x as u32, y as u32);
    let (across, down) = (eased(x - f64::from(column)), eased(y - f64::from(row)));
    let along =
        |row: u32| scatter(column, row) * (1.0 - across) + scatter(column + 1, row) * across;
    along(row) * (1.0 - down) + along(row + 1) * down
}
