//! Words for marbles to spell: as points in mid-air, or as the pixels of piles.
//!
//! Letters of dots are used where they serve, since they take the fewest marbles. A font is used for
//! any other script, where one was chosen, and where there are marbles enough for its curves.

mod dots;
mod letters;
mod wrap;

use image::{RgbaImage, imageops};
use retrograde_show::look::Colour;
use retrograde_show::text::{Face, Font, Typeface};
use unicode_normalization::UnicodeNormalization;

use super::picture::Figure;
use crate::limits;
use dots::Dots;
use letters::{Letters, Paints};

/// The share of a frame's height that words may take. The pegs need the rest.
const HEIGHT_SHARE: f64 = 0.45;

/// The pixels along an em at which a font's letters are looked at, and the points along an em. A
/// Chinese sign has up to seven level strokes, and each needs a row of its own and a gap.
const EM_PIXELS: u32 = 84;
const EM_POINTS: f64 = 13.0;

/// The marbles along an em at which a font's letters look better than dots, and under which they
/// cannot be read.
const SMOOTH_EM: u32 = 18;
const LEAST_EM: u32 = 10;

/// In mid-air, letters are white, which a [`Figure`] suits to the theme. It would do that to the
/// black and white of an emoji too, and lose its features, so those become greys.
const IN_MID_AIR: Paints = Paints { letters: Colour([u8::MAX; 3]), emoji: (0x40, 0xe0) };

/// The marbles of backing on each side of piled words.
const MARGIN: u32 = 1;

/// Why some words cannot be spelt.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum LetteringError {
    #[error("there are no letters to spell")]
    Blank,
    #[error("the text has {0} characters, and the limit is {most}", most = limits::TEXT_CHARACTERS)]
    TooLong(usize),
    #[error("marbles cannot spell {0:?}, since no font here has it; give one that does as `font`")]
    NoGlyph(char),
    #[error("these words need {needed} marbles to be read: use fewer letters")]
    TooFewMarbles { needed: usize },
}

/// Words that can be spelt.
pub(crate) struct Words<'a> {
    text: String,
    font: Option<&'a Font>,
}

impl<'a> Words<'a> {
    /// Words in `font`, or in the built-in letters.
    pub fn new(text: &str, font: Option<&'a Font>) -> Result<Self, LetteringError> {
        let text: String = text.nfc().collect();
        match text.chars().count() {
            count if count > limits::TEXT_CHARACTERS => return Err(LetteringError::TooLong(count)),
            _ if text.trim().is_empty() => return Err(LetteringError::Blank),
            _ => {}
        }
        let words = Self { text: text.replace('…', "..."), font };
        if words.in_dots(Dots::USUAL).is_none()
            && let Some(&letter) = words.typeface(Face::Regular).shape(&words.text).missing.first()
        {
            return Err(LetteringError::NoGlyph(letter));
        }
        Ok(words)
    }

    fn typeface(&self, face: Face) -> Typeface {
        Typeface::new(face).led_by(self.font)
    }

    fn in_dots(&self, dots: Dots) -> Option<Letters> {
        let serve = self.font.is_none() && self.text.chars().all(|letter| dots.has(letter));
        serve.then_some(Letters::Dots(dots))
    }

    /// The ways to break the words into lines, from the one whose letters come out largest in a
    /// frame of this `aspect`.
    fn layouts(&self, letters: &Letters, aspect: f64) -> Vec<Vec<String>> {
        let mut layouts = wrap::all(&self.text, |text| letters.width(text));
        layouts.sort_by_cached_key(|lines| {
            let width = lines.iter().map(|line| letters.width(line)).fold(0.0, f64::max);
            // The bits of positive numbers sort as the numbers do.
            (width / aspect).max(lines.len() as f64 / HEIGHT_SHARE).to_bits()
        });
        layouts
    }

