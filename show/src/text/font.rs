//! Fonts: those built in, and those read from bytes.

use std::fmt;
use std::sync::{Arc, LazyLock};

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
    pub(super) fn font(self) -> Font {
        static FONTS: LazyLock<[Font; 4]> = LazyLock::new(|| {
            [
                Font::built_in(include_bytes!("../../fonts/Inter-Regular.otf")),
                Font::built_in(include_bytes!("../../fonts/Inter-Bold.otf")),
                Font::built_in(dejavu::sans_mono::regular()),
                Font::built_in(include_bytes!("../../fonts/EBGaramond-Regular.otf")),
            ]
        });
        FONTS[self as usize].clone()
    }
}

/// Bytes that are not a font with outlines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a font with outlines: use a .ttf, .otf or .ttc file")]
pub struct FontError;

/// One font. Clones share it, and are equal.
#[derive(Clone)]
pub struct Font(pub(super) Arc<harfrust::Font>);

impl Font {
    /// Reads a TrueType or OpenType file, or the first font of a collection.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, FontError> {
        Self::from_collection(bytes, 0)
    }

    pub(super) fn from_collection(bytes: Vec<u8>, index: u32) -> Result<Self, FontError> {
        let font = harfrust::Font::new(bytes, index).ok_or(FontError)?;
        let is_usable = font.units_per_em() > 0 && !font.outline_glyphs().is_empty();
        if is_usable { Ok(Self(font.into())) } else { Err(FontError) }
    }

    /// DejaVu Sans, which has ♯, ♭, arrows, Hebrew and Arabic.
    pub(super) fn fallback() -> Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::sans::regular()));
        FONT.clone()
    }

    fn built_in(bytes: &'static [u8]) -> Self {
        Self(harfrust::Font::new(bytes, 0).expect("the built-in fonts are valid").into())
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.0.charmap().map_unicode(letter).is_some_and(|glyph| glyph.to_u32() != 0)
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Font({} glyphs)", self.0.num_glyphs())
    }
}
