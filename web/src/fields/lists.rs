//! Reads and changes the members of a list in a scenario's text, one at a time.

use std::ops::Range;

use super::outline::Group;
use super::{Unbalanced, added, deleted, get, indent_at, spliced};

/// One step of indentation.
const INDENT: &str = "    ";

/// The RON of each member of the list at `path`, if one is written.
pub fn members<'a>(text: &'a str, path: &str) -> Option<Vec<&'a str>> {
    let list = get(text, path)?;
    Some(Group::of(list)?.items.into_iter().map(|item| &list[item.value]).collect())
}

/// The text with `member` last in the list at `path`. The first is put on a line of its own, and
/// later ones follow it.
pub fn push(text: &str, path: &str, member: &str) -> Result<String, Unbalanced> {
    let (place, group) = find(text, path)?;
    let (list, indent) = (&text[place.clone()], indent_at(text, place.start));
    let longer = match group.items.is_empty() {
        true => format!("{}\n{indent}{INDENT}{member},\n{indent}]", list[..group.close].trim_end()),
        false => added(list, member).ok_or(Unbalanced)?,
    };
    Ok(spliced(text, place, &longer))
}

/// The text with `member` in the place of the one at `index`, or with `None`, without that one.
pub fn replace(
    text: &str,
    path: &str,
    index: usize,
    member: Option<&str>,
) -> Result<String, Unbalanced> {
    let (place, group) = find(text, path)?;
    let (list, item) = (&text[place.clone()], group.items.get(index).ok_or(Unbalanced)?);
    let changed =
        member.map_or_else(|| deleted(list, item), |it| spliced(list, item.value.clone(), it));
    Ok(spliced(text, place, &changed))
}

/// Where the list at `path` lies in the text, and its members.
fn find<'a>(text: &'a str, path: &str) -> Result<(Range<usize>, Group<'a>), Unbalanced> {
    let list = get(text, path).ok_or(Unbalanced)?;
    let start = list.as_ptr().addr() - text.as_ptr().addr();
    let group = Group::of(list).filter(|group| group.head == "[").ok_or(Unbalanced)?;
    Ok((start..start + list.len(), group))
}
