//! The page's controls. Each is one field of the scenario: it shows what the scene has there, and
//! a change is written into the text, which is then read like any other. So a control has no
//! defaults, limits or messages of its own.

mod look;
mod scene;
mod value;
mod widget;

use std::collections::BTreeMap;

use retrograde::{Overrides, Scene};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::project::Project;
use crate::refusal::Refusal;
use crate::{facts, fields};
use value::Form;
pub use value::Value;
use widget::Widget;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Section {
    Scene,
    Look,
}

/// Sets the override that stands for a field, from that field's RON.
type Flag = fn(&mut Overrides, &str) -> ron::error::SpannedResult<()>;

/// One control.
struct Setting {
    id: &'static str,
    section: Section,
    label: &'static str,
    hint: &'static str,
    /// The path of its field.
    field: &'static str,
    form: Form,
    /// Fields that cannot stand beside it, and go when it is set.
    replaces: &'static [&'static str],
    /// What it shows, or `None` where it means nothing.
    widget: fn(&Context) -> Option<Widget>,
    /// How it changes a take or a proof, which has no text to write into.
    flag: Option<Flag>,
}

impl Setting {
    const PLAIN: Self = Self {
        id: "",
        section: Section::Scene,
        label: "",
        hint: "",
        field: "",
        form: Form::Words,
        replaces: &[],
        widget: |_| None,
        flag: None,
    };
}

/// What a control is told about the scene.
struct Context<'a> {
    scene: &'a Scene,
    /// The kind of ending, as it is written. It is empty for a take or a proof.
    ending: &'a str,
    text: &'a str,
    field: &'static str,
}

impl Context<'_> {
    /// The RON in the control's own field.
    fn raw(&self) -> Option<&str> {
        fields::get(self.text, self.field)
    }

    /// The value in the control's own field.
    fn written<T: DeserializeOwned>(&self) -> Option<T> {
        let options = ron::Options::default();
        let options = options.with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str::<Option<T>>(self.raw()?).ok()?
    }

    fn only_for(&self, endings: &[&str]) -> Option<()> {
        endings.contains(&self.ending).then_some(())
    }

    fn only_for_marbles(&self) -> Option<()> {
        (self.ending != "Blocks").then_some(())
    }

    fn only_for_songs(&self) -> Option<()> {
        (!self.scene.presentation.score.notes.is_empty()).then_some(())
    }
}

/// A control, as the page is told of it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    id: &'static str,
    section: Section,
    label: &'static str,
    hint: &'static str,
    keeps_take: bool,
    widget: Widget,
}

fn settings() -> impl Iterator<Item = &'static Setting> {
    scene::SETTINGS.iter().chain(look::SETTINGS)
}

fn setting(id: &str) -> Result<&'static Setting, Refusal> {
    Ok(settings().find(|it| it.id == id).ok_or_else(|| format!("there is no control `{id}`"))?)
}

/// The controls that mean something for a scene.
pub fn describe(project: &Project, scene: &Scene) -> Vec<Control> {
    let text = project.text.as_deref().unwrap_or_default();
    let ending = fields::get(text, "ending").unwrap_or_default();
    let ending = ending.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let control = |&Setting { id, section, label, hint, field, widget, .. }| {
        let widget = widget(&Context { scene, ending, text, field })?;
        Some(Control { id, section, label, hint, keeps_take: section != Section::Scene, widget })
    };
    let usable = settings().filter(|setting| project.text.is_some() || setting.flag.is_some());
    usable.filter_map(control).collect()
}

/// Sets a control. `None` puts back the default.
pub fn edit(mut project: Project, id: &str, value: Option<Value>) -> Result<Project, Refusal> {
    let setting = setting(id)?;
    match (&mut project.text, value) {
        (Some(text), None) => *text = fields::remove(text, setting.field),
        (Some(text), Some(value)) => {
            let ron = setting.form.write(&value);
            let with = fields::set(text, setting.field, &ron).ok_or("mend the scenario first")?;
            *text = setting.replaces.iter().fold(with, |text, field| fields::remove(&text, field));
            if !setting.replaces.is_empty() {
                drop_gallery_words(text);
            }
        }
        (None, _) if setting.flag.is_none() => {
            let label = setting.label.to_lowercase();
            return Err(format!(
                "{} is already solved, so its {label} cannot change",
                project.name
            )
            .into());
        }
        (None, None) => _ = project.restyle.remove(id),
        (None, Some(value)) => _ = project.restyle.insert(id.to_owned(), value),
    }
    Ok(project)
}

/// "Three digits of π" is no title for other masses. A title of the user's own stays.
fn drop_gallery_words(text: &mut String) {
    let title = fields::get(text, "look.title").and_then(|title| ron::from_str(title).ok());
    if title.is_some() && retrograde::gallery().iter().any(|it| facts::title_of(it) == title) {
        *text = fields::remove(&fields::remove(text, "look.title"), "look.subtitle");
    }
}

/// The flags that stand for what the controls have set in a take or a proof.
pub fn overrides(restyle: &BTreeMap<String, Value>) -> Result<Overrides, Refusal> {
    let mut overrides = Overrides::default();
    for (id, value) in restyle {
        let setting = setting(id)?;
        if let Some(flag) = setting.flag {
            let ron = setting.form.write(value);
            flag(&mut overrides, &ron)
                .map_err(|error| format!("{}: {}", setting.label, error.code))?;
        }
    }
    Ok(overrides)
}
