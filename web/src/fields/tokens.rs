//! Cuts RON into tokens. Unlike the `ron` parser it takes any text, mistakes and all.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Comment,
    String,
    /// A string whose closing quote is missing.
    OpenString,
    /// An opening bracket, with the one that would close it.
    Open(char),
    Close(char),
    Comma,
    Colon,
    /// A name, a number, or anything else.
    Word,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// Every token of a text. One missing quote would turn all the code after it into strings, so in
/// a text that lacks one, each string is taken to end with its line.
pub fn tokens(text: &str) -> Vec<Token> {
    let whole = scan(text, |rest| rest);
    match whole.last() {
        Some(last) if last.kind == Kind::OpenString => scan(text, first_line),
        _ => whole,
    }
}

/// The tokens that are not comments.
pub fn code(text: &str) -> Vec<Token> {
    tokens(text).into_iter().filter(|token| token.kind != Kind::Comment).collect()
}

/// `reach` gives the part of the remaining text in which a string must end.
fn scan(text: &str, reach: fn(&str) -> &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (kind, length) = match first {
            '(' => (Kind::Open(')'), 1),
            '[' => (Kind::Open(']'), 1),
            '{' => (Kind::Open('}'), 1),
            ')' | ']' | '}' => (Kind::Close(first), 1),
            ',' => (Kind::Comma, 1),
            ':' => (Kind::Colon, 1),
            _ if rest.starts_with("//") => (Kind::Comment, first_line(rest).len()),
            _ if rest.starts_with("/*") => (Kind::Comment, block_comment_length(rest)),
            _ if first == '"' || raw_hashes(rest).is_some() => match string_length(reach(rest)) {
                Some(length) => (Kind::String, length),
                None => (Kind::OpenString, reach(rest).len()),
            },
            _ => {
                let ends_word = |next: char| next.is_whitespace() || "()[]{},:\"/".contains(next);
                (Kind::Word, rest.find(ends_word).unwrap_or(rest.len()).max(first.len_utf8()))
            }
        };
        let start = text.len() - rest.len();
        found.push(Token { kind, span: start..start + length });
        rest = rest[length..].trim_start();
    }
    found
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// RON's block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}

/// The `#` signs of the raw string, such as `r#"…"#`, that the text starts with.
fn raw_hashes(text: &str) -> Option<&str> {
    let after = text.strip_prefix('r')?;
    let quoted = after.trim_start_matches('#');
    quoted.starts_with('"').then(|| &after[..after.len() - quoted.len()])
}

/// The bytes of the string that the text starts with, quotes and all.
fn string_length(text: &str) -> Option<usize> {
    if let Some(hashes) = raw_hashes(text) {
        let (start, end) = (hashes.len() + 2, format!("\"{hashes}"));
        return Some(start + text[start..].find(&end)? + end.len());
    }
    let mut is_escaped = false;
    let closes = |byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    Some(text.bytes().skip(1).position(closes)? + 2)
}
