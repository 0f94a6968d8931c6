//! What a control is set to, and how that is written in RON.

use serde::{Deserialize, Serialize};

use crate::fields::quoted;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    One(String),
    Several(Vec<String>),
}

/// How a field is written.
#[derive(Clone, Copy)]
pub enum Form {
    /// In quotes.
    Words,
    /// A name or a number. Several make a list.
    Bare,
    /// Two numbers in round brackets.
    Pair,
    /// `WIDTHxHEIGHT`, as a pair.
    Size,
}

impl Form {
    /// The RON for a value.
    pub fn write(self, value: &Value) -> String {
        let item = |text: &str| if matches!(self, Self::Words) { quoted(text) } else { bare(text) };
        let joined = |items: Vec<&str>| items.into_iter().map(item).collect::<Vec<_>>().join(", ");
        match (self, value) {
            (_, Value::Switch(is_on)) => is_on.to_string(),
            (Self::Size, Value::One(size)) => format!("({})", joined(size.split('x').collect())),
            (_, Value::One(text)) => item(text),
            (_, Value::Several(items)) => {
                let items = joined(items.iter().map(String::as_str).collect());
                if matches!(self, Self::Pair) { format!("({items})") } else { format!("[{items}]") }
            }
        }
    }
}

/// A plain name or number as it is. Anything else goes in quotes, so that what is typed can never
/// become more fields. The scenario then takes it, as it does `"1/3"`, or says what it expected.
fn bare(text: &str) -> String {
    let text = text.trim();
    let is_name = text.starts_with(|first: char| first.is_ascii_uppercase())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric());
    let is_number = text.parse::<f64>().is_ok() && ron::from_str::<f64>(text).is_ok();
    if is_name || is_number { text.to_owned() } else { quoted(text) }
}
