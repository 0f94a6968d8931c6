//! Fonts: those built in, and those read from bytes.

use std::fmt;
use std::sync::{Arc, LazyLock};

use harfrust::GlyphId;
use read_fonts::TableProvider;
use read_fonts::model::glyph::bitmap::Pixels;
use resvg::usvg::FontData;

use super::fallback::{self, DejaVu, WantedFont};

/// The name of the built-in face that is used where no other is asked for.
pub(crate) const BUILT_IN_FAMILY: &str = "Inter";

/// A built-in face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Face {
    /// Inter.
    Regular,
    /// Inter Bold.
    Bold,
    /// DejaVu Sans Mono, for numbers that change.
    Mono,
    /// EB Garamond, for titles.
    Serif,
}

impl Face {
    /// Its weight on the scale of CSS, which a variable font is set to in its place.
    pub(super) fn weight(self) -> u16 {
        if self == Self::Bold { 700 } else { 400 }
    }

    pub(super) fn font(self) -> Font {
        static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
            [
                Font::built_in(include_bytes!("../../fonts/Inter-Regular.otf")),
                Font::built_in(include_bytes!("../../fonts/Inter-Bold.otf")),
                Font::built_in(include_bytes!("../../fonts/EBGaramond-Regular.otf")),
            ]
        });
        static MONO: LazyLock<Font> = LazyLock::new(|| Font::dejavu(DejaVu::SansMono));
        match self {
            Self::Regular => &FONTS[0],
            Self::Bold => &FONTS[1],
            Self::Serif => &FONTS[2],
            Self::Mono => &MONO,
        }
        .clone()
    }
}

/// Bytes that are not a font that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a font that can be read: use a .ttf, .otf or .ttc file")]
pub struct FontError;

/// One font. Clones share it, and are equal.
#[derive(Clone)]
pub struct Font(Arc<Loaded>);

struct Loaded {
    file: FontData,
    parsed: harfrust::Font,
}

impl Font {
    /// Reads a TrueType or OpenType file, or the first font of a collection.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, FontError> {
        Self::from_file(FontData::new(bytes, 0))
    }

    pub(super) fn from_file(file: FontData) -> Result<Self, FontError> {
        let parsed = harfrust::Font::new(file.data.clone(), file.index).ok_or(FontError)?;
        let has_glyphs = !parsed.outline_glyphs().is_empty() || !parsed.bitmap_strikes().is_empty();
        let is_usable = parsed.units_per_em() > 0 && has_glyphs;
        if is_usable { Ok(Self(Loaded { file, parsed }.into())) } else { Err(FontError) }
    }

    /// The file that it was read from.
    pub(crate) fn file(&self) -> &FontData {
        &self.0.file
    }

    /// What the shaper reads: the font at this `weight` if it is variable, or else as it is.
    pub(super) fn at_weight(&self, weight: u16) -> harfrust::Font {
        match self.0.parsed.axes().is_empty() {
            true => self.0.parsed.clone(),
            false => {
                self.0.parsed.instance_builder().variations([("wght", f32::from(weight))]).build()
            }
        }
    }

    /// DejaVu Sans, which has ♯, ♭, arrows, Hebrew and Arabic.
    pub(super) fn fallback() -> Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| Font::dejavu(DejaVu::Sans));
        FONT.clone()
    }

    /// These are large, so a browser's build leaves them out, and asks for them when they are needed.
    fn dejavu(which: DejaVu) -> Self {
        if cfg!(target_family = "wasm") {
            return fallback::found(WantedFont::DejaVu(which))
                .unwrap_or_else(|| Face::Regular.font());
        }
        Self::built_in(match which {
            DejaVu::Sans => dejavu::sans::regular(),
            DejaVu::SansMono => dejavu::sans_mono::regular(),
        })
    }

    fn built_in(bytes: &'static [u8]) -> Self {
        Self::from_file(FontData::new(bytes, 0)).expect("the built-in fonts are valid")
    }

    fn glyph(&self, letter: char) -> Option<GlyphId> {
        self.0.parsed.charmap().map_unicode(letter).filter(|glyph| glyph.to_u32() != 0)
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.glyph(letter).is_some()
    }

    pub(super) fn has_in_colour(&self, letter: char) -> bool {
        self.glyph(letter).is_some_and(|glyph| self.is_coloured(glyph))
    }

    /// Whether a glyph has colours of its own: as layers (COLR), a picture (CBDT, sbix) or SVG.
    pub(super) fn is_coloured(&self, glyph: GlyphId) -> bool {
        let font = &self.0.parsed;
        let picture = font.bitmap_strikes().select_bitmap(glyph, None);
        font.color_glyphs().get(glyph).is_some()
            || picture.is_some_and(|it| matches!(it.pixels(), Pixels::Png(_)))
            || font.tables().svg().is_ok_and(|table| table.glyph_data(glyph).is_some())
    }

    /// Whether it is a font of emoji. Its digits and its space are only parts of those.
    pub(super) fn is_for_emoji(&self) -> bool {
        !self.has('a') && self.has_in_colour('😀')
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Font({} glyphs)", self.0.parsed.num_glyphs())
    }
}
