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

mod font;
mod line;
#[cfg(not(target_family = "wasm"))]
mod system;

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

pub use font::{Face, Font, FontError};
pub use line::{Coverage, Line};

/// Fonts in order of preference. Each letter is set in the first that has it, or failing those, in
/// one of the system's.
#[derive(Clone, Debug)]
pub struct Typeface(Vec<Font>);

impl Typeface {
    /// A built-in face.
    pub fn new(face: Face) -> Self {
        Self(vec![face.font(), Font::fallback()])
    }

    /// The same, with `font` tried first if there is one.
    pub fn led_by(mut self, font: Option<&Font>) -> Self {
        self.0.splice(..0, font.cloned());
        self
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
                line.append(&text[bytes], &font, is_backwards);
            }
        }
        line
    }

    /// Cuts `text` wherever its script or its font changes.
    fn runs(&self, text: &str) -> Vec<TextRun> {
        let mut runs: Vec<TextRun> = Vec::new();
        for (start, letter) in text.char_indices() {
            let (script, end) = (letter.script(), start + letter.len_utf8());
            let is_neutral = |script| matches!(script, Script::Common | Script::Inherited);
            // An accent or a joiner must be shaped with its letter.
            let font = match runs.last() {
                Some(run) if script == Script::Inherited => run.font.clone(),
                _ => self.font_for(letter),
            };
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

    fn font_for(&self, letter: char) -> Font {
        let found = self.0.iter().find(|font| font.has(letter)).cloned();
        #[cfg(not(target_family = "wasm"))]
        let found = found.or_else(|| system::font_with(letter));
        found.unwrap_or_else(Font::fallback)
    }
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