    /// The words as points with y up, in centred lines that suit a frame of this `aspect`.
    pub fn figure(&self, aspect: f64) -> Result<Figure, LetteringError> {
        let letters = self.in_dots(Dots::AIRY);
        let letters = letters.unwrap_or_else(|| Letters::Font(self.typeface(Face::Regular)));
        let lines = self.layouts(&letters, aspect).into_iter().next().unwrap_or_default();
        let figure = if let Letters::Dots(_) = letters {
            Figure::dotted(&letters.ink(&lines, 1, &IN_MID_AIR))
        } else {
            Figure::spread(
                &letters.ink(&lines, EM_PIXELS, &IN_MID_AIR),
                f64::from(EM_PIXELS) / EM_POINTS,
            )
        };
        figure.ok_or(LetteringError::Blank)
    }

    /// The words in bold, in centred lines that suit a frame of this `aspect`, and about `width`
    /// pixels wide. Letters have the `plain` colour, on a transparent ground. Those of alphabets
    /// that do not join are spaced out, so that marbles can pass between them.
    pub fn spaced_out(&self, aspect: f64, width: u32, plain: Colour) -> RgbaImage {
        /// The least and the most pixels along an em.
        const EMS: (f64, f64) = (24.0, 720.0);
        let letters = Letters::Font(self.typeface(Face::Bold));
        let stands_alone = |letter| matches!(letter, '\0'..='\u{2ff}' | '\u{370}'..='\u{482}');
        let spaced = |line: String| match line.chars().all(stands_alone) {
            true => line.chars().map(String::from).collect::<Vec<_>>().join(" "),
            false => line,
        };
        let lines = self.layouts(&letters, aspect).into_iter().next().unwrap_or_default();
        let lines: Vec<_> = lines.into_iter().map(spaced).collect();
        let widest =
            lines.iter().map(|line| letters.width(line)).fold(lines.len() as f64, f64::max);
        let em = (f64::from(width) / widest).clamp(EMS.0, EMS.1) as u32;
        letters.ink(&lines, em, &Paints { letters: plain, emoji: (0, u8::MAX) })
    }

    /// The words as large as so many `marbles` allow, in the middle of a rectangle that they fill but
    /// for part of its top row. Letters have the `plain` colour, on a transparent ground.
    pub fn piles(
        &self,
        marbles: usize,
        aspect: f64,
        plain: Colour,
    ) -> Result<RgbaImage, LetteringError> {
        let paints = Paints { letters: plain, emoji: (0, u8::MAX) };
        let bold = || Some(Letters::Font(self.typeface(Face::Bold)));
        let choices = [
            (bold(), SMOOTH_EM),
            (self.in_dots(Dots::USUAL), 1),
            (self.in_dots(Dots::SMALL), 1),
            (bold(), LEAST_EM),
        ];
        let area = |ink: &RgbaImage| {
            (ink.width() + 2 * MARGIN) as usize * (ink.height() + 2 * MARGIN) as usize
        };
        let mut needed = usize::MAX;
        for (letters, least) in choices {
            let Some(letters) = letters else { continue };
            for lines in self.layouts(&letters, aspect) {
                let smallest = letters.ink(&lines, least, &paints);
                if smallest.is_empty() {
                    return Err(LetteringError::Blank);
                }
                needed = needed.min(area(&smallest));
                // The area grows as the square of the size, but for the margins and the rounding.
                let largest =
                    1.25 * f64::from(least) * (marbles as f64 / area(&smallest) as f64).sqrt();
                let mut inks =
                    (least..=largest as u32).rev().map(|size| letters.ink(&lines, size, &paints));
                if let Some(ink) = inks.find(|ink| area(ink) <= marbles) {
                    return Ok(framed(&ink, marbles));
                }
            }
        }
        Err(LetteringError::TooFewMarbles { needed })
    }
}

/// The ink in the middle of so many pixels, with margins as even as they can be.
fn framed(ink: &RgbaImage, pixels: usize) -> RgbaImage {
    let (width, height, pixels) = (ink.width(), ink.height(), pixels as u32);
    let fits = |spare: &u32| (width + spare) * (height + spare) <= pixels;
    let columns = width + (0..).take_while(fits).last().unwrap_or(0);
    let mut frame = RgbaImage::new(columns, pixels.div_ceil(columns));
    let (left, top) = ((columns - width) / 2, (frame.height() - height).div_ceil(2));
    imageops::replace(&mut frame, ink, left.into(), top.into());
    frame
}

