//! Finds the items in one pair of brackets: a struct's fields, or a list's members.

use std::ops::Range;

use super::tokens::{Kind, Token, code};

/// Where one item lies in the text.
#[derive(Clone, Debug)]
pub struct Item {
    pub name: Option<Range<usize>>,
    pub value: Range<usize>,
    pub comma: Option<Range<usize>>,
}

impl Item {
    pub fn start(&self) -> usize {
        self.name.as_ref().unwrap_or(&self.value).start
    }

    /// Where it ends, with its comma.
    pub fn end(&self) -> usize {
        self.comma.as_ref().unwrap_or(&self.value).end
    }

    pub fn is_called(&self, text: &str, name: &str) -> bool {
        self.name.clone().is_some_and(|written| same_name(&text[written], name))
    }
}

/// Scenarios may spell "colour" either way.
fn same_name(written: &str, name: &str) -> bool {
    written.replace("colour", "color") == name.replace("colour", "color")
}

/// A value in brackets, all of whose own brackets and quotes pair up.
pub struct Group<'a> {
    /// What opens it, such as `[` or `Tune(`.
    pub head: &'a str,
    pub items: Vec<Item>,
    /// Where its closing bracket is.
    pub close: usize,
}

impl<'a> Group<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let tokens = code(text);
        let (head, mut rest) = opening(text, &tokens)?;
        let mut items = Vec::new();
        loop {
            match rest {
                [Token { kind: Kind::Close(_), span }] => {
                    return Some(Self { head, items, close: span.start });
                }
                [] | [Token { kind: Kind::Close(_), .. }, ..] => return None,
                _ => {
                    let (item, after) = item(rest)?;
                    items.push(item);
                    rest = after;
                }
            }
        }
    }
}

/// What [`field`] finds.
pub enum Search {
    Found(Item),
    Absent,
    /// It is written, but a missing bracket or quote hides where it ends.
    Broken,
}

/// Looks for a field of the struct that the text holds.
///
/// Where brackets do not pair up, depth means nothing, so the first field of that name counts.
pub fn field(text: &str, name: &str) -> Search {
    if let Some(group) = Group::of(text) {
        let found = group.items.into_iter().find(|item| item.is_called(text, name));
        return found.map_or(Search::Absent, Search::Found);
    }
    let tokens = code(text);
    let is_named = |at: &usize| {
        starts_field(&tokens[*at..]) && same_name(&text[tokens[*at].span.clone()], name)
    };
    let Some(start) = (0..tokens.len()).find(is_named) else { return Search::Absent };
    match item(&tokens[start..]) {
        // A value that ends the text has taken the bracket of the struct around it.
        Some((item, [_, ..])) => Search::Found(item),
        _ => Search::Broken,
    }
}

/// The byte after a struct's opening bracket.
pub fn inside(text: &str) -> Option<usize> {
    let tokens = code(text);
    let (head, rest) = opening(text, &tokens)?;
    head.ends_with('(').then(|| tokens[tokens.len() - rest.len() - 1].span.end)
}

/// What opens a value in brackets, and the tokens after that.
fn opening<'a, 'b>(text: &'a str, tokens: &'b [Token]) -> Option<(&'a str, &'b [Token])> {
    match tokens {
        // An attribute, `#![enable(…)]`, may come before a scenario.
        [first, rest @ ..] if &text[first.span.clone()] == "#!" => {
            let end = rest.iter().position(|token| token.kind == Kind::Close(']'))?;
            opening(text, &rest[end + 1..])
        }
        [
            first @ Token { kind: Kind::Word, .. },
            open @ Token { kind: Kind::Open(_), .. },
            rest @ ..,
        ] => Some((&text[first.span.start..open.span.end], rest)),
        [Token { kind: Kind::Open(_), span }, rest @ ..] => Some((&text[span.clone()], rest)),
        _ => None,
    }
}

fn starts_field(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { kind: Kind::Word, .. }, Token { kind: Kind::Colon, .. }, ..])
}

/// The item that the tokens start with, and those after it. It ends at a comma, at the closing
/// bracket, or where a comma is missing, at the next field.
fn item(tokens: &[Token]) -> Option<(Item, &[Token])> {
    let (name, start, tokens) = match starts_field(tokens) {
        true => (Some(tokens[0].span.clone()), tokens[1].span.end, &tokens[2..]),
        false => (None, tokens.first()?.span.start, tokens),
    };
    let (mut awaited, mut count) = (Vec::new(), 0);
    while let Some(token) = tokens.get(count) {
        match token.kind {
            Kind::Comma | Kind::Close(_) if awaited.is_empty() => break,
            _ if awaited.is_empty() && starts_field(&tokens[count..]) => break,
            Kind::Open(closer) => awaited.push(closer),
            Kind::Close(closer) if awaited.pop() != Some(closer) => return None,
            Kind::OpenString => return None,
            _ => {}
        }
        count += 1;
    }
    let (value, rest) = tokens.split_at(count);
    let ends = value.first().zip(value.last());
    let value = ends.map_or(start..start, |(first, last)| first.span.start..last.span.end);
    let comma = rest.first().filter(|next| next.kind == Kind::Comma).map(|it| it.span.clone());
    let rest = &rest[comma.is_some().into()..];
    awaited.is_empty().then_some((Item { name, value, comma }, rest))
}
