//! What each theme is made of, with the user's own choices laid over it.

use retrograde_show::look::{Background, Keys, Look, Theme};

use crate::draw::{Blend, Face, Inks, Material, Rgba};

/// A ground with a higher luma than this takes dark words, and no light shows on it.
const BRIGHT: f64 = 0.55;
/// About this many pixels of a background picture are read, to judge how bright it is.
const SAMPLED: usize = 4096;

/// What lies behind the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ground {
    /// Darkness, with a haze of this colour rising behind the targets.
    Haze(Rgba),
    /// Darkness, with a spotlight of this colour from above.
    Spotlight(Rgba),
    Paper,
    /// Paper that is ruled in squares.
    Squared,
    Walnut,
    /// One colour, or the user's own background.
    Plain,
}

/// What a marble leaves behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trail {
    /// A tail as wide as the marble, of this opacity.
    Comet(f64),
    /// A bright thread.
    Tube,
    /// A row of dots, at even times.
    Plot,
    None,
}

/// What flies up from a struck key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Burst {
    Sparks,
    Confetti,
    Ripples,
    /// Motes that drift up and twinkle.
    Dust,
}

/// The materials, the light and the type of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub inks: Inks,
    pub ground: Ground,
    pub marbles: Material,
    /// How far a marble's colour is washed out, as a tint on steel is.
    pub pallor: f64,
    /// `None` draws pegs, keys and hoppers in outline.
    pub pegs: Option<Material>,
    /// The strength of the light round marbles and over keys, from 0 to 1.
    pub bloom: f64,
    /// The opacity of the shadows on the ground.
    pub shadow: f64,
    /// How glows meet the ground.
    pub light: Blend,
    pub trail: Trail,
    /// The factor of the look's length of trail.
    pub trail_length: f64,
    pub burst: Burst,
    pub keys: Keys,
    /// The white keys, the black ones, and the case round them.
    pub ivory: Rgba,
    pub ebony: Rgba,
    pub case: Rgba,
    pub hopper: Rgba,
    pub title: Face,
    pub subtitle: Face,
}

impl Style {
    pub fn of(look: &Look) -> Self {
        let mut style = Self::of_theme(look.theme);
        if let Some(colour) = look.background.as_ref().and_then(|it| style.mean_of(it, look)) {
            style.stand_on(colour);
        }
        if let Some(colour) = look.title_colour.map(Rgba::from) {
            (style.inks.text, style.inks.muted) = (colour, colour.mix(style.inks.sky, 0.25));
        }
        if let Some(colour) = look.peg_colour.map(Rgba::from) {
            (style.inks.peg, style.inks.line) = (colour, colour);
        }
        if let Some((ivory, ebony)) = look.key_colours {
            (style.ivory, style.ebony) = (ivory.into(), ebony.into());
        }
        style.keys = look.keys.unwrap_or(style.keys);
        style
    }

    /// The style of a title. On a phone it is the thumbnail, where a serif's thin strokes are lost.
    pub fn of_title(&self, is_phone: bool) -> Self {
        let is_too_fine = is_phone && self.title == Face::Serif;
        Self { title: if is_too_fine { Face::Bold } else { self.title }, ..*self }
    }

    /// The same style for a few marbles that the eye is to follow: each keeps its colour, and has a
    /// longer trail. Their pegs are thin, and so are made brighter.
    pub fn for_few_marbles(self) -> Self {
        const LEAST_TRAIL: f64 = 3.0;
        const MOST_PALLOR: f64 = 0.25;
        let trail = match self.trail {
            Trail::Comet(opacity) => Trail::Comet(opacity.max(0.42)),
            other => other,
        };
        let trail_length = self.trail_length.max(LEAST_TRAIL);
        let inks = Inks { peg: self.inks.peg.mix(self.inks.text, 0.4), ..self.inks };
        Self { inks, trail, trail_length, pallor: self.pallor.min(MOST_PALLOR), ..self }
    }

