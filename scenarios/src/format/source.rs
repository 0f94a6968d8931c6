//! The text of a scenario, and the way back from a problem to its place in that text.

use std::ops::Range;

use super::fault::{Blame, Fault};
use crate::error::{Problem, SceneError};

/// A scenario's text and the name that errors give it.
pub(crate) struct Source<'a> {
    pub origin: &'a str,
    pub text: &'a str,
}

/// What is left of a scenario without its comments and the insides of its strings.
pub(super) struct Outline {
    /// The text, with a space for each byte of those.
    pub code: String,
    /// The inside of each string.
    pub strings: Vec<Range<usize>>,
}

impl Source<'_> {
    pub(super) fn error(&self, span: Range<usize>, problem: Problem) -> SceneError {
        SceneError::new(self.origin, problem).at(self.text, span)
    }

    /// The error for a fault, which underlines the part to blame.
    pub fn locate(&self, Fault { blame, problem }: Fault) -> SceneError {
        let outline = self.outline();
        let span = match blame {
            Blame::Overrides => return SceneError::new(self.origin, problem),
            Blame::Fields(names) => names.iter().find_map(|name| outline.field(name)),
            Blame::Voice(index, voice, span) => self.in_voice(&outline, index, &voice, span),
        };
        self.error(span.unwrap_or_default(), problem)
    }

    fn in_voice(
        &self,
        outline: &Outline,
        index: usize,
        voice: &str,
        span: Range<usize>,
    ) -> Option<Range<usize>> {
        let list = outline.field("voices")?.end;
        let string = outline.strings.iter().filter(|string| string.start > list).nth(index)?;
        // Escapes shift the bytes of a string, so the word is found by how often it came before.
        let word = &voice[span.clone()];
        let earlier = voice[..span.start].matches(word).count();
        let found = self.text[string.clone()].match_indices(word).nth(earlier);
        Some(
            found.map_or(string.clone(), |(at, _)| {
                string.start + at..string.start + at + word.len()
            }),
        )
    }

    /// The byte at a line and column that count from 1.
    pub(super) fn offset(&self, ron::error::Position { line, col }: ron::error::Position) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        self.text[start..].char_indices().nth(col - 1).map_or(self.text.len(), |(at, _)| start + at)
    }

    pub(super) fn outline(&self) -> Outline {
        let mut outline = Outline { code: String::new(), strings: Vec::new() };
        while let Some(next) = self.text[outline.code.len()..].chars().next() {
            let (done, rest) = self.text.split_at(outline.code.len());
            let blank = |length| std::iter::repeat_n(' ', length);
            if next == '"' {
                let length = string_length(done, &rest[1..]);
                outline.strings.push(done.len() + 1..done.len() + 1 + length);
                let closing = rest[1 + length..].chars().next();
                outline.code.extend(['"'].into_iter().chain(blank(length)).chain(closing));
            } else if rest.starts_with("//") {
                outline.code.extend(blank(rest.find('\n').unwrap_or(rest.len())));
            } else if rest.starts_with("/*") {
                outline.code.extend(blank(rest.find("*/").map_or(rest.len(), |at| at + 2)));
            } else {
                outline.code.push(next);
            }
        }
        outline
    }
}

/// The bytes up to the closing quote of a string, given what lies before and after its opening one.
fn string_length(before: &str, inside: &str) -> usize {
    let unhashed = before.trim_end_matches('#');
    let end = if unhashed.ends_with('r') {
        inside.find(&format!("\"{}", &before[unhashed.len()..]))
    } else {
        let mut escaped = false;
        inside.bytes().position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        })
    };
    end.unwrap_or(inside.len())
}

impl Outline {
    /// The name of the first field that is called this.
    fn field(&self, name: &str) -> Option<Range<usize>> {
        let is_field = |span: &Range<usize>| {
            !self.code[..span.start].ends_with(is_word_character)
                && self.code[span.end..].trim_start().starts_with(':')
        };
        self.code.match_indices(name).map(|(at, _)| at..at + name.len()).find(is_field)
    }

    /// The innermost bracket that is still open at byte `end`.
    pub fn open_bracket(&self, end: usize) -> Option<usize> {
        let mut depth = 0;
        self.code[..end].bytes().rposition(|byte| {
            depth += i32::from(b")]".contains(&byte)) - i32::from(b"([".contains(&byte));
            depth < 0
        })
    }
}

/// Whether a character can be part of a name or a number.
pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_.-+".contains(character)
}
