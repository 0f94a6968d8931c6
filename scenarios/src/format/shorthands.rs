//! Two things that people write and that plain RON cannot read: `bar: 3/4` and `finale: "HI"`.

use std::ops::Range;

use super::source::{Outline, Source};
use crate::error::SceneError;
use crate::overrides::looks_like_a_file;

/// A value that is read apart from the rest of its scenario.
pub(super) struct Shorthand {
    pub span: Range<usize>,
    /// RON that the parser accepts in its place, and that is no longer than it.
    stand_in: &'static str,
    /// The field that it sets, and the RON that it means.
    pub field: &'static str,
    pub ron: String,
}

impl Source<'_> {
    pub(super) fn shorthands(&self, outline: &Outline) -> Result<Vec<Shorthand>, SceneError> {
        let mut found = Vec::new();
        if let Some(span) = outline.value_of("bar").filter(|it| self.text[it.clone()].contains('/'))
        {
            let advice = "a time signature is written as 3/4, 6/8 or 2/2, and is at most 64 beats";
            let beats = beats_in_bar(self.text[span.clone()].trim_matches('"'));
            let ron = beats.ok_or_else(|| self.error(span.clone(), advice.into()))?.to_string();
            found.push(Shorthand { span, stand_in: "1", field: "ending.bar", ron });
        }
        if let Some(span) = outline.value_of("finale")
            && let Ok(words) = ron::from_str::<String>(&self.text[span.clone()])
        {
            let field =
                if looks_like_a_file(words.as_ref()) { "finale.file" } else { "finale.text" };
            found.push(Shorthand {
                ron: self.text[span.clone()].into(),
                span,
                stand_in: "()",
                field,
            });
        }
        Ok(found)
    }

    /// The text with each shorthand replaced. All else keeps its line and its column.
    pub(super) fn without(&self, shorthands: &[Shorthand]) -> String {
        let mut shorthands = Vec::from_iter(shorthands);
        shorthands.sort_by_key(|it| std::cmp::Reverse(it.span.start));
        shorthands.into_iter().fold(
            self.text.to_owned(),
            |mut text, Shorthand { span, stand_in, .. }| {
                let blanks =
                    self.text[span.clone()].chars().map(|it| if it == '\n' { it } else { ' ' });
                let replacement: String =
                    stand_in.chars().chain(blanks.skip(stand_in.len())).collect();
                text.replace_range(span.clone(), &replacement);
                text
            },
        )
    }
}

/// The quarter notes in a bar of this time signature.
fn beats_in_bar(signature: &str) -> Option<f64> {
    let (count, unit) = signature.split_once('/')?;
    let (count, unit): (u8, u8) = (count.trim().parse().ok()?, unit.trim().parse().ok()?);
    let beats = 4.0 * f64::from(count) / f64::from(unit);
    (unit.is_power_of_two() && (0.25..=64.0).contains(&beats)).then_some(beats)
}
