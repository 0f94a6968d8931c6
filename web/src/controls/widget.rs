//! What the page is to show for a control.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use retrograde::look::Colour;
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Widget {
    Choice { options: Vec<Choice>, value: String },
    Pictures { options: Vec<Choice>, value: String },
    Frame { options: Vec<Choice>, value: String },
    Tracks { options: Vec<Choice>, value: Vec<String> },
    Text { value: String, placeholder: String },
    Pair { value: [String; 2], labels: [&'static str; 2] },
    Seed { value: String },
    Toggle { value: bool },
    Clip { value: Option<[String; 2]> },
    Slider { value: f64, scale: Scale },
    Levels { options: Vec<Choice>, value: BTreeMap<u16, f64>, scale: Scale },
    File(Picker),
    Colours { value: Vec<String>, most: Option<usize>, picture: Option<Picker> },
}

#[derive(Serialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
    pub detail: String,
    /// The gallery's scene whose picture stands for it.
    scene: Option<&'static str>,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self {
            value: value.to_string(),
            label: label.to_string(),
            detail: String::new(),
            scene: None,
        }
    }

    pub fn detailed(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn shown_by(self, scene: &'static str) -> Self {
        Self { scene: Some(scene), ..self }
    }
}

/// What a slider runs over.
#[derive(Serialize)]
pub struct Scale {
    least: f64,
    most: f64,
    step: f64,
    unit: &'static str,
}

impl Scale {
    pub fn new(range: RangeInclusive<f64>, step: f64, unit: &'static str) -> Self {
        Self { least: *range.start(), most: *range.end(), step, unit }
    }

    /// Factors, which the page shows as percentages.
    pub fn factors(range: RangeInclusive<f64>) -> Self {
        Self::new(range, 0.05, "%")
    }
}

/// A button that asks for a file.
#[derive(Serialize)]
pub struct Picker {
    value: Option<String>,
    accept: &'static str,
    empty: &'static str,
    removable: bool,
}

impl Picker {
    pub fn new(path: Option<impl AsRef<Path>>, accept: &'static str, empty: &'static str) -> Self {
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        Self { value: path.and_then(|path| name(path.as_ref())), accept, empty, removable: true }
    }

    /// For a file that the scene cannot do without.
    pub fn needed(self) -> Self {
        Self { removable: false, ..self }
    }

    pub fn picture(path: Option<impl AsRef<Path>>) -> Self {
        Self::new(path, "image/*", "Choose a picture…")
    }
}

impl Widget {
    pub fn colours(colours: &[Colour], most: Option<usize>, picture: Option<Picker>) -> Self {
        Self::Colours { value: colours.iter().map(ToString::to_string).collect(), most, picture }
    }

    /// A choice, with a picture of each option.
    pub fn pictured(self) -> Self {
        match self {
            Self::Choice { options, value } => Self::Pictures { options, value },
            other => other,
        }
    }

    pub fn text(value: Option<impl ToString>, placeholder: &str) -> Self {
        let value = value.map(|value| value.to_string()).unwrap_or_default();
        Self::Text { value, placeholder: placeholder.into() }
    }

    /// A choice of leaving a number out, which is called `unset`, or of the usual ones, or of any
    /// other that the scene has.
    pub fn numbers(unset: &str, usual: &[f64], chosen: Option<f64>) -> Self {
        let numbers = usual.iter().copied().chain(chosen.filter(|it| !usual.contains(it)));
        let options = numbers.map(|number| Choice::new(number, short(number)));
        Self::Choice {
            options: [Choice::new("", unset)].into_iter().chain(options).collect(),
            value: chosen.map(|number| number.to_string()).unwrap_or_default(),
        }
    }

    /// A choice among all that a scenario accepts for an enum, so a new variant appears unasked.
    pub fn variants<T: Serialize + DeserializeOwned>(chosen: &T) -> Self {
        Self::Choice { options: variants::<T>().collect(), value: name(chosen) }
    }

    /// The same for a field that may be left out, which is the choice called `unset`.
    pub fn optional<T: Serialize + DeserializeOwned>(chosen: Option<T>, unset: &str) -> Self {
        let options = [Choice::new("", unset)].into_iter().chain(variants::<T>()).collect();
        Self::Choice { options, value: chosen.as_ref().map(name).unwrap_or_default() }
    }
}

/// A number with no long row of zeros.
fn short(number: f64) -> String {
    if number != 0.0 && number.abs() < 1e-3 { format!("{number:e}") } else { number.to_string() }
}

fn name(variant: &impl Serialize) -> String {
    ron::to_string(variant).unwrap_or_default()
}

fn variants<T: Serialize + DeserializeOwned>() -> impl Iterator<Item = Choice> {
    let mut names: &[&str] = &[];
    // It fails, once it has been told the names.
    _ = T::deserialize(VariantNames(&mut names));
    // Other spellings are among the names, and are told by being written back differently.
    let is_main = |it: &&&str| ron::from_str::<T>(it).is_ok_and(|variant| name(&variant) == **it);
    names.iter().filter(is_main).map(|it| Choice::new(it, spaced(it)))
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