#[cfg(test)]
mod tests {
    use retrograde_core::Vec2;

    use super::*;

    fn points(text: &str, aspect: f64) -> Result<Vec<Vec2>, LetteringError> {
        Ok(Words::new(text, None)?.figure(aspect)?.points)
    }

    fn drawn(text: &str, aspect: f64) -> Vec<String> {
        let points = points(text, aspect).unwrap();
        let span = |axis: usize| {
            let values = || points.iter().map(move |point| point[axis] as i32);
            values().min().unwrap()..=values().max().unwrap()
        };
        let dot = |x: i32, y: i32| {
            if points.contains(&Vec2::new(x.into(), y.into())) { '#' } else { '.' }
        };
        span(1).rev().map(|y| span(0).map(|x| dot(x, y)).collect()).collect()
    }

    #[test]
    fn letters_stand_upright_and_read_from_the_left() {
        let mut wanted = vec!["#......#####"];
        wanted.extend(["#........#.."; 7]);
        wanted.push("#####....#..");
        assert_eq!(drawn("LT", 1.0), wanted);
    }

    #[test]
    fn a_portrait_frame_breaks_lines_that_a_landscape_one_does_not() {
        assert_eq!(drawn("HELLO WORLD", 16.0 / 9.0).len(), 9);
        assert_eq!(drawn("HELLO WORLD", 9.0 / 16.0).len(), 9 + 13);
    }

    #[test]
    fn names_keep_their_accents_however_they_are_typed() {
        assert_eq!(points("ë", 1.0).unwrap().len(), points("e", 1.0).unwrap().len() + 4);
        assert_eq!(points("Zoe\u{308}", 1.0), points("Zoë", 1.0));
        assert_eq!(drawn("❤\u{FE0F}", 1.0)[..2], [".##...##.", "#..#.#..#"]);
    }

    #[test]
    fn typographers_signs_are_spelt_in_dots() {
        assert_eq!(drawn("–", 1.0), ["######"]);
        let words = Words::new("Łukasz — Юля, “Ελένη”… O’Neil?", None).unwrap();
        assert!(words.in_dots(Dots::AIRY).is_some());
    }

    #[test]
    fn a_font_spells_other_scripts_with_points_that_keep_apart() {
        for text in ["שלום", "مرحبا", "Tiếng"] {
            let points = points(text, 1.0).unwrap();
            let pairs = (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
            let closest =
                pairs.map(|(i, j)| (points[i] - points[j]).norm()).fold(f64::MAX, f64::min);
            assert!(points.len() > 8 * text.chars().count(), "{text}: {}", points.len());
            assert!(closest > 0.7 * f64::from(EM_PIXELS) / EM_POINTS, "{text}: {closest}");
        }
    }

    #[test]
    fn what_cannot_be_spelt_is_named() {
        assert_eq!(points("a\u{10fffd}", 1.0), Err(LetteringError::NoGlyph('\u{10fffd}')));
        assert_eq!(points(" \n", 1.0), Err(LetteringError::Blank));
        assert_eq!(points("\u{200b}", 1.0), Err(LetteringError::Blank));
    }

    #[test]
    fn piled_words_take_every_note_and_say_how_many_they_need() {
        let words = Words::new("THE END", None).unwrap();
        let piles = |notes| words.piles(notes, 1.0, Colour([0; 3]));
        let Err(LetteringError::TooFewMarbles { needed }) = piles(50) else { panic!() };
        assert!(piles(needed - 1).is_err());
        for notes in [needed, 500, 1041, 5000] {
            let ink = piles(notes).unwrap();
            assert_eq!(notes.div_ceil(ink.width() as usize), ink.height() as usize);
            assert!(ink.rows().next().unwrap().all(|pixel| pixel[3] == 0));
            assert!(ink.pixels().filter(|pixel| pixel[3] > 128).count() > notes / 12);
        }
    }
}
