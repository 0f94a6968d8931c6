//! Words, shaped into outlines.
//!
//! This is the one shaper, for titles, for the window's controls and for words spelt in marbles.
//! HarfRust does the kerning, ligatures and joining, and `unicode-bidi` orders right-to-left text.
//!
//! ```
//! use retrograde_show::text::{Face, Typeface};
//!
//! let line = Typeface::new(Face::Bold).shape("Für Elise");
//! assert!(line.missing.is_empty());
//! let ink = line.coverage(40.0, (0.0, 0.0));
//! assert!(ink.alpha.contains(&255));
//! ```

mod breaks;
mod colour;
mod fallback;
mod font;
mod line;
mod svg_fonts;
#[cfg(not(target_family = "wasm"))]
mod system;

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

pub use breaks::{graphemes, unbreakable_pieces};
use fallback::Glyph;
pub use fallback::{DejaVu, FontFinder, WantedFont, find_fonts_with};
pub(crate) use font::BUILT_IN_FAMILY;
pub use font::{Face, Font, FontError};
pub use line::{Coverage, Line};
pub(crate) use svg_fonts::{SvgFonts, escaped};

/// Fonts in order of preference. Each letter is set in the first that has it: the chosen one, the
/// built-in ones, those of [`find_fonts_with`], and the system's.
#[derive(Clone, Debug)]
pub struct Typeface {
    face: Face,
    chosen: Option<Font>,
}

impl Typeface {
    /// A built-in face.
    pub fn new(face: Face) -> Self {
        Self { face, chosen: None }
    }

    /// The same, with `font` tried first if there is one. A variable font takes the face's weight.
    pub fn led_by(self, font: Option<&Font>) -> Self {
        Self { chosen: font.cloned(), ..self }
    }

    /// Sets `text` on one line. A tab or a line end counts as a space.
    pub fn shape(&self, text: &str) -> Line {
        let (text, mut line) = (text.replace(char::is_control, " "), Line::default());
        if text.is_empty() {
            return line;
        }
        let paragraph = ParagraphBidiInfo::new(&text, None);
        let (levels, stretches) = paragraph.visual_runs(0..text.len());
        for stretch in stretches {
            let is_backwards = levels[stretch.start].is_rtl();
            let text = &text[stretch];
            let mut runs = self.runs(text);
            if is_backwards {
                runs.reverse();
            }
            for TextRun { bytes, font, .. } in runs {
                line.append(&text[bytes], &font, self.face.weight(), is_backwards);
            }
        }
        line
    }

    /// Cuts `text` wherever its script or its font changes.
    fn runs(&self, text: &str) -> Vec<TextRun> {
        let mut runs: Vec<TextRun> = Vec::new();
        for grapheme in graphemes(text) {
            let start = runs.last().map_or(0, |run| run.bytes.end);
            let end = start + grapheme.len();
            let script = grapheme.chars().next().map_or(Script::Common, |letter| letter.script());
            let is_neutral = |script| matches!(script, Script::Common | Script::Inherited);
            let font = self.font_for(grapheme).unwrap_or_else(Font::fallback);
            let goes_on = |run: &&mut TextRun| {
                run.font == font
                    && (run.script == script || is_neutral(script) || is_neutral(run.script))
            };
            if let Some(run) = runs.last_mut().filter(goes_on) {
                run.bytes.end = end;
                run.script = if is_neutral(script) { run.script } else { script };
            } else {
                runs.push(TextRun { bytes: start..end, script, font });
            }
        }
        runs
    }

    /// The font for a letter with its accents, or for one emoji. Emoji are in colour where any font
    /// has them so.
    fn font_for(&self, grapheme: &str) -> Option<Font> {
        let letter = grapheme.chars().next()?;
        let is_emoji = grapheme.contains('\u{FE0F}')
            || ('\u{1F000}'..='\u{1FAFF}').contains(&letter) && !grapheme.contains('\u{FE0E}');
        let serves =
            |font: &Font| font.has(letter) && !(grapheme.is_ascii() && font.is_for_emoji());
        (self.chosen.clone().filter(serves))
            .or_else(|| is_emoji.then(|| fallback::font_with(letter, Glyph::Coloured))?)
            .or_else(|| Some(self.face.font()).filter(serves))
            .or_else(|| Some(Font::fallback()).filter(serves))
            .or_else(|| fallback::font_with(letter, Glyph::Any))
    }
}

/// Whether a line is read from right to left.
pub fn reads_leftwards(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

/// A part of a line in one script and one font.
struct TextRun {
    bytes: Range<usize>,
    script: Script,
    font: Font,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(text: &str) -> Line {
        Typeface::new(Face::Regular).shape(text)
    }

    fn ink(text: &str) -> Coverage {
        shape(text).coverage(30.0, (0.0, 0.0))
    }

    #[test]
    fn a_pair_is_kerned() {
        assert!(shape("AV").width < shape("A").width + shape("V").width - 0.03);
    }

    #[test]
    fn a_decomposed_letter_is_the_composed_one() {
        assert_eq!(ink("Fu\u{308}r"), ink("Für"));
    }

    #[test]
    fn hebrew_runs_from_right_to_left() {
        // U+202D lays its letters down from left to right, as they come.
        assert_eq!(ink("שלום"), ink("\u{202d}םולש"));
        assert_ne!(ink("שלום"), ink("םולש"));
    }

    #[test]
    fn arabic_letters_join() {
        assert!(shape("ببب").width < 0.8 * 3.0 * shape("ب").width);
    }

    #[test]
    fn a_letter_that_no_font_has_is_reported_once() {
        assert_eq!(shape("a\u{10fffd}♯\u{10fffd}\u{200d}\t").missing, ['\u{10fffd}']);
    }

    #[test]
    fn a_chosen_font_comes_first_and_a_false_one_is_refused() {
        let chosen = Typeface::new(Face::Regular).led_by(Some(&Face::Mono.font()));
        assert_eq!(chosen.shape("i").width, chosen.shape("W").width);
        assert!(Font::from_bytes(b"<!doctype html>".to_vec()).is_err());
    }
}
