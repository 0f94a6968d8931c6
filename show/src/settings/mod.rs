//! Describes each setting once, where its field is declared.
//!
//! A section of a scenario is a struct inside [`settings!`](crate::settings!). Each field gives its
//! help, type, default and limits, and then whatever else is so of it. The reading of RON, the
//! command's flags, the studio's controls, the reference page and the refusal of a setting that has
//! no effect all come from that, so a new setting is its description and its use.
//!
//! ```
//! use retrograde_show::settings::{Need, Value};
//!
//! retrograde_show::settings! {
//!     /// How it snows.
//!     pub struct Snow {
//!         /// How deep it lies.
//!         depth: f64 = 0.5, in 0.0..=2.0
//!             => unit("metres").flag().control("Depth").needs(Need::Marbles);
//!     }
//! }
//!
//! assert_eq!(Snow::default().depth, 0.5);
//! assert_eq!(Snow::settings()[0].ron("3/2")?, "1.5");
//! assert!(Snow::settings()[0].ron("3").is_err());
//! # Ok::<(), retrograde_show::settings::ValueError>(())
//! ```

mod need;
#[doc(hidden)]
pub mod section;
mod typed;
mod value;

use std::ops::RangeInclusive;

pub use need::Need;
pub(crate) use typed::items;
pub use typed::{Kind, ValueError, parse_whole};
pub use value::{Choice, Value, plain_number, ron_options};

/// The description of one field of a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Where it stands, such as `look.theme`.
    pub path: String,
    /// The kind of ending that has it, if it is one of an ending's.
    pub ending: Option<&'static str>,
    /// What it means. The first sentence stands alone.
    pub help: String,
    /// What sort of value it takes.
    pub kind: Kind,
    /// Its default, as it would be typed. It is empty if nothing is set, and `None` if the field
    /// must be written.
    pub default: Option<String>,
    /// What holds while nothing is set.
    pub unset: &'static str,
    /// The range of each of its numbers.
    pub limits: Option<RangeInclusive<f64>>,
    /// What its numbers count.
    pub unit: &'static str,
    /// The name of its flag, with no dashes before it.
    pub flag: Option<String>,
    /// The label of its control in the studio.
    pub label: Option<&'static str>,
    /// The group that its flag and its control stand in.
    pub group: Group,
    /// The numbers that have a button in that control, or the two ends of its slider.
    pub usual: &'static [f64],
    /// The extensions of the files that it takes, as in `.ttf,.otf`. By default they are pictures.
    pub extensions: &'static str,
    /// What a scene must be for it to have an effect.
    pub needs: Vec<Need>,
    /// The paths of the settings that cannot stand beside it.
    pub replaces: &'static [&'static str],
    /// Reads RON as the field's own type, and gives the numbers in it.
    numbers_in: fn(&str) -> Result<Vec<f64>, ValueError>,
}

/// Where a setting is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// With the rest of its section.
    Usual,
    /// Folded away.
    Rare,
    /// With those that change a solved scene's releases.
    Experiment,
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.ending) == (&other.path, other.ending)
    }
}

/// What a field can say of itself after `=>`.
impl Setting {
    /// Its numbers count this. Those in `"seconds"` can be typed as a clock shows them.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// This holds while nothing is set.
    pub fn unset(self, unset: &'static str) -> Self {
        Self { unset, ..self }
    }

    /// It has a flag of its own name.
    pub fn flag(self) -> Self {
        Self { flag: Some(self.name().replace('_', "-")), ..self }
    }

    /// It has this flag. Settings that share one are all set by it.
    pub fn flag_as(self, flag: &str) -> Self {
        Self { flag: Some(flag.to_owned()), ..self }
    }

    /// It has a control with this label.
    pub fn control(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// It has a control with this label, which is folded away.
    pub fn rare(self, label: &'static str) -> Self {
        Self { group: Group::Rare, ..self.control(label) }
    }

    /// It has a control with this label, among those that put a solved scene to the test.
    pub fn experiment(self, label: &'static str) -> Self {
        Self { group: Group::Experiment, ..self.control(label) }
    }

    /// Its control has a button for each of these numbers, or is a slider between the two.
    pub fn usual(self, usual: &'static [f64]) -> Self {
        Self { usual, ..self }
    }

    /// It takes files with these extensions.
    pub fn files(self, extensions: &'static str) -> Self {
        Self { extensions, ..self }
    }

    /// It has an effect only on a scene that meets this need. So has all within it, if it is a section.
    pub fn needs(mut self, need: Need) -> Self {
        self.needs.push(need);
        self
    }

    /// A flag or a control that sets it puts these back to their defaults.
    pub fn replaces(self, replaces: &'static [&'static str]) -> Self {
        Self { replaces, ..self }
    }
}

impl Setting {
    /// The last part of its path.
    pub fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// The first part of its path.
    pub fn section(&self) -> &str {
        self.path.split('.').next().unwrap_or_default()
    }

    /// The RON for a value as someone typed it, in a flag or a control. Whatever is typed, that is
    /// one value which the field accepts.
    pub fn ron(&self, typed: &str) -> Result<String, ValueError> {
        let ron = self.kind.ron(typed, self.unit)?;
        self.admit(&ron).map(|()| ron)
    }

    /// Refuses RON that is not of its type, or is outside its limits.
    pub fn admit(&self, ron: &str) -> Result<(), ValueError> {
        section::admit(&(self.numbers_in)(ron)?, self.limits.as_ref())
    }

    /// The same setting, as one of this kind of ending.
    pub fn of_ending(self, name: &'static str) -> Self {
        Self { ending: Some(name), ..self }
    }

    /// The RON of its default, if it has one.
    pub fn default_ron(&self) -> Option<String> {
        let default = self.default.as_deref()?;
        let nothing = || ["None", "[]", "{}"].into_iter().find(|it| self.admit(it).is_ok());
        if default.is_empty() { nothing().map(Into::into) } else { self.ron(default).ok() }
    }
}
