//! Letters of dots, from small bitmap fonts. They can be read with fewer marbles than any others.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{
    MonoFont, iso_8859_2, iso_8859_4, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_13, iso_8859_15,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};

/// One size of the public-domain X11 "fixed" face, in Latin, Cyrillic and Greek.
macro_rules! alphabets {
    ($size:ident) => {
        &[
            iso_8859_15::$size,
            iso_8859_2::$size,
            iso_8859_9::$size,
            iso_8859_13::$size,
            iso_8859_4::$size,
            iso_8859_5::$size,
            iso_8859_7::$size,
        ]
    };
}

/// The one sign that people spell beside names and those fonts lack, in each size.
const HEART: &[&str] = &[
    " ##   ## ",
    "#  # #  #",
    "#   #   #",
    "#       #",
    " #     # ",
    "  #   #  ",
    "   # #   ",
    "    #    ",
];
const SMALL_HEART: &[&str] = &[" ## ## ", "#######", "#######", " ##### ", "  ###  ", "   #   "];

/// A font of dots.
#[derive(Clone, Copy)]
pub(super) struct Dots {
    alphabets: &'static [MonoFont<'static>],
    heart: &'static [&'static str],
    /// Empty columns between letters.
    letter_gap: i32,
    /// Columns that a space takes.
    space: i32,
    /// Rows from one line to the next.
    pub line_height: i32,
}

impl Dots {
    /// Capitals of 5 dots by 9, for marbles in mid-air, which need wide gaps between letters.
    pub const AIRY: Self = Self { letter_gap: 2, space: 3, ..Self::USUAL };
    /// The same letters, for marbles that touch.
    pub const USUAL: Self = Self {
        alphabets: alphabets!(FONT_6X13),
        heart: HEART,
        letter_gap: 1,
        space: 2,
        line_height: 13,
    };
    /// Capitals of 4 dots by 6.
    pub const SMALL: Self = Self {
        alphabets: alphabets!(FONT_5X7),
        heart: SMALL_HEART,
        letter_gap: 1,
        space: 1,
        line_height: 8,
    };

    pub fn has(&self, letter: char) -> bool {
        // Keyboards add this to a heart to ask for it in colour.
        const AS_EMOJI: char = '\u{FE0F}';
        letter.is_whitespace() || letter == AS_EMOJI || self.glyph(letter).is_some()
    }

    /// The dots of a line as columns from its left and rows from its top, and its width.
    pub fn set(&self, line: &str) -> (Vec<(i32, i32)>, i32) {
        let (mut dots, mut pen) = (Vec::new(), 0);
        for glyph in line.chars().filter_map(|letter| self.glyph(letter)) {
            let columns = || glyph.iter().map(|&(x, _)| x);
            let (left, right) = columns().min().zip(columns().max()).unwrap_or((1, self.space));
            dots.extend(glyph.iter().map(|&(x, y)| (pen + x - left, y)));
            pen += right - left + 1 + self.letter_gap;
        }
        (dots, pen - self.letter_gap)
    }

    /// The dots of one letter.
    fn glyph(&self, letter: char) -> Option<Vec<(i32, i32)>> {
        let dash = |length: i32| {
            let row = self.stored('-')?.first()?.1;
            Some((0..length).map(|x| (x, row)).collect())
        };
        match letter {
            '♥' | '♡' | '❤' => {
                let top = self.alphabets[0].baseline.cast_signed() + 1 - self.heart.len() as i32;
                let dots = |(y, row): (i32, &&'static str)| {
                    row.match_indices('#').map(move |(x, _)| (x as i32, y))
                };
                Some((top..).zip(self.heart).flat_map(dots).collect())
            }
            '‐' | '‑' | '−' => self.stored('-'),
            '–' | '‒' => dash(6),
            '—' => dash(9),
            _ => self.stored(letter),
        }
    }

    /// The dots of a letter in the first alphabet that has it.
    fn stored(&self, letter: char) -> Option<Vec<(i32, i32)>> {
        // A font gives the question mark for every letter that it lacks.
        let has_letter = |font: &&MonoFont| {
            letter == '?' || font.glyph_mapping.index(letter) != font.glyph_mapping.index('?')
        };
        let font = self.alphabets.iter().find(has_letter).filter(|_| !letter.is_control())?;
        let [width, height] =
            [font.character_size.width, font.character_size.height].map(u32::cast_signed);
        let per_row = font.image.size().width.cast_signed() / width;
        let index = font.glyph_mapping.index(letter) as i32;
        let corner = Point::new(index % per_row * width, index / per_row * height);
        let cells = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        let is_inked = |&(x, y): &(i32, i32)| {
            font.image.pixel(corner + Point::new(x, y)) == Some(BinaryColor::On)
        };
        Some(cells.filter(is_inked).collect())
    }
}
