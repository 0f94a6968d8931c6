//! Finds numbers that were written with a comma between their thousands. RON reads `[1,000]` as
//! a list of two, and would make no complaint.

use std::ops::Range;

use super::source::{Outline, is_word_character};
use crate::error::quotable;

/// A number such as `1,500`, which may be one number or two.
pub(super) struct Grouped<'a> {
    pub span: Range<usize>,
    pub text: &'a str,
}

impl Grouped<'_> {
    /// Whether it can only be one number, since nobody writes the second as `000` or `050`.
    pub fn is_certain(&self) -> bool {
        self.text.contains(",0")
    }

    pub fn advice(&self) -> String {
        format!(
            "a number has no thousands separator: write `{}`",
            quotable(&self.text.replace(',', ""))
        )
    }
}

impl Outline {
    /// Each run of up to three digits that is followed by nothing but commas and threes of digits.
    pub(super) fn grouped_numbers(&self) -> impl Iterator<Item = Grouped<'_>> {
        let mut start = 0;
        let is_part = |character| is_word_character(character) || character == ',';
        self.code.split_inclusive(move |character| !is_part(character)).filter_map(move |piece| {
            let at = start;
            start += piece.len();
            let text = piece.trim_end_matches(|character| !is_word_character(character));
            let (first, rest) = text.split_once(',')?;
            let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
            let leads =
                (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
            let follows = rest.split(',').all(|group| group.len() == 3 && is_digits(group));
            (leads && follows).then(|| Grouped { span: at..at + text.len(), text })
        })
    }

    /// Whether a number is an item of a list whose other commas have spaces after them.
    pub(super) fn stands_out_in_list(&self, number: &Grouped) -> bool {
        let (before, after) = (&self.code[..number.span.start], &self.code[number.span.end..]);
        let spaced_after = after.strip_prefix(", ").is_some_and(|rest| {
            rest.trim_start().starts_with(|character: char| character.is_ascii_digit())
        });
        spaced_after || before.ends_with(", ")
    }
}
