//! The page's controls. Each is one field of the scenario: it shows what the scene has there, and
//! a change is written into the text, which is then read like any other. So a control has no
//! defaults, limits or messages of its own.

mod board;
mod experiment;
mod look;
mod scene;
mod setting;
mod song;
mod sound;
mod value;
mod widget;

use retrograde::{Overrides, Scene};
use serde::Serialize;

use crate::project::Project;
use crate::refusal::Refusal;
use crate::{facts, fields};
use setting::{Context, Section, Setting};
pub use value::Value;
use widget::Widget;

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
    let scene = [song::SETTINGS, scene::SETTINGS, board::SETTINGS, scene::LAST];
    scene.into_iter().chain([look::SETTINGS, sound::SETTINGS, experiment::SETTINGS]).flatten()
}

fn setting(id: &str) -> Result<&'static Setting, Refusal> {
    Ok(settings().find(|it| it.id == id).ok_or_else(|| format!("there is no control `{id}`"))?)
}

/// The controls that mean something for a scene.
pub fn describe(project: &Project, scene: &Scene) -> Vec<Control> {
    let text = project.text.as_deref().or(project.restyle.as_deref()).unwrap_or_default();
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
    let text = match &mut project.text {
        Some(text) => text,
        None if setting.flag.is_some() => project.restyle.get_or_insert_with(|| "()".into()),
        None => {
            let (name, label) = (project.name, setting.label.to_lowercase());
            return Err(format!("{name} is already solved, so its {label} cannot change").into());
        }
    };
    let without = |text: String, field: &&str| fields::remove(&text, field);
    let Some(value) = value else {
        *text = setting.clears.iter().fold(fields::remove(text, setting.field), without);
        return Ok(project);
    };
    let ron = setting.write(&value)?;
    let kept = setting.keeps.iter().filter_map(|it| Some((*it, fields::get(text, it)?)));
    let with = ([(setting.field, ron.as_str())].into_iter().chain(kept))
        .try_fold(text.clone(), |text, (field, ron)| fields::set(&text, field, ron))
        .ok_or("mend the scenario first")?;
    *text = setting.replaces.iter().fold(with, without);
    if setting.is_subject {
        drop_gallery_words(text);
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
pub fn overrides(restyle: &str) -> Result<Overrides, Refusal> {
    let mut overrides = Overrides::default();
    for setting in settings() {
        if let Some((flag, ron)) = setting.flag.zip(fields::get(restyle, setting.field)) {
            flag(&mut overrides, ron)
                .map_err(|error| format!("{}: {}", setting.label, error.code))?;
        }
    }
    Ok(overrides)
}
