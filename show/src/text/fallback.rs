//! Fonts for the letters that the chosen and the built-in ones lack.

use std::sync::OnceLock;

use super::Font;

/// One of the two DejaVu fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DejaVu {
    /// DejaVu Sans.
    Sans,
    /// DejaVu Sans Mono.
    SansMono,
}

/// What a [`FontFinder`] is asked for.
#[derive(Clone, Copy)]
pub enum WantedFont<'a> {
    /// One that has this letter, and passes this test.
    Letter(char, &'a dyn Fn(&Font) -> bool),
    /// One that is built in everywhere but in a browser.
    DejaVu(DejaVu),
}

/// Finds a font that the program does not hold.
pub type FontFinder = fn(WantedFont) -> Option<Font>;

static FINDER: OnceLock<FontFinder> = OnceLock::new();

/// What kind of glyph is wanted for a letter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Glyph {
    Any,
    Coloured,
}

impl Glyph {
    pub fn is_in(self, font: &Font, letter: char) -> bool {
        match self {
            Self::Any => font.has(letter),
            Self::Coloured => font.has_in_colour(letter),
        }
    }
}

/// Has `finder` asked before the installed fonts are. A browser has none of those, so this is how it
/// gets Japanese or emoji. Only the first call counts.
pub fn find_fonts_with(finder: FontFinder) {
    FINDER.get_or_init(|| finder);
}

pub(super) fn found(wanted: WantedFont) -> Option<Font> {
    FINDER.get()?(wanted)
}

/// A font from the finder that has such a glyph for `letter`, or else an installed one.
pub(super) fn font_with(letter: char, glyph: Glyph) -> Option<Font> {
    let found = found(WantedFont::Letter(letter, &|font| glyph.is_in(font, letter)));
    #[cfg(not(target_family = "wasm"))]
    let found = found.or_else(|| super::system::font_with(letter, glyph));
    found
}
