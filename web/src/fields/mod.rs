//! Reads and changes one field of a scenario's text, and leaves the rest as it was typed.
//!
//! A field is named by its path, such as `look.theme`. The text may have mistakes elsewhere, and
//! no change ever deletes a comment.

pub mod json;
pub mod lists;
mod outline;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use outline::{Group, Item, Search};
use tokens::{Kind, code, tokens};

/// The text is not a struct, or a missing bracket or quote hides where a field ends.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a bracket or a quote is missing where this goes in the scenario; mend that first")]
pub struct Unbalanced;

/// The RON of the value at `path`, if one is written.
pub fn get<'a>(text: &'a str, path: &str) -> Option<&'a str> {
    path.split('.').try_fold(text, |within, name| match outline::field(within, name) {
        Search::Found(item) => Some(&within[without_some(within, item.value)]),
        Search::Absent | Search::Broken => None,
    })
}

/// The words of the string at `path`, if one is written.
pub fn words(text: &str, path: &str) -> Option<String> {
    ron::from_str(get(text, path)?).ok()
}

/// The text with `value`, which is RON, at `path`. Sections are added as they are needed.
pub fn set(text: &str, path: &str, value: &str) -> Result<String, Unbalanced> {
    let (name, deeper) = split(path);
    let fresh = || deeper.map_or(Ok(value.to_owned()), |deeper| set("()", deeper, value));
    match outline::field(text, name) {
        Search::Broken => Err(Unbalanced),
        Search::Absent => added(text, &format!("{name}: {}", fresh()?)).ok_or(Unbalanced),
        Search::Found(item) => {
            let place = without_some(text, item.value);
            let old = &text[place.clone()];
            let new = match deeper.filter(|_| outline::inside(old).is_some()) {
                Some(deeper) => set(old, deeper, value)?,
                None => rewritten(old, &fresh()?),
            };
            Ok(spliced(text, place, &new))
        }
    }
}

/// The text without the field at `path`, or a section that this leaves empty.
pub fn remove(text: &str, path: &str) -> String {
    let (name, deeper) = split(path);
    let Search::Found(item) = outline::field(text, name) else { return text.to_owned() };
    if let Some(deeper) = deeper {
        let place = without_some(text, item.value.clone());
        let rest = remove(&text[place.clone()], deeper);
        let is_emptied = rest.len() < place.len() && tokens(&rest).len() == 2;
        if !is_emptied {
            return spliced(text, place, &rest);
        }
    }
    deleted(text, &item)
}

/// The text with whatever `source` has at `path`, or with nothing there if that has nothing.
pub fn copy(text: &str, path: &str, source: &str) -> Result<String, Unbalanced> {
    get(source, path).map_or_else(|| Ok(remove(text, path)), |value| set(text, path, value))
}

/// Words as a RON string.
pub fn quoted(words: &str) -> String {
    ron::to_string(words).unwrap_or_default()
}

/// RON without its spaces, comments and commas, so that two ways to lay out one value are equal.
pub fn essence(ron: &str) -> Vec<&str> {
    let kept = code(ron).into_iter().filter(|token| token.kind != Kind::Comma);
    kept.map(|token| &ron[token.span]).collect()
}

/// Each string in the text and where it lies, those in comments too.
pub fn strings(text: &str) -> Vec<(Range<usize>, String)> {
    let string = |span: Range<usize>| Some((span.clone(), ron::from_str(&text[span]).ok()?));
    let mut found = Vec::new();
    for token in tokens(text) {
        match token.kind {
            Kind::String => found.extend(string(token.span)),
            Kind::Comment => {
                let start = token.span.start + "//".len();
                let inner = tokens(&text[start..token.span.end]).into_iter();
                let inner = inner.filter(|inner| inner.kind == Kind::String);
                found.extend(
                    inner.filter_map(|it| string(start + it.span.start..start + it.span.end)),
                );
            }
            _ => {}
        }
    }
    found
}

/// The text with `new` in the place of these bytes.
pub fn spliced(text: &str, old: Range<usize>, new: &str) -> String {
    [&text[..old.start], new, &text[old.end..]].concat()
}

fn split(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(name, deeper)| (name, Some(deeper)))
}

