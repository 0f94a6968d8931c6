//! The types that a setting can have.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ron::extensions::Extensions;
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};

use super::section::replace;
use super::{Kind, Setting, ValueError};
use crate::Pitch;
use crate::look::Colour;

/// The type of a setting. A section is one too, and a `path` then names a field inside it.
pub trait Value: DeserializeOwned {
    /// What sort of value it is.
    fn kind() -> Kind;

    /// The value as it would be typed after a flag. It is empty if nothing is set.
    fn typed(&self) -> String {
        "…".to_owned()
    }

    /// The numbers in it that the setting's limits apply to.
    fn numbers(&self) -> Vec<f64> {
        Vec::new()
    }

    /// The paths of the files that it names.
    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        Vec::new()
    }

    /// The settings inside it, at any depth.
    fn settings() -> Vec<Setting> {
        Vec::new()
    }

    /// The value at `path`, as it would be typed. `None` if there is no such field.
    fn get(&self, _path: &str) -> Option<String> {
        Some(self.typed())
    }

    /// Sets the value at `path` from RON.
    fn set(&mut self, _path: &str, ron: &str) -> Result<(), ValueError> {
        replace(self, ron)
    }
}

/// An enum of plain names, which makes a setting a choice among them.
pub trait Choice: Serialize + DeserializeOwned {}

impl Choice for retrograde_core::Method {}

impl<T: Choice> Value for T {
    fn kind() -> Kind {
        let mut names: &[&str] = &[];
        // It fails, once it has been told the names.
        _ = T::deserialize(VariantNames(&mut names));
        let meaning = |name: &&'static str| Some((*name, ron::from_str::<T>(name).ok()?.typed()));
        Kind::Choice(names.iter().filter_map(meaning).collect())
    }

    fn typed(&self) -> String {
        ron::to_string(self).unwrap_or_default()
    }
}

/// The dialect of RON in which scenarios are written.
pub fn ron_options() -> ron::Options {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}

pub(super) fn parse_ron<T: DeserializeOwned>(ron: &str) -> Result<T, ValueError> {
    ron_options().from_str(ron).map_err(|error| ValueError::new(error.code))
}

/// A number with no needless `.0`, and with an exponent in place of a long row of zeros.
pub fn plain_number(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").to_owned()
}

/// Types that hold one value, with their kind and how each is typed.
macro_rules! single {
    ($($type:ty: $kind:ident, $typed:expr $(, $number:expr)?;)*) => {$(
        impl Value for $type {
            fn kind() -> Kind {
                Kind::$kind
            }

            fn typed(&self) -> String {
                $typed(self)
            }

            $(fn numbers(&self) -> Vec<f64> {
                vec![$number(*self)]
            })?
        }
    )*};
}

single! {
    bool: Switch, ToString::to_string;
    i8: Whole, ToString::to_string, f64::from;
    u8: Whole, ToString::to_string, f64::from;
    u16: Whole, ToString::to_string, f64::from;
    u32: Whole, ToString::to_string, f64::from;
    u64: Whole, ToString::to_string;
    usize: Whole, ToString::to_string;
    f64: Number, |it: &f64| plain_number(*it), f64::from;
    String: Words, Clone::clone;
    Colour: Colour, ToString::to_string;
    Pitch: Pitch, ToString::to_string;
}

impl Value for PathBuf {
    fn kind() -> Kind {
        Kind::File
    }

    fn typed(&self) -> String {
        self.display().to_string()
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        vec![self]
    }
}

impl<T: Value> Value for Option<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn typed(&self) -> String {
        self.as_ref().map(T::typed).unwrap_or_default()
    }

    fn numbers(&self) -> Vec<f64> {
        self.iter().flat_map(T::numbers).collect()
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        self.iter_mut().flat_map(T::paths_mut).collect()
    }

    fn settings() -> Vec<Setting> {
        T::settings()
    }

    /// A section that is left out has its defaults.
    fn get(&self, path: &str) -> Option<String> {
        match self {
            _ if path.is_empty() => Some(self.typed()),
            Some(section) => section.get(path),
            None => parse_ron::<T>("()").ok()?.get(path),
        }
    }

    fn set(&mut self, path: &str, ron: &str) -> Result<(), ValueError> {
        match self {
            _ if path.is_empty() => replace(self, ron),
            Some(section) => section.set(path, ron),
            None => self.insert(parse_ron("()")?).set(path, ron),
        }
    }
}

impl<T: Value> Value for Vec<T> {
    fn kind() -> Kind {
        match T::kind() {
            Kind::Ron | Kind::Words => Kind::Ron,
            item => Kind::List(Box::new(item)),
        }
    }

    fn typed(&self) -> String {
        self.iter().map(T::typed).collect::<Vec<_>>().join(", ")
    }

    fn numbers(&self) -> Vec<f64> {
        self.iter().flat_map(T::numbers).collect()
    }
}

impl<T: Value> Value for (T, T) {
    fn kind() -> Kind {
        match T::kind() {
            Kind::Ron => Kind::Ron,
            item => Kind::Pair(Box::new(item)),
        }
    }

    fn typed(&self) -> String {
        format!("{}, {}", self.0.typed(), self.1.typed())
    }

    fn numbers(&self) -> Vec<f64> {
        [self.0.numbers(), self.1.numbers()].concat()
    }
}

/// A level for each of some tracks or channels.
impl<K: Value + Ord> Value for BTreeMap<K, f64> {
    fn kind() -> Kind {
        Kind::Levels
    }

    fn typed(&self) -> String {
        let entry = |(part, level): (&K, &f64)| format!("{}={}", part.typed(), level.typed());
        self.iter().map(entry).collect::<Vec<_>>().join(", ")
    }

    fn numbers(&self) -> Vec<f64> {
        self.values().copied().collect()
    }

    /// The parts that are not named keep their levels.
    fn set(&mut self, _: &str, ron: &str) -> Result<(), ValueError> {
        self.extend(parse_ron::<Self>(ron)?);
        Ok(())
    }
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
