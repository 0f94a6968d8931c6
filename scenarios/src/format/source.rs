//! The text of a scenario, and the way back from a problem to its place in that text.

use std::ops::Range;

use super::fault::{Blame, Fault};
use crate::error::{Problem, SceneError, quotable};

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

    /// A warning for the first item of a list that looks like one number and was read as several.
    pub fn doubtful_number(&self) -> Option<String> {
        let outline = self.outline();
        let number = outline.grouped_numbers().find(|it| outline.stands_out_in_list(it))?;
        let (text, advice) = (quotable(number.text), number.advice());
        Some(format!("`{text}` was read as separate numbers; if it is one, {advice}"))
    }

    /// The error for a fault, which underlines the part to blame.
    pub fn locate(&self, Fault { blame, problem }: Fault) -> SceneError {
        let outline = self.outline();
        let span = match blame {
            Blame::Overrides => return SceneError::new(self.origin, problem),
            Blame::Fields(names) => names.iter().find_map(|name| outline.field(name)),
            Blame::Item(name, index) => outline.item(name, index).or_else(|| outline.field(name)),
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
    /// The name of the field that a path means, as [`Blame::Fields`] describes.
    fn field(&self, path: &str) -> Option<Range<usize>> {
        let follow = |path: &str| {
            let whole = (0..0, 0..self.code.len());
            let step = |(_, inside), name| {
                let found = self.outermost_field(name, inside)?;
                Some((found.clone(), self.item_from(found.end)))
            };
            path.split('.').try_fold(whole, step).map(|(name, _)| name)
        };
        let in_ending = (!path.contains('.')).then(|| follow(&format!("ending.{path}")));
        in_ending.flatten().or_else(|| follow(path))
    }

    /// The value of the field that a path means, without the space round it.
    pub fn value_of(&self, path: &str) -> Option<Range<usize>> {
        let item = self.item_from(self.field(path)?.end);
        let (_, value) = self.code[item.clone()].split_once(':')?;
        let start = item.end - value.trim_start().len();
        Some(start..start + value.trim().len())
    }

    /// Of the fields in these bytes that have this name, the first within the fewest brackets.
    fn outermost_field(&self, name: &str, inside: Range<usize>) -> Option<Range<usize>> {
        let is_field = |at: usize| {
            self.code.as_bytes()[at..].starts_with(name.as_bytes())
                && !self.code[..at].ends_with(is_word_character)
                && self.code[at + name.len()..].trim_start().starts_with(':')
        };
        let fields = self.depths(inside.start).take(inside.len()).filter(|&(at, _)| is_field(at));
        fields.min_by_key(|&(_, depth)| depth).map(|(at, _)| at..at + name.len())
    }

    /// The item with this index in the list that a field holds.
    fn item(&self, path: &str, index: usize) -> Option<Range<usize>> {
        let value = self.item_from(self.field(path)?.end);
        let first = self.item_from(value.start + self.code[value].find('[')? + 1);
        let next = |item: &Range<usize>| {
            self.code[item.end..].starts_with(',').then(|| self.item_from(item.end + 1))
        };
        let item = std::iter::successors(Some(first), next).nth(index)?;
        let text = &self.code[item.clone()];
        Some(item.end - text.trim_start().len()..item.start + text.trim_end().len())
            .filter(|span| !span.is_empty())
    }

    /// The bytes from `start` to the comma or the bracket that ends the item there.
    fn item_from(&self, start: usize) -> Range<usize> {
        let ends = |&(at, depth): &(usize, i32)| {
            depth < 0 || (depth == 0 && self.code.as_bytes()[at] == b',')
        };
        start..self.depths(start).find(ends).map_or(self.code.len(), |(at, _)| at)
    }

    /// Each byte from `start` on, with how many more brackets are open after it than at `start`.
    fn depths(&self, start: usize) -> impl Iterator<Item = (usize, i32)> {
        (start..).zip(&self.code.as_bytes()[start..]).scan(0, |depth, (at, byte)| {
            *depth += i32::from(b"([".contains(byte)) - i32::from(b")]".contains(byte));
            Some((at, *depth))
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_occurs_twice_is_found_where_its_path_says() {
        let text = "(sound: (levels: (keys: 1), file: 2), ending: Midi(file: 3, keys: 4), é: 5)";
        let outline = Source { origin: "", text }.outline();
        let value = |path| outline.field(path).map(|name| &text[name.end + 2..name.end + 3]);
        let paths = ["keys", "file", "sound.file", "sound.levels.keys", "sound.é", "é"];
        assert_eq!(paths.map(value), [Some("4"), Some("3"), Some("2"), Some("1"), None, Some("5")]);
    }
}
