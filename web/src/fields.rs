//! Reads and changes one field of a scenario's text, and leaves its comments and layout alone.
//!
//! A field is named by its path, such as `look.theme`. The `ron` parser finds it: the names and
//! raw values that it gives are slices of the text, and so say where they lie.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// Where a field's name and value lie in the text.
struct Field {
    name: Range<usize>,
    value: Range<usize>,
}

/// The RON of the value at `path`, if one is written.
pub fn get<'a>(text: &'a str, path: &str) -> Option<&'a str> {
    path.split('.').try_fold(text, |within, name| {
        let fields = fields_of(within)?;
        let field = fields.into_iter().find(|field| within[field.name.clone()] == *name)?;
        Some(&within[field.value])
    })
}

/// The text with `value`, which is RON, at `path`. Sections are added as they are needed. `None`
/// if the text is not a struct.
pub fn set(text: &str, path: &str, value: &str) -> Option<String> {
    let fields = fields_of(text)?;
    let (name, deeper) = split(path);
    let old = fields.iter().find(|field| text[field.name.clone()] == *name);
    let value = match deeper {
        None => value.to_owned(),
        Some(deeper) => old
            .and_then(|old| set(&text[old.value.clone()], deeper, value))
            .or_else(|| set("()", deeper, value))?,
    };
    match old {
        Some(old) => Some(spliced(text, old.value.clone(), &value)),
        None => added(text, fields.last(), &format!("{name}: {value}")),
    }
}

/// The text without the field at `path`, or a section that this leaves empty.
pub fn remove(text: &str, path: &str) -> String {
    let fields = fields_of(text).unwrap_or_default();
    let (name, deeper) = split(path);
    let Some(index) = fields.iter().position(|field| text[field.name.clone()] == *name) else {
        return text.to_owned();
    };
    let Field { name, value } = &fields[index];
    if let Some(deeper) = deeper {
        let rest = remove(&text[value.clone()], deeper);
        if !rest.split_whitespace().flat_map(str::chars).eq("()".chars()) {
            return spliced(text, value.clone(), &rest);
        }
    }
    let before = text[..name.start].trim_end_matches([' ', '\t']);
    let after = match (text[value.end..].trim_start().strip_prefix(','), fields.get(index + 1)) {
        (Some(after_comma), _) => after_comma,
        (None, Some(next)) => &text[next.name.start..],
        (None, None) => &text[value.end..],
    };
    let after = after.trim_start_matches([' ', '\t']);
    match after.strip_prefix('\n') {
        Some(next_line) if before.ends_with('\n') => format!("{before}{next_line}"),
        Some(_) => format!("{before}{after}"),
        None if after.starts_with(')') => format!("{}{after}", before.trim_end_matches(',')),
        None => format!("{}{after}", &text[..name.start]),
    }
}

/// Words as a RON string.
pub fn quoted(words: &str) -> String {
    ron::to_string(words).unwrap_or_default()
}

fn split(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(name, deeper)| (name, Some(deeper)))
}

/// A new field goes last: on a line of its own, if the field before it has one.
fn added(text: &str, last: Option<&Field>, field: &str) -> Option<String> {
    let Some(last) = last else {
        let close = text.rfind(')')?;
        return Some(spliced(text, close..close, field));
    };
    let indent = text[..last.name.start].rsplit('\n').next().unwrap_or_default();
    let end = last.value.end;
    let line = text[end..].split_once('\n').map(|(line, _)| line);
    let is_comma_alone = |line: &&str| {
        let after = line.strip_prefix(',').map(str::trim);
        after.is_some_and(|after| after.is_empty() || after.starts_with("//"))
    };
    Some(match line.filter(is_comma_alone) {
        Some(line) if indent.trim().is_empty() => {
            let end = end + line.len();
            spliced(text, end..end, &format!("\n{indent}{field},"))
        }
        _ => spliced(text, end..end, &format!(", {field}")),
    })
}

fn spliced(text: &str, old: Range<usize>, new: &str) -> String {
    [&text[..old.start], new, &text[old.end..]].concat()
}

/// The fields of a struct, with or without a name before its brackets.
fn fields_of(text: &str) -> Option<Vec<Field>> {
    let Written(written) = ron::from_str(text).ok()?;
    let place = |part: &str| {
        let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
        Some(start..start + part.len())
    };
    let field = |(name, value): (&str, &RawValue)| {
        Some(Field { name: place(name)?, value: place(value.trim().get_ron())? })
    };
    written.into_iter().map(field).collect()
}

struct Written<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'de> Deserialize<'de> for Written<'de> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Self(Vec::new()))
    }
}

/// RON cannot tell a struct with no fields from a unit or from an empty tuple.
impl<'de> Visitor<'de> for Written<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("fields in brackets")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<Self, A::Error> {
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"// look: (theme: Wrong)
Scenario(
    ending: Tune(voices: ["look: (", "C"]), // the tune
    look: (title: "Für", /* kept */ trail: 0.5), // the look
)
"#;

    #[test]
    fn a_field_is_found_past_comments_and_strings_that_look_like_it() {
        assert_eq!(get(TEXT, "look.title"), Some("\"Für\""));
        assert_eq!(get(TEXT, "look.trail"), Some("0.5"));
        assert_eq!(get(TEXT, "ending.voices"), Some(r#"["look: (", "C"]"#));
        assert_eq!(get(TEXT, "look.theme"), None);
    }

    #[test]
    fn setting_a_field_changes_nothing_else() {
        assert_eq!(set(TEXT, "look.trail", "1"), Some(TEXT.replace("0.5", "1")));
        assert_eq!(set(TEXT, "look.theme", "Light"), Some(TEXT.replace("5)", "5, theme: Light)")));
        let with_seed = TEXT.replace("the look\n", "the look\n    solver: (seed: 2),\n");
        assert_eq!(set(TEXT, "solver.seed", "2"), Some(with_seed));
    }

    #[test]
    fn a_struct_with_no_fields_takes_one() {
        for (empty, full) in
            [("Blocks()", "Blocks(n: 2)"), ("( )", "( n: 2)"), ("(// )\n)", "(// )\nn: 2)")]
        {
            assert_eq!(set(&format!("(a: {empty})"), "a.n", "2"), Some(format!("(a: {full})")));
        }
    }

    #[test]
    fn removing_a_field_undoes_adding_it() {
        for text in [TEXT, "(a: 1)", "Scenario(a: 1,)", "(\n  a: 1\n)", "(ending: Blocks())"] {
            for path in ["look.theme", "solver.seed", "ending.tracks", "clip"] {
                let (with, without) = (set(text, path, "7").unwrap(), remove(text, path));
                assert_eq!(get(&with, path), Some("7"), "{with}");
                assert_eq!(without, text);
                let bare = |text: &str| text.replace([' ', '\n', ','], "");
                assert_eq!(bare(&remove(&with, path)), bare(text));
                assert!(fields_of(&remove(&with, path)).is_some(), "{with}");
            }
        }
    }

    #[test]
    fn a_comment_before_the_comma_does_not_leave_two() {
        assert_eq!(remove("(a: 1 /* one */, b: 2)", "a"), "(b: 2)");
    }

    #[test]
    fn text_that_is_no_struct_is_refused() {
        for text in ["", "Scenario(", "(1, 2)", "\"words\""] {
            assert_eq!(set(text, "a", "1"), None, "{text}");
        }
    }
}
