//! A RON value as JSON, which the page can work with, and back.
//!
//! `Peg(at: (1, 2))` is `{"kind": "Peg", "at": [1, 2]}`, and a bare name has only its `kind`.

use serde_json::{Map, Value};

use super::outline::Group;
use super::quoted;

/// Brackets within brackets that are read. No part of a board has more.
const DEEPEST: usize = 6;

/// The order in which fields are written. Any others follow.
const ORDER: [&str; 7] = ["file", "text", "shape", "at", "from", "to", "points"];

/// The value that some RON writes. What cannot be read is null.
pub fn read(ron: &str) -> Value {
    read_within(ron, DEEPEST).unwrap_or_default()
}

fn read_within(ron: &str, depth: usize) -> Option<Value> {
    let Some(group) = Group::of(ron) else {
        let plain = ron::from_str::<f64>(ron).map(Value::from).ok();
        let plain = plain.or_else(|| ron::from_str::<String>(ron).map(Value::from).ok());
        let plain = plain.or_else(|| ron.parse::<bool>().map(Value::from).ok());
        return plain.or_else(|| (ron != "None").then(|| serde_json::json!({ "kind": ron })));
    };
    let depth = depth.checked_sub(1)?;
    let inner = |span| read_within(&ron[span], depth).unwrap_or_default();
    let mut items = group.items.into_iter();
    Some(match group.head.trim_end_matches(['(', '[']).trim() {
        "" => items.map(|item| inner(item.value)).collect(),
        "Some" => inner(items.next()?.value),
        kind => {
            let fields =
                items.filter_map(|item| Some((ron[item.name?].to_owned(), inner(item.value))));
            fields.chain([("kind".to_owned(), kind.into())]).collect::<Map<_, _>>().into()
        }
    })
}

/// A value as RON. Numbers side by side are a tuple, and anything else side by side is a list.
pub fn write(value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(is_so) => is_so.to_string(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::String(words) => quoted(words),
        Value::Array(items) => {
            let written = items.iter().map(write).collect::<Vec<_>>().join(", ");
            let is_tuple = items.first().is_some_and(Value::is_number);
            if is_tuple { format!("({written})") } else { format!("[{written}]") }
        }
        Value::Object(object) => {
            let kind = object.get("kind").and_then(Value::as_str).unwrap_or_default();
            let mut fields: Vec<_> = object.iter().filter(|(name, _)| *name != "kind").collect();
            fields.sort_by_key(|(name, _)| {
                ORDER.iter().position(|it| it == name).unwrap_or(ORDER.len())
            });
            let fields =
                fields.into_iter().map(|(name, value)| format!("{name}: {}", write(value)));
            let fields = fields.collect::<Vec<_>>().join(", ");
            if fields.is_empty() { kind.to_owned() } else { format!("{kind}({fields})") }
        }
    }
}