    pub fn is_outlined(&self) -> bool {
        self.pegs.is_none()
    }

    /// Whether nothing may be half clear, since a chroma key would leave it tinged.
    pub fn is_keyed(&self) -> bool {
        self.inks.glow == 0.0
    }

    /// `colour`, moved away from the ground's brightness if it would be lost there.
    pub fn legible(&self, colour: Rgba) -> Rgba {
        const LEAST_CONTRAST: f64 = 0.16;
        let (ground, own) = (self.inks.horizon.luma(), colour.luma());
        match (own - ground).abs() < LEAST_CONTRAST {
            false => colour,
            true if ground > BRIGHT => colour.darker(1.0 - (ground - LEAST_CONTRAST) / own),
            true => colour.lighter((ground + LEAST_CONTRAST - own) / (1.0 - own)),
        }
    }

    /// The light that a marble of this colour gives. A picture's may be black, or white on paper,
    /// and its trail and its key must still be seen.
    pub fn light_of(&self, colour: Rgba) -> Rgba {
        const DIMMEST: f64 = 0.4;
        const PALEST: f64 = 0.75;
        match (colour.luma(), self.inks.horizon.luma() > BRIGHT) {
            (own, false) if own < DIMMEST => colour.lighter((DIMMEST - own) / (1.0 - own)),
            (own, true) if own > PALEST => colour.darker(1.0 - PALEST / own),
            _ => colour,
        }
    }

    /// The mean colour of a user's background, as it is shown.
    fn mean_of(&self, background: &Background, look: &Look) -> Option<Rgba> {
        let mean = |colours: &mut dyn Iterator<Item = Rgba>| {
            let running = |(_, mean): (usize, Rgba), (count, next): (usize, Rgba)| {
                (count, mean.mix(next, 1.0 / (count + 1) as f64))
            };
            Some(colours.enumerate().reduce(running)?.1)
        };
        match background {
            Background::Colours(colours) => mean(&mut colours.iter().map(|&colour| colour.into())),
            Background::Picture(picture) => {
                let (pixels, _) = picture.content.as_ref()?.pixels().as_chunks::<4>();
                let shown = |&pixel| self.veiled(pixel, look.background_dim);
                mean(&mut pixels.iter().step_by((pixels.len() / SAMPLED) | 1).map(shown))
            }
            _ => None,
        }
    }

    /// A pixel of a background picture, `dim` of the way to this ground.
    pub fn veiled(&self, [red, green, blue, alpha]: [u8; 4], dim: f64) -> Rgba {
        self.inks.sky.mix(Rgba::opaque([red, green, blue]), (1.0 - dim) * f64::from(alpha) / 255.0)
    }

    /// Suits the inks to a ground of the user's own.
    fn stand_on(&mut self, ground: Rgba) {
        let is_bright = ground.luma() > BRIGHT;
        let far = Inks::of(if is_bright { Theme::Light } else { Theme::Dark });
        let inks = &mut self.inks;
        (inks.sky, inks.horizon, inks.panel) = (ground, ground, far.panel.mix(ground, 0.3));
        (inks.text, inks.muted, inks.spark) = (far.text, far.text.mix(ground, 0.25), far.spark);
        (inks.peg, inks.line) = (ground.mix(far.text, 0.24), ground.mix(far.text, 0.36));
        self.ground = Ground::Plain;
        self.light = if is_bright { Blend::Paint } else { Blend::Light };
        self.bloom = if is_bright { self.bloom.min(0.25) } else { self.bloom };
        self.shadow = self.shadow.max(0.3 * self.inks.glow);
    }

