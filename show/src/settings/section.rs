//! The [`settings!`](crate::settings!) macro, and the functions that its code calls.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::{self, DeserializeSeed, Visitor};
pub use serde::de::{Deserialize, Deserializer, MapAccess};

use super::value::{parse_ron, plain_number};
use super::{Group, Setting, Value, ValueError};

/// Declares a section of a scenario: a struct, its defaults, its reading and its [`Setting`]s.
///
/// Each field is `name: Type = default, in least..=most => calls;` under its help. A field with no
/// default must be written. The calls are methods of [`Setting`]. `as "name"` after the struct's name
/// is what RON calls it, if that differs.
#[macro_export]
macro_rules! settings {
    ($(
        $(#[$attribute:meta])*
        $vis:vis struct $section:ident $(as $written:literal)? {$(
            $(#[doc = $help:literal])+
            $(#[serde($($serde:tt)*)])?
            $field:ident: $type:ty $(= $default:expr)? $(, in $limits:expr)?
                $(=> $($call:ident($($argument:expr),*)).+)?;
        )*}
    )*) => {$(
        $(#[$attribute])*
        $vis struct $section {
            $($(#[doc = $help])+ $(#[serde($($serde)*)])? pub $field: $type,)*
        }

        impl Default for $section {
            fn default() -> Self {
                Self { $($field: $crate::first!($($default,)? Default::default()),)* }
            }
        }

        const _: () = {
            use $crate::settings::section::{self, Deserialize, Deserializer, MapAccess, Section};
            use $crate::settings::{Kind, Setting, Value, ValueError};

            impl Section for $section {
                const NAME: &str = $crate::first!($($written,)? stringify!($section));
                const FIELDS: &[&str] = &[$(stringify!($field)),*];
                const OPTIONAL: &[bool] = &[$(!stringify!($($default)?).is_empty()),*];

                fn read_field<'de, A: MapAccess<'de>>(
                    &mut self,
                    name: &str,
                    fields: &mut A,
                ) -> Result<(), A::Error> {
                    $(if name == stringify!($field) {
                        let limits = $crate::first!($(section::limits($limits),)? None);
                        self.$field = section::next_value(fields, limits)?;
                    })*
                    Ok(())
                }
            }

            impl<'de> Deserialize<'de> for $section {
                fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                    section::read(reader)
                }
            }

            impl Value for $section {
                fn kind() -> Kind {
                    Kind::Section
                }

                fn settings() -> Vec<Setting> {
                    [$(section::with_inner::<$type>(
                        section::describe::<$type>(
                            stringify!($field),
                            concat!($($help),+),
                            $crate::first!($(Some($default),)? None),
                            $crate::first!($(section::limits($limits),)? None),
                        )$($(.$call($($argument),*))+)?
                    )),*]
                    .concat()
                }

                fn get(&self, path: &str) -> Option<String> {
                    let (name, rest) = section::split(path);
                    $(if name == stringify!($field) {
                        return Value::get(&self.$field, rest);
                    })*
                    path.is_empty().then(|| self.typed())
                }

                fn set(&mut self, path: &str, ron: &str) -> Result<(), ValueError> {
                    let (name, rest) = section::split(path);
                    $(if name == stringify!($field) {
                        return Value::set(&mut self.$field, rest, ron);
                    })*
                    section::replace(self, ron)
                }

                fn paths_mut(&mut self) -> Vec<&mut std::path::PathBuf> {
                    [$(Value::paths_mut(&mut self.$field)),*].into_iter().flatten().collect()
                }
            }
        };
    )*};
}

/// The first of some expressions, which is how the macro gives a missing one a stand-in.
#[doc(hidden)]
#[macro_export]
macro_rules! first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}

type Limits = Option<RangeInclusive<f64>>;

pub trait Section: Default {
    const NAME: &str;
    const FIELDS: &[&str];
    /// Whether each of the fields has a default.
    const OPTIONAL: &[bool];

    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        name: &str,
        fields: &mut A,
    ) -> Result<(), A::Error>;
}

pub fn limits<T: Into<f64> + Copy>(range: RangeInclusive<T>) -> Limits {
    Some((*range.start()).into()..=(*range.end()).into())
}

pub fn split(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

pub fn replace<T: Value>(value: &mut T, ron: &str) -> Result<(), ValueError> {
    *value = parse_ron(ron)?;
    Ok(())
}

pub fn describe<T: Value>(name: &str, help: &str, default: Option<T>, limits: Limits) -> Setting {
    Setting {
        path: name.to_owned(),
        ending: None,
        help: help.trim().to_owned(),
        kind: T::kind(),
        default: default.map(|default| default.typed()),
        unset: "",
        limits,
        unit: "",
        flag: None,
        label: None,
        group: Group::Usual,
        usual: &[],
        extensions: "",
        needs: Vec::new(),
        replaces: &[],
        numbers_in: |ron| Ok(parse_ron::<T>(ron)?.numbers()),
    }
}

/// A setting, and after it all those that its value holds.
pub fn with_inner<T: Value>(outer: Setting) -> Vec<Setting> {
    let within = |inner: Setting| Setting {
        path: format!("{}.{}", outer.path, inner.path),
        needs: [&outer.needs[..], &inner.needs].concat(),
        ..inner
    };
    [outer.clone()].into_iter().chain(T::settings().into_iter().map(within)).collect()
}

/// Refuses a number outside `limits`, as it does NaN.
pub(super) fn admit(
    numbers: &[f64],
    limits: Option<&RangeInclusive<f64>>,
) -> Result<(), ValueError> {
    let Some(limits) = limits else { return Ok(()) };
    let Some(wild) = numbers.iter().find(|number| !limits.contains(number)) else { return Ok(()) };
    let [wild, least, most] = [wild, limits.start(), limits.end()].map(|it| plain_number(*it));
    Err(ValueError::new(format!("{wild} is out of range: use a number from {least} to {most}")))
}

/// Reads a value and checks it in the same step, so that an error points at it.
pub fn within<'de, D: Deserializer<'de>, T: Value>(
    reader: D,
    limits: Limits,
) -> Result<T, D::Error> {
    let value = T::deserialize(reader)?;
    admit(&value.numbers(), limits.as_ref()).map_err(de::Error::custom)?;
    Ok(value)
}

pub fn next_value<'de, A: MapAccess<'de>, T: Value>(
    fields: &mut A,
    limits: Limits,
) -> Result<T, A::Error> {
    struct Within<T>(Limits, PhantomData<T>);

    impl<'de, T: Value> DeserializeSeed<'de> for Within<T> {
        type Value = T;

        fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<T, D::Error> {
            within(reader, self.0)
        }
    }
    fields.next_value_seed(Within(limits, PhantomData))
}

pub fn read<'de, D: Deserializer<'de>, S: Section>(reader: D) -> Result<S, D::Error> {
    reader.deserialize_struct(S::NAME, S::FIELDS, Fields(S::default()))
}

/// Reads fields into a section that starts with its defaults.
pub struct Fields<S>(pub S);

impl<'de, S: Section> Visitor<'de> for Fields<S> {
    type Value = S;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("fields in brackets, as in `(name: value)`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<S, A::Error> {
        let mut written = Vec::new();
        while let Some(name) = fields.next_key_seed(Name(S::FIELDS))? {
            if written.contains(&name) {
                return Err(de::Error::duplicate_field(name));
            }
            written.push(name);
            self.0.read_field(name, &mut fields)?;
        }
        let mut all = S::FIELDS.iter().zip(S::OPTIONAL);
        match all.find(|&(name, is_optional)| !is_optional && !written.contains(name)) {
            Some((missing, _)) => Err(de::Error::missing_field(missing)),
            None => Ok(self.0),
        }
    }
}

/// Reads the name of one of these fields, in British or American spelling.
struct Name(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Name {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Name {
    type Value = &'static str;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<Self::Value, E> {
        let british = written.replace("color", "colour");
        let known = self.0.iter().copied().find(|name| *name == british);
        known.ok_or_else(|| E::unknown_field(written, self.0))
    }
}
