//! A colour with opacity.

use retrograde_show::look::Colour;

/// Red, green, blue and opacity, each from 0 to 1, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rgba(pub [f32; 4]);

impl Rgba {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self::opaque([red, green, blue])
    }

    pub const fn opaque([red, green, blue]: [u8; 3]) -> Self {
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    /// The same colour, `share` times as opaque.
    pub fn faded(self, share: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (alpha * share as f32).clamp(0.0, 1.0)])
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let share = share.clamp(0.0, 1.0) as f32;
        Self(std::array::from_fn(|part| self.0[part] + (other.0[part] - self.0[part]) * share))
    }

    /// The same colour, `share` of the way to white.
    pub fn lighter(self, share: f64) -> Self {
        self.mix(Self([1.0, 1.0, 1.0, self.0[3]]), share)
    }

    /// The same colour, `share` of the way to black.
    pub fn darker(self, share: f64) -> Self {
        self.mix(Self([0.0, 0.0, 0.0, self.0[3]]), share)
    }

    /// How bright it looks, from 0 to 1, by the weights of BT.709.
    pub fn luma(self) -> f64 {
        f64::from(0.2126 * self.0[0] + 0.7152 * self.0[1] + 0.0722 * self.0[2])
    }

    /// Whether painting it could change an 8-bit pixel.
    pub fn is_visible(self) -> bool {
        self.0[3] > 0.5 / 255.0
    }
}

impl From<Colour> for Rgba {
    fn from(colour: Colour) -> Self {
        Self::opaque(colour.0)
    }
}
