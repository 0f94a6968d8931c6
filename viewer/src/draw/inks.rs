//! The colours of each theme.

use retrograde_show::look::Theme;

use super::Rgba;

/// The colours of everything but the marbles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inks {
    /// The ground, at the top of the frame.
    pub sky: Rgba,
    /// The ground, at the bottom of the frame.
    pub horizon: Rgba,
    /// A card that stands on the ground and holds text or a plot.
    pub panel: Rgba,
    pub text: Rgba,
    /// Labels and other text of less importance.
    pub muted: Rgba,
    /// Walls, dividers, axes and rules.
    pub line: Rgba,
    pub peg: Rgba,
    /// The rays where marbles meet.
    pub spark: Rgba,
    /// The cool highlight.
    pub accent: Rgba,
    /// The warm highlight.
    pub warm: Rgba,
    pub good: Rgba,
    pub bad: Rgba,
    /// How strong glows are, from 0 (none, for chroma keying) to 1.
    pub glow: f64,
}

const DARK: Inks = Inks {
    sky: Rgba::hex(0x05060f),
    horizon: Rgba::hex(0x131838),
    panel: Rgba::hex(0x181d35),
    text: Rgba::hex(0xf1f3fb),
    muted: Rgba::hex(0x939cc0),
    line: Rgba::hex(0x39416b),
    peg: Rgba::hex(0x363e66),
    spark: Rgba::hex(0xfff3d6),
    accent: Rgba::hex(0x2cc8f7),
    warm: Rgba::hex(0xffb43b),
    good: Rgba::hex(0x4ade80),
    bad: Rgba::hex(0xff5470),
    glow: 1.0,
};

const LIGHT: Inks = Inks {
    sky: Rgba::hex(0xfcfaf5),
    horizon: Rgba::hex(0xeee8dc),
    panel: Rgba::hex(0xffffff),
    text: Rgba::hex(0x22242f),
    muted: Rgba::hex(0x6d6c76),
    line: Rgba::hex(0xbdb6a8),
    peg: Rgba::hex(0xcdc6b8),
    spark: Rgba::hex(0xd96a00),
    accent: Rgba::hex(0x1673d6),
    warm: Rgba::hex(0xe07400),
    good: Rgba::hex(0x128a45),
    bad: Rgba::hex(0xd61f45),
    glow: 0.5,
};

const GREEN_SCREEN: Inks = Inks {
    sky: Rgba::hex(0x00ff00),
    horizon: Rgba::hex(0x00ff00),
    muted: Rgba::hex(0xd9d9e6),
    line: Rgba::hex(0x55566b),
    peg: Rgba::hex(0x55566b),
    accent: Rgba::hex(0x6e92ff),
    good: Rgba::hex(0xa9b8ff),
    glow: 0.0,
    ..DARK
};

const NEON: Inks = Inks {
    sky: Rgba::hex(0x030008),
    horizon: Rgba::hex(0x16042c),
    panel: Rgba::hex(0x1a0a30),
    text: Rgba::hex(0xfdf0ff),
    muted: Rgba::hex(0xb48ad9),
    line: Rgba::hex(0x5b2aa0),
    peg: Rgba::hex(0x4a2585),
    spark: Rgba::hex(0xffffff),
    ..DARK
};

const WOOD: Inks = Inks {
    sky: Rgba::hex(0x2a170d),
    horizon: Rgba::hex(0x432614),
    panel: Rgba::hex(0x2b1a10),
    text: Rgba::hex(0xfbeed8),
    muted: Rgba::hex(0xcfae86),
    line: Rgba::hex(0x8a6535),
    peg: Rgba::hex(0x7d5d2c),
    spark: Rgba::hex(0xffe2ad),
    ..DARK
};

const BLUEPRINT: Inks = Inks {
    sky: Rgba::hex(0x10407f),
    horizon: Rgba::hex(0x0c3269),
    panel: Rgba::hex(0x0a2a58),
    text: Rgba::hex(0xf2f8ff),
    muted: Rgba::hex(0xa5c4ee),
    line: Rgba::hex(0x7fa8de),
    peg: Rgba::hex(0x7fa8de),
    spark: Rgba::hex(0xffffff),
    ..DARK
};

const GOLD: Inks = Inks {
    sky: Rgba::hex(0x030303),
    horizon: Rgba::hex(0x0f0c08),
    panel: Rgba::hex(0x17130c),
    text: Rgba::hex(0xf7e3b0),
    muted: Rgba::hex(0xa8946a),
    line: Rgba::hex(0x54452a),
    peg: Rgba::hex(0x3b362e),
    spark: Rgba::hex(0xffe9b0),
    ..DARK
};

impl Inks {
    pub fn of(theme: Theme) -> Self {
        match theme {
            Theme::Light => LIGHT,
            Theme::GreenScreen => GREEN_SCREEN,
            Theme::Neon => NEON,
            Theme::Wood => WOOD,
            Theme::Blueprint => BLUEPRINT,
            Theme::Gold => GOLD,
            _ => DARK,
        }
    }
}