/// The place of `x` in `Some(x)`, which means the same.
fn without_some(text: &str, value: Range<usize>) -> Range<usize> {
    let group = Group::of(&text[value.clone()]).filter(|group| group.head == "Some(");
    match group.as_ref().map(|group| &group.items[..]) {
        Some([only]) => value.start + only.value.start..value.start + only.value.end,
        _ => value,
    }
}

/// The comments in some RON, each with what must follow it before more code.
fn comments(ron: &str) -> String {
    let comment = |span: Range<usize>| {
        let indent = indent_at(ron, span.start);
        let comment = &ron[span];
        if comment.starts_with("//") {
            format!("{comment}\n{indent}")
        } else {
            format!("{comment} ")
        }
    };
    tokens(ron)
        .into_iter()
        .filter(|it| it.kind == Kind::Comment)
        .map(|it| comment(it.span))
        .collect()
}

/// The spaces that start the line on which a byte lies.
fn indent_at(text: &str, at: usize) -> &str {
    let line = text[..at].rsplit('\n').next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}

/// The value `new`, with the comments of `old`. In a list or a struct each stays by its item.
fn rewritten(old: &str, new: &str) -> String {
    let comments = comments(old);
    let merged = if comments.is_empty() { None } else { merged(old, new) };
    merged.unwrap_or_else(|| comments + new)
}

fn merged(old: &str, new: &str) -> Option<String> {
    let (before, after) = Group::of(old).zip(Group::of(new)).filter(|(a, b)| a.head == b.head)?;
    let are_one = |(was, index): (&Item, usize), (now, other): (&Item, usize)| match &now.name {
        Some(name) => was.is_called(old, &new[name.clone()]),
        None => index == other,
    };
    let mut text = old.to_owned();
    // From the last, so that the places of those before it hold.
    for was in before.items.iter().enumerate().map(|(index, item)| (item, index)).rev() {
        text = match after.items.iter().zip(0..).find(|&now| are_one(was, now)) {
            Some((now, _)) => {
                let value = rewritten(&old[was.0.value.clone()], &new[now.value.clone()]);
                spliced(&text, was.0.value.clone(), &value)
            }
            None => deleted(&text, was.0),
        };
    }
    let is_new = |&now: &(&Item, usize)| !before.items.iter().zip(0..).any(|was| are_one(was, now));
    let mut more = after.items.iter().zip(0..).filter(is_new);
    more.try_fold(text, |text, (item, _)| added(&text, &new[item.start()..item.value.end]))
}

/// A new item goes last: on a line of its own, if the item before it has one. Where the brackets
/// do not pair up there is no telling what is last, and it goes first.
fn added(text: &str, item: &str) -> Option<String> {
    let insert = |at: usize, new: String| Some(spliced(text, at..at, &new));
    let Some(group) = Group::of(text) else {
        let start = outline::inside(text)?;
        let space = &text[start..text.len() - text[start..].trim_start().len()];
        return insert(start, format!("{space}{item},"));
    };
    let Some(last) = group.items.last() else { return insert(group.close, item.to_owned()) };
    let indent = indent_at(text, last.start());
    let starts_line = text[..last.start()].ends_with(&format!("\n{indent}"));
    let line = text[last.end()..].split_once('\n').map(|(line, _)| line);
    match line.filter(|line| line.trim().is_empty() || line.trim_start().starts_with("//")) {
        Some(line) if starts_line && last.comma.is_some() => {
            insert(last.end() + line.len(), format!("\n{indent}{item},"))
        }
        _ => insert(last.value.end, format!(", {item}")),
    }
}

/// The text without an item, and without its line if nothing else is on that.
fn deleted(text: &str, item: &Item) -> String {
    let (lead, after) = (&text[..item.start()], text[item.end()..].trim_start_matches([' ', '\t']));
    let before = lead.trim_end_matches([' ', '\t']);
    let comments = comments(&text[before.len()..item.end()]);
    match after.strip_prefix('\n') {
        Some(_) if !comments.is_empty() => format!("{lead}{}{after}", comments.trim_end()),
        _ if !comments.is_empty() => format!("{lead}{comments}{after}"),
        Some(next_line) if before.ends_with('\n') => format!("{before}{next_line}"),
        Some(_) => format!("{before}{after}"),
        None if after.starts_with(')') => format!("{}{after}", before.trim_end_matches(',')),
        None => format!("{lead}{after}"),
    }
}
