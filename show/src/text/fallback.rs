//! Fonts for the letters that the chosen and the built-in ones lack.

use std::sync::{PoisonError, RwLock};

use super::{Font, FontError};

static ADDED: RwLock<Vec<Font>> = RwLock::new(Vec::new());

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

/// Makes a TrueType or OpenType font available to all text from now on, as if it were installed.
/// A browser has no installed fonts, so this is how it gets Japanese or emoji.
/// [`Line::missing`](super::Line::missing) tells which letters need one.
pub fn add_fallback_font(bytes: Vec<u8>) -> Result<(), FontError> {
    let font = Font::from_bytes(bytes)?;
    ADDED.write().unwrap_or_else(PoisonError::into_inner).push(font);
    Ok(())
}

/// How many fonts have been added. Lines that were shaped when there were fewer are out of date.
pub fn fallback_count() -> usize {
    ADDED.read().unwrap_or_else(PoisonError::into_inner).len()
}

/// An added font that has such a glyph for `letter`, or else an installed one.
pub(super) fn font_with(letter: char, glyph: Glyph) -> Option<Font> {
    let added = ADDED.read().unwrap_or_else(PoisonError::into_inner);
    let found = added.iter().find(|font| glyph.is_in(font, letter)).cloned();
    #[cfg(not(target_family = "wasm"))]
    let found = found.or_else(|| super::system::font_with(letter, glyph));
    found
}
