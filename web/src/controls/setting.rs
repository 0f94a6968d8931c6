//! How a control is described.

use retrograde::look::Look;
use retrograde::output::SoundSettings;
use retrograde::{Overrides, Scene};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::value::{Form, Value};
use super::widget::Widget;
use crate::fields;
use crate::refusal::Refusal;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Section {
    Scene,
    Look,
    /// The rarer part of the look, which is folded away.
    More,
    Sound,
    /// What is done to the solved releases, above the audit.
    Experiment,
}

/// Sets the override that stands for a field, from that field's RON.
pub(super) type Flag = fn(&mut Overrides, &str) -> ron::error::SpannedResult<()>;

/// The [`Flag`] that sets an optional override.
macro_rules! flag {
    ($name:ident) => {
        Some(|flags, ron| ron::from_str(ron).map(|value| flags.$name = Some(value)))
    };
}
pub(super) use flag;

/// One control.
pub(super) struct Setting {
    pub id: &'static str,
    pub section: Section,
    pub label: &'static str,
    pub hint: &'static str,
    /// The path of its field.
    pub field: &'static str,
    pub form: Form,
    /// Fields that mean nothing without it, and go when it is cleared.
    pub clears: &'static [&'static str],
    /// Fields that cannot stand beside it, and go when it is set.
    pub replaces: &'static [&'static str],
    /// Fields inside its own that belong to other controls, and stay when it is set.
    pub keeps: &'static [&'static str],
    /// Whether it makes another scene, which the gallery's title no longer fits.
    pub is_subject: bool,
    /// What it shows, or `None` where it means nothing.
    pub widget: fn(&Context) -> Option<Widget>,
    /// How it changes a take or a proof, which has no text to write into.
    pub flag: Option<Flag>,
}

impl Setting {
    pub const PLAIN: Self = Self {
        id: "",
        section: Section::Scene,
        label: "",
        hint: "",
        field: "",
        form: Form::Words,
        clears: &[],
        replaces: &[],
        keeps: &[],
        is_subject: false,
        widget: |_| None,
        flag: None,
    };

    pub fn write(&self, value: &Value) -> Result<String, Refusal> {
        Ok(self.form.write(value).map_err(|error| format!("{}: {error}", self.label))?)
    }
}

/// What a control is told about the scene.
pub(super) struct Context<'a> {
    pub scene: &'a Scene,
    /// The kind of ending, as it is written. It is empty for a take or a proof.
    pub ending: &'a str,
    pub text: &'a str,
    pub field: &'static str,
}

impl Context<'_> {
    /// The RON in the control's own field.
    pub fn raw(&self) -> Option<&str> {
        self.raw_at(self.field)
    }

    pub fn raw_at(&self, field: &str) -> Option<&str> {
        fields::get(self.text, field)
    }

    /// The value in the control's own field.
    pub fn written<T: DeserializeOwned>(&self) -> Option<T> {
        let options = ron::Options::default();
        let options = options.with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str::<Option<T>>(self.raw()?).ok()?
    }

    pub fn look(&self) -> &Look {
        &self.scene.presentation.look
    }

    pub fn sound(&self) -> &SoundSettings {
        &self.scene.presentation.sound
    }

    pub fn only_for(&self, endings: &[&str]) -> Option<()> {
        endings.contains(&self.ending).then_some(())
    }

    pub fn only_for_marbles(&self) -> Option<()> {
        (self.ending != "Blocks").then_some(())
    }

    pub fn only_for_songs(&self) -> Option<()> {
        (!self.scene.presentation.score.notes.is_empty()).then_some(())
    }
}