    pub fn of_theme(theme: Theme) -> Self {
        let glass = Self {
            inks: Inks::of(theme),
            ground: Ground::Haze(Rgba::hex(0x232a6b)),
            marbles: Material::Glass,
            pallor: 0.0,
            pegs: Some(Material::Glaze),
            bloom: 1.0,
            shadow: 0.45,
            light: Blend::Light,
            trail: Trail::Comet(0.5),
            trail_length: 1.0,
            burst: Burst::Sparks,
            keys: Keys::Piano,
            ivory: Rgba::hex(0xc9cde0),
            ebony: Rgba::hex(0x23263a),
            case: Rgba::hex(0x05060d),
            hopper: Rgba::hex(0x626c9e),
            title: Face::Serif,
            subtitle: Face::Regular,
        };
        match theme {
            Theme::Light => Self {
                ground: Ground::Paper,
                marbles: Material::Glaze,
                bloom: 0.2,
                shadow: 0.26,
                light: Blend::Paint,
                trail: Trail::Comet(0.26),
                trail_length: 0.8,
                burst: Burst::Confetti,
                ivory: Rgba::hex(0xffffff),
                ebony: Rgba::hex(0x45444d),
                case: Rgba::hex(0xaaa294),
                hopper: Rgba::hex(0xd9d2c3),
                title: Face::Bold,
                ..glass
            },
            Theme::GreenScreen => Self {
                ground: Ground::Plain,
                marbles: Material::Glaze,
                bloom: 0.0,
                shadow: 0.0,
                light: Blend::Paint,
                trail: Trail::None,
                burst: Burst::Confetti,
                ivory: Rgba::hex(0xf0f1f8),
                title: Face::Bold,
                ..glass
            },
            Theme::Neon => Self {
                ground: Ground::Haze(Rgba::hex(0x4a0a66)),
                marbles: Material::Lamp,
                pegs: None,
                bloom: 1.5,
                shadow: 0.0,
                trail: Trail::Tube,
                trail_length: 3.2,
                burst: Burst::Ripples,
                ivory: Rgba::hex(0x22b8e6),
                ebony: Rgba::hex(0xd92bb0),
                case: Rgba::hex(0x06010f),
                hopper: Rgba::hex(0x22b8e6),
                title: Face::Bold,
                ..glass
            },
            Theme::Wood => Self {
                ground: Ground::Walnut,
                marbles: Material::Metal,
                pallor: 0.72,
                pegs: Some(Material::Metal),
                bloom: 0.3,
                shadow: 0.6,
                trail: Trail::Comet(0.14),
                trail_length: 0.5,
                burst: Burst::Ripples,
                keys: Keys::Bars,
                ivory: Rgba::hex(0xc4c2bd),
                ebony: Rgba::hex(0xb58a3e),
                case: Rgba::hex(0x140a05),
                hopper: Rgba::hex(0xb58a3e),
                subtitle: Face::Serif,
                ..glass
            },
            Theme::Blueprint => Self {
                ground: Ground::Squared,
                marbles: Material::Ink,
                pegs: None,
                bloom: 0.0,
                shadow: 0.0,
                light: Blend::Paint,
                trail: Trail::Plot,
                trail_length: 4.5,
                burst: Burst::Ripples,
                ivory: Rgba::hex(0xcfe2fb),
                ebony: Rgba::hex(0xcfe2fb),
                case: Rgba::hex(0x0c3269),
                hopper: Rgba::hex(0xcfe2fb),
                title: Face::Mono,
                subtitle: Face::Mono,
                ..glass
            },
            Theme::Gold => Self {
                ground: Ground::Spotlight(Rgba::hex(0x33260f)),
                marbles: Material::Metal,
                bloom: 0.75,
                trail: Trail::Comet(0.3),
                trail_length: 1.3,
                burst: Burst::Dust,
                ivory: Rgba::hex(0x35312c),
                ebony: Rgba::hex(0x141210),
                case: Rgba::hex(0x020202),
                hopper: Rgba::hex(0x9a7530),
                subtitle: Face::Serif,
                ..glass
            },
            _ => glass,
        }
    }
}
