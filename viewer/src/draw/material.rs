//! What spheres are made of.
//!
//! Every sphere of one material looks the same but for its colour, so its shading is worked out
//! once, into a skin. A skin's red says how much of the sphere's own colour shows, from none to
//! [`BRIGHTEST`] times it, and its green how much white light lies over that.

use std::sync::OnceLock;

use super::Image;

/// The factor of a sphere's colour where its skin's red is full. `shapes.frag` has it too.
pub(super) const BRIGHTEST: f32 = 1.5;
/// Skins are 4 pixels across, or 8, and so on through this many doublings.
const SIZES: usize = 8;
/// Samples along each side of a small skin's pixel, so that a highlight never flickers.
const SAMPLES: usize = 4;

/// How a sphere takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Material {
    /// Light passes through, and gathers low on the far side.
    Glass,
    /// A mirror of the room.
    Metal,
    /// Fired clay under a glaze.
    Glaze,
    /// It shines by itself, and is white at its heart.
    Lamp,
    /// A draughtsman's circle, with an outline and one stroke for its shine.
    Ink,
}

impl Material {
    /// The skin for a sphere of `radius` pixels, which has about one of its own pixels to each.
    pub(super) fn skin(self, radius: f64) -> Image {
        static SKINS: [[OnceLock<Image>; SIZES]; 5] = [const { [const { OnceLock::new() }; _] }; _];
        let size = (((0.55 * radius).log2().ceil()) as usize).min(SIZES - 1);
        SKINS[self as usize][size].get_or_init(|| self.painted(4 << size)).clone()
    }

    fn painted(self, side: usize) -> Image {
        let samples = if side > 128 { 1 } else { SAMPLES };
        let across = |pixel: usize, sample: usize| {
            2.0 * ((pixel * samples + sample) as f32 + 0.5) / (side * samples) as f32 - 1.0
        };
        Image::from_fn(side, side, |column, row| {
            let (mut own, mut white) = (0.0, 0.0);
            for sample in 0..samples * samples {
                let (x, y) = (across(column, sample % samples), across(row, sample / samples));
                // The corners take the rim's shade, so that nothing else bleeds into the edge.
                let inwards = x.hypot(y).max(1.0).recip();
                let shade = self.shade(x * inwards, y * inwards);
                own += (shade.own / BRIGHTEST).clamp(0.0, 1.0);
                white += shade.white.clamp(0.0, 1.0);
            }
            let byte = |sum: f32| (255.0 * sum / (samples * samples) as f32).round() as u8;
            [byte(own), byte(white), 0, u8::MAX]
        })
    }

    /// The shade at a point of the unit disc, with y down.
    fn shade(self, x: f32, y: f32) -> Shade {
        let out = x.hypot(y);
        let z = (1.0 - out * out).max(0.0).sqrt();
        let mirrored = [2.0 * z * x, 2.0 * z * y, 2.0 * z * z - 1.0];
        // A lamp in the room, seen in the surface between two cosines from its direction.
        let lamp = |towards: [f32; 3], edge: f32, heart: f32| {
            ramp(edge, heart, (0..3).map(|axis| towards[axis] * mirrored[axis]).sum())
        };
        let blot = |at_x: f32, at_y: f32, spread: f32| {
            (-((x - at_x).powi(2) + (y - at_y).powi(2)) / (spread * spread)).exp()
        };
        let (key, grazing) = ([-0.56, -0.72, 0.41], (1.0 - z).powi(3));
        match self {
            Self::Glass => {
                let gathered = blot(0.24, 0.46, 0.5);
                let thick = ramp(0.5, 0.95, out) * ramp(0.7, -0.5, 0.5 * x + 0.85 * y);
                let sheen = lamp(key, 0.45, 1.0);
                Shade {
                    own: 0.72 + 0.68 * gathered + 0.1 * z - 0.3 * thick,
                    white: 0.92 * lamp(key, 0.9, 0.95)
                        + 0.16 * sheen
                        + 0.5 * gathered.powi(3)
                        + 0.42 * grazing
                        + 0.4 * lamp([0.86, -0.3, -0.41], 0.95, 0.985),
                }
            }
            Self::Metal => {
                // The room's horizon lies low in the ball and curves with it. A sharp, straight one
                // would look like the slot in a screw.
                let height = -0.8 * mirrored[1] - 0.25 * mirrored[0] + 0.55 * mirrored[2];
                let sky = ramp(-0.25, 0.5, height) * (0.85 + 0.4 * blot(-0.2, -0.25, 0.6));
                let floor = ramp(0.5, -0.25, height) * (0.26 + 0.7 * blot(0.32, 0.78, 0.42));
                Shade {
                    own: (sky + floor) * (1.0 - 0.3 * ramp(0.8, 1.0, out)),
                    white: lamp(key, 0.84, 0.95) + 0.3 * lamp([0.7, 0.62, -0.35], 0.88, 0.98),
                }
            }
            Self::Glaze => {
                let facing = (-0.38 * x - 0.52 * y + 0.76 * z).max(0.0);
                Shade {
                    own: 0.6 + 0.52 * facing + 0.2 * blot(0.45, 0.8, 0.45),
                    white: 0.85 * lamp(key, 0.92, 0.97) + 0.2 * lamp(key, 0.4, 1.0),
                }
            }
            Self::Lamp => Shade { own: 1.15, white: 0.96 * ramp(0.95, 0.3, out) },
            Self::Ink => {
                let is_shine = (0.46..0.58).contains(&out) && -0.6 * x - 0.8 * y > 0.76 * out;
                Shade { own: 0.9, white: f32::from(out > 0.84 || is_shine) }
            }
        }
    }
}

struct Shade {
    own: f32,
    white: f32,
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
