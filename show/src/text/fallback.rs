//! Fonts for the letters that the chosen and the built-in ones lack.

use std::sync::OnceLock;

use super::Font;

/// Finds a font for a letter, among those that pass a test.
pub type FontFinder = fn(char, &dyn Fn(&Font) -> bool) -> Option<Font>;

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

/// A font from the finder that has such a glyph for `letter`, or else an installed one.
pub(super) fn font_with(letter: char, glyph: Glyph) -> Option<Font> {
    let found = FINDER.get().and_then(|find| find(letter, &|font| glyph.is_in(font, letter)));
    #[cfg(not(target_family = "wasm"))]
    let found = found.or_else(|| super::system::font_with(letter, glyph));
    found
}
