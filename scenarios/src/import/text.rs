//! Words as points: one for each dot of a small bitmap font.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{
    MonoFont, iso_8859_2, iso_8859_4, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_13, iso_8859_15,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use retrograde_core::Vec2;

use crate::limits;

/// The public-domain X11 "fixed" face, whose capitals are 5 dots by 9, in several alphabets.
const FONTS: [MonoFont; 7] = [
    iso_8859_15::FONT_6X13,
    iso_8859_2::FONT_6X13,
    iso_8859_9::FONT_6X13,
    iso_8859_13::FONT_6X13,
    iso_8859_4::FONT_6X13,
    iso_8859_5::FONT_6X13,
    iso_8859_7::FONT_6X13,
];
/// The one sign that people spell beside names and those fonts lack.
const HEART: [&str; 8] = [
    " ##   ## ",
    "#  # #  #",
    "#   #   #",
    "#       #",
    " #     # ",
    "  #   #  ",
    "   # #   ",
    "    #    ",
];
/// The row of a glyph in which a heart starts, so that it stands on the line.
const HEART_TOP: i32 = 3;
/// The invisible character that keyboards add to a heart to ask for it in colour.
const AS_EMOJI: char = '\u{FE0F}';
/// Empty columns between letters. Round dots need more than a screen's square ones do.
const LETTER_GAP: i32 = 2;
/// Columns that a space takes.
const SPACE_WIDTH: i32 = 3;
/// Rows from one line to the next.
const LINE_HEIGHT: i32 = 13;
/// Characters that always fit on a line of a frame as wide as it is high.
const SQUARE_LINE: f64 = 7.0;

/// Why some words cannot be spelt.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum LetteringError {
    #[error("there are no letters to spell")]
    Blank,
    #[error("the text has {0} characters, and the limit is {most}", most = limits::TEXT_CHARACTERS)]
    TooLong(usize),
    #[error(
        "marbles cannot spell {0:?}; use Latin, Greek or Cyrillic letters, digits and punctuation, \
         or draw it with `points` in a scenario"
    )]
    NoGlyph(char),
}

/// The dots of `text`, one unit apart with y up, in centred lines that suit a frame of `aspect`.
pub(crate) fn points(text: &str, aspect: f64) -> Result<Vec<Vec2>, LetteringError> {
    let characters = text.chars().count();
    if characters > limits::TEXT_CHARACTERS {
        return Err(LetteringError::TooLong(characters));
    }
    // A letter is half as wide as a line is high, and the text should take a third of the frame's height.
    let columns = (SQUARE_LINE * aspect).max((6.0 * aspect * characters as f64).sqrt());
    let mut points = Vec::new();
    for (row, line) in (0..).zip(wrap(text, columns as usize)) {
        let (dots, width) = set_line(&line)?;
        let place =
            |(x, y): (i32, i32)| Vec2::new((x - width / 2).into(), (-y - row * LINE_HEIGHT).into());
        points.extend(dots.into_iter().map(place));
    }
    if points.is_empty() { Err(LetteringError::Blank) } else { Ok(points) }
}

/// Breaks lines between words, and wherever the text itself does.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.trim().lines() {
        let mut words = paragraph.split_whitespace();
        let mut line = words.next().unwrap_or_default().to_owned();
        for word in words {
            if line.chars().count() + 1 + word.chars().count() > columns {
                lines.push(std::mem::replace(&mut line, word.to_owned()));
            } else {
                line.extend([" ", word]);
            }
        }
        lines.push(line);
    }
    lines
}

/// The dots of a line as columns from its left and rows from its top, and its width.
fn set_line(line: &str) -> Result<(Vec<(i32, i32)>, i32), LetteringError> {
    let (mut dots, mut pen) = (Vec::new(), 0);
    for letter in line.chars().filter(|&letter| letter != AS_EMOJI) {
        let glyph = glyph(letter).ok_or(LetteringError::NoGlyph(letter))?;
        let columns = || glyph.iter().map(|&(x, _)| x);
        let (left, right) = columns().min().zip(columns().max()).unwrap_or((1, SPACE_WIDTH));
        dots.extend(glyph.iter().map(|&(x, y)| (pen + x - left, y)));
        pen += right - left + 1 + LETTER_GAP;
    }
    Ok((dots, pen - LETTER_GAP))
}

/// The dots of one letter, from the first font that has it.
fn glyph(letter: char) -> Option<Vec<(i32, i32)>> {
    if "♥♡❤".contains(letter) {
        let dots =
            |(y, row): (i32, &'static str)| row.match_indices('#').map(move |(x, _)| (x as i32, y));
        return Some((HEART_TOP..).zip(HEART).flat_map(dots).collect());
    }
    // A font gives the question mark for every letter that it lacks.
    let has_letter = |font: &&MonoFont| {
        letter == '?' || font.glyph_mapping.index(letter) != font.glyph_mapping.index('?')
    };
    let font = FONTS.iter().find(has_letter).filter(|_| !letter.is_control())?;
    let [width, height] =
        [font.character_size.width, font.character_size.height].map(u32::cast_signed);
    let per_row = font.image.size().width.cast_signed() / width;
    let index = font.glyph_mapping.index(letter) as i32;
    let corner = Point::new(index % per_row * width, index / per_row * height);
    let cells = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
    let is_inked =
        |&(x, y): &(i32, i32)| font.image.pixel(corner + Point::new(x, y)) == Some(BinaryColor::On);
    Some(cells.filter(is_inked).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn names_keep_their_accents_and_a_missing_letter_is_named() {
        assert_eq!(points("ë", 1.0).unwrap().len(), points("e", 1.0).unwrap().len() + 4);
        assert!(points("Łukasz, Юля, Ελένη, O’Neil?", 1.0).is_ok());
        assert_eq!(drawn("❤\u{FE0F}", 1.0)[..2], [".##...##.", "#..#.#..#"]);
        assert_eq!(points("a猫", 1.0), Err(LetteringError::NoGlyph('猫')));
        assert_eq!(points(" \n", 1.0), Err(LetteringError::Blank));
    }
}
