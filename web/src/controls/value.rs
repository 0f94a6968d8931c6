//! What a control is set to, and how that is written in RON.

use std::collections::BTreeMap;
use std::error::Error;

use retrograde::Bundled;
use retrograde::output::{Clip, parse_time};
use serde::{Deserialize, Serialize};

use crate::fields::{self, quoted};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    One(String),
    Several(Vec<String>),
    Numbered(BTreeMap<String, f64>),
}

/// How a field is written.
#[derive(Clone, Copy)]
pub enum Form {
    /// In quotes.
    Words,
    /// Colours, in one pair of quotes.
    Colours,
    /// A name or a number. Several make a list.
    Bare,
    /// Two numbers in round brackets.
    Pair,
    /// `WIDTHxHEIGHT`, as a pair.
    Size,
    /// The start and the end of a clip, as a clock shows them. Either may be left empty.
    Times,
    /// A MIDI file's name, as the ending that plays it.
    Song,
    /// The name of a bundled scenario, as its board.
    Board,
}

impl Form {
    /// The RON for a value.
    pub fn write(self, value: &Value) -> Result<String, Box<dyn Error>> {
        let item = |text: &str| match self {
            Self::Words | Self::Colours => quoted(text),
            _ => bare(text),
        };
        let joined = |items: Vec<&str>| items.into_iter().map(item).collect::<Vec<_>>().join(", ");
        Ok(match (self, value) {
            (Self::Times, Value::Several(times)) => {
                let time = |index: usize, unset| {
                    let typed = times.get(index).filter(|time| !time.trim().is_empty());
                    typed.map_or(Ok(unset), |time| parse_time(time))
                };
                format!("(from: {}, to: {})", time(0, Clip::WHOLE.from)?, time(1, Clip::WHOLE.to)?)
            }
            (Self::Song, Value::One(file)) => format!("Midi(file: {})", quoted(file)),
            (Self::Board, Value::One(name)) => {
                fields::get(Bundled::named(name)?.source, "board").unwrap_or("()").to_owned()
            }
            (_, Value::Switch(is_on)) => is_on.to_string(),
            (Self::Size, Value::One(size)) => format!("({})", joined(size.split('x').collect())),
            (Self::Colours, Value::Several(colours)) => quoted(&colours.join(", ")),
            (_, Value::Numbered(numbers)) => {
                let entry = |(key, number): (&String, _)| format!("{}: {number}", bare(key));
                format!("{{{}}}", numbers.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            (_, Value::One(text)) => item(text),
            (_, Value::Several(items)) => {
                let items = joined(items.iter().map(String::as_str).collect());
                if matches!(self, Self::Pair) { format!("({items})") } else { format!("[{items}]") }
            }
        })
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
