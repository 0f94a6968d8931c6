//! The fonts with which `usvg` sets the text of a drawing.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver};

use super::{BUILT_IN_FAMILY, Face, Font, Typeface};

/// The least weight that is set in the bold face, as in CSS.
const BOLD: u16 = 600;

/// Finds the fonts that a drawing names, and stands in for those that are not installed.
#[derive(Default)]
pub(crate) struct SvgFonts {
    /// A font that is used whatever the drawing names.
    forced: Option<Font>,
    choices: Mutex<Choices>,
}

#[derive(Default)]
struct Choices {
    /// A font's key is its index here.
    fonts: Vec<Font>,
    warnings: BTreeSet<String>,
}

impl SvgFonts {
    pub(super) fn forcing(font: &Font) -> Self {
        Self { forced: Some(font.clone()), ..Self::default() }
    }

    /// A line for each font or letter that was wanted and not found.
    pub fn warnings(&self) -> BTreeSet<String> {
        self.choices().warnings.clone()
    }

    fn choices(&self) -> MutexGuard<'_, Choices> {
        self.choices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key_of(&self, font: Font) -> FontKey {
        let fonts = &mut self.choices().fonts;
        let index = fonts.iter().position(|known| *known == font).unwrap_or_else(|| {
            fonts.push(font);
            fonts.len() - 1
        });
        FontKey(index as u64)
    }
}

fn plain_face(wanted: &usvg::Font) -> Face {
    if wanted.weight() >= BOLD { Face::Bold } else { Face::Regular }
}

fn font_of(family: &FontFamily, wanted: &usvg::Font) -> Option<Font> {
    match family {
        FontFamily::Serif => Some(Face::Serif.font()),
        FontFamily::Monospace => Some(Face::Mono.font()),
        #[cfg(not(target_family = "wasm"))]
        FontFamily::Named(name) if name != BUILT_IN_FAMILY => {
            let is_italic = wanted.style() != usvg::FontStyle::Normal;
            super::system::font_named(name, wanted.weight(), is_italic)
        }
        #[cfg(target_family = "wasm")]
        FontFamily::Named(name) if name != BUILT_IN_FAMILY => None,
        _ => Some(plain_face(wanted).font()),
    }
}

impl FontResolver for SvgFonts {
    fn select_font(&self, wanted: &usvg::Font) -> Option<FontKey> {
        let families = wanted.families();
        let found =
            self.forced.clone().or_else(|| families.iter().find_map(|it| font_of(it, wanted)));
        if let (None, Some(FontFamily::Named(name))) = (&found, families.first()) {
            self.choices().warnings.insert(format!(
                "the font {name:.40?} is not installed, so its text is set in {BUILT_IN_FAMILY}; \
                 to keep its look, turn the text into paths"
            ));
        }
        Some(self.key_of(found.unwrap_or_else(|| plain_face(wanted).font())))
    }

    fn select_fallback(&self, letter: char, wanted: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        let found = Typeface::new(plain_face(wanted)).font_for(&letter.to_string());
        if found.is_none() {
            let warning = "no font has some letters of its text; turn the text into paths";
            self.choices().warnings.insert(warning.to_owned());
        }
        Some(self.key_of(found?))
    }

    fn load(&self, FontKey(index): FontKey) -> Option<FontData> {
        Some(self.choices().fonts.get(index as usize)?.file().clone())
    }
}

/// `text` as it is written in XML, between tags or within double quotes.
pub(crate) fn escaped(text: &str) -> Cow<'_, str> {
    const ESCAPES: [(char, &str); 4] =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    ESCAPES.into_iter().fold(text.into(), |text, (letter, escape)| match text.contains(letter) {
        true => text.replace(letter, escape).into(),
        false => text,
    })
}
