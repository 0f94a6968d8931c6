//! Says what the RON parser's errors mean to someone who is writing a scenario.

use std::ops::Range;

use ron::error::{Error, SpannedError};

use super::source::{Outline, Source, is_word_character};
use crate::error::quotable;
use crate::{limits, suggest};

/// The bytes to underline for an error, and the message.
pub(super) fn explain(error: &SpannedError, source: &Source) -> (Range<usize>, String) {
    let outline = source.outline();
    let stop = source.offset(error.span.end);
    if let Some(explained) = unfinished(&error.code, &outline, stop) {
        return explained;
    }
    if let Error::MissingStructField { field, .. } = error.code {
        let fields = outline.open_bracket(stop).unwrap_or(0)..stop + 1;
        return (fields, format!("the field `{field}` is missing here"));
    }
    if let Some(message) = bad_value(&error.code) {
        return (value_before(&outline, stop), message);
    }
    if let Some(number) = outline.grouped_numbers().find(|it| it.span.contains(&(stop.max(1) - 1)))
    {
        return (number.span.clone(), format!("{}; a decimal takes a point", number.advice()));
    }
    let span = match error.code {
        Error::ExpectedAttribute => {
            let hash = outline.code[..stop].rfind('#').unwrap_or(stop);
            hash..hash + 1
        }
        Error::InvalidEscape(_) => {
            let backslash = source.text[..stop].rfind('\\').unwrap_or(stop);
            backslash..backslash + 2
        }
        _ => word_at(&outline, stop),
    };
    let message = match source.text[span.start..].chars().next() {
        Some('“' | '”' | '„' | '‘' | '’' | '\'') => {
            "text goes in straight double quotes: \"…\"".into()
        }
        Some('#') => "a comment starts with `//`, and a colour goes in quotes".into(),
        Some('[') if takes_one(&error.code) => {
            "this takes one value, not a list: choose one, with no square brackets".into()
        }
        Some('0'..='9') if error.code == Error::ExpectedComma && span.start < stop => {
            let is_fraction = source.text[stop..].starts_with('.');
            if is_fraction { "expected a whole number" } else { "expected a plain number" }.into()
        }
        Some('0'..='9') if matches!(error.code, Error::SuggestRawIdentifier(_)) => {
            "expected a name; a decimal takes a point, as in `0.5`, and a list takes `[…]`".into()
        }
        _ => bad_syntax(&error.code),
    };
    (span, message)
}

/// Whether the parser wanted a single choice, text or number.
fn takes_one(code: &Error) -> bool {
    use Error::*;
    matches!(
        code,
        ExpectedIdentifier | ExpectedString | ExpectedFloat | ExpectedInteger | ExpectedBoolean
    )
}

/// A scenario that stops too soon is explained by what it left open.
fn unfinished(code: &Error, outline: &Outline, stop: usize) -> Option<(Range<usize>, String)> {
    let ran_out = outline.code[stop..].trim().is_empty();
    let open_string = outline.strings.last().filter(|string| string.end == outline.code.len());
    match (code, open_string) {
        (Error::UnclosedBlockComment, _) => None,
        _ if outline.code.trim().is_empty() => {
            Some((0..0, "the scenario is empty; `retrograde new` writes one to start from".into()))
        }
        // A missing quote turns every later string inside out, so blame the first that holds code.
        (Error::ExpectedStringEnd | Error::ExpectedComma, Some(last)) => {
            let strings = outline.strings.iter();
            let start = strings.rev().find(|string| string.start <= stop).unwrap_or(last).start;
            Some((start - 1..start, "this text has no closing quote".into()))
        }
        _ if ran_out && bad_value(code).is_none() => {
            let at = outline.open_bracket(stop)?;
            Some((at..at + 1, format!("this `{}` is never closed", &outline.code[at..=at])))
        }
        _ => None,
    }
}

/// The message for a name or value that was read whole and then refused.
fn bad_value(code: &Error) -> Option<String> {
    Some(match code {
        Error::Message(message) => message.clone(),
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        Error::DuplicateStructField { field, .. } => {
            format!("`{field}` is given twice; remove one")
        }
        Error::ExpectedDifferentStructName { expected: "Scenario", found } => {
            format!("a scenario starts `Scenario(ending: …`, not `{}`", quotable(found))
        }
        Error::ExpectedDifferentStructName { found, .. } => {
            format!("expected fields in brackets, as in `(name: value)`, not `{}`", quotable(found))
        }
        Error::InvalidValueForType { expected, .. } => format!("expected {expected}"),
        Error::ExpectedDifferentLength { .. } => "expected two values, as in `(1, 2)`".into(),
        _ => return None,
    })
}

fn unknown(what: &str, found: &str, expected: &[&str]) -> String {
    let advice = match suggest::nearest(found, expected) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the {what}s here are `{}`", expected.join("`, `")),
    };
    format!("unknown {what} `{}`; {advice}", quotable(found))
}

/// The message for text that the parser could not go on with.
fn bad_syntax(code: &Error) -> String {
    match code {
        Error::ExpectedComma => "expected a comma or a closing bracket before this",
        Error::ExpectedMapColon => "expected a colon after the field's name, as in `tempo: 90`",
        Error::ExpectedArray => "expected a list in square brackets, as in `[…]`",
        Error::ExpectedString => "expected text in double quotes",
        Error::ExpectedFloat => "expected a number",
        Error::ExpectedBoolean => "expected `true` or `false`",
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => "expected a whole number",
        Error::IntegerOutOfBounds => "this number is out of range",
        Error::ExpectedIdentifier => "expected a name, with no quotes round it",
        Error::SuggestRawIdentifier(_) => "a name has only letters, digits and `_`",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            "expected round brackets, as in `(name: value)` or `(1, 2)`"
        }
        Error::TrailingCharacters => {
            "the scenario has ended before this; is there one `)` too many?"
        }
        Error::InvalidEscape(_) => {
            "a backslash in quotes starts an escape; write / between folders"
        }
        Error::ExceededRecursionLimit => {
            return format!("brackets may lie at most {} deep", limits::NESTING);
        }
        other => {
            let message = other.to_string();
            return message[..1].to_lowercase() + quotable(&message[1..]);
        }
    }
    .to_owned()
}

/// The name, number, string or bracketed value that ends at byte `stop`.
fn value_before(outline: &Outline, stop: usize) -> Range<usize> {
    let before = outline.code[..stop].trim_end();
    let start = match before.bytes().last() {
        Some(b')' | b']') => outline.open_bracket(before.len() - 1),
        Some(b'"') => before[..before.len() - 1].rfind('"'),
        _ => None,
    };
    start.unwrap_or(before.trim_end_matches(is_word_character).len())..before.len()
}

/// The word or string that byte `stop` touches, or else the next one.
fn word_at(outline: &Outline, stop: usize) -> Range<usize> {
    let (before, after) = outline.code.split_at(stop);
    let start = match before.trim_end_matches(is_word_character).len() {
        start if start < stop => start,
        _ => outline.code.len() - after.trim_start().len(),
    };
    let rest = &outline.code[start..];
    let length = match rest.strip_prefix('"') {
        Some(inside) => inside.find('"').map_or(1, |at| at + 2),
        None => rest.len() - rest.trim_start_matches(is_word_character).len(),
    };
    start..outline.code.ceil_char_boundary(start + length.max(1))
}
