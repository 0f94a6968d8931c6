//! What the page is to show for a control.

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Widget {
    Choice { options: Vec<Choice>, value: String },
    Frame { options: Vec<Choice>, value: String },
    Tracks { options: Vec<Choice>, value: Vec<String> },
    Text { value: String, placeholder: String },
    Pair { value: [String; 2], labels: [&'static str; 2] },
    Seed { value: String },
    Toggle { value: bool },
    Palette { value: Vec<String> },
}

#[derive(Serialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
    pub detail: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), detail: String::new() }
    }
}

impl Widget {
    pub fn text(value: Option<impl ToString>, placeholder: &str) -> Self {
        let value = value.map(|value| value.to_string()).unwrap_or_default();
        Self::Text { value, placeholder: placeholder.into() }
    }

    /// A choice among all that a scenario accepts for an enum, so a new variant appears unasked.
    pub fn variants<T: Serialize + DeserializeOwned>(chosen: &T) -> Self {
        let name = |variant: &T| ron::to_string(variant).unwrap_or_default();
        let mut names: &[&str] = &[];
        // It fails, once it has been told the names.
        _ = T::deserialize(VariantNames(&mut names));
        // Other spellings are among the names, and are told by being written back differently.
        let is_main = |it: &&&str| ron::from_str(it).is_ok_and(|variant| name(&variant) == **it);
        let options = names.iter().filter(is_main).map(|it| Choice::new(it, spaced(it))).collect();
        Self::Choice { options, value: name(chosen) }
    }
}

/// `GreenScreen` as "Green screen".
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter.is_uppercase() && !words.is_empty() {
            true => words.extend([' ', letter.to_ascii_lowercase()]),
            false => words.push(letter),
        }
    }
    words
}

/// A reader that only notes the variants that it is asked to choose among.
struct VariantNames<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for VariantNames<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is nothing to read"))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = variants;
        self.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
