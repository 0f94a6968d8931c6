//! The page's controls. Each is one setting of the scenario, and comes from its description. It
//! shows what the scene has there, and a change is written into the text, which is then read like
//! any other. So a control has no defaults, limits or messages of its own.

mod board;
mod derived;
mod song;
mod widget;

use std::collections::BTreeMap;

use retrograde::{Overrides, Scene, settings};
use retrograde_scenarios::fields_for;
use retrograde_show::settings::{Group, Kind, Setting};
use serde::{Deserialize, Serialize};

use crate::fields;
use crate::project::Project;
use crate::refusal::Refusal;
use widget::Widget;

/// A control, as the page is told of it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    id: String,
    /// The path of its setting.
    field: &'static str,
    section: Section,
    label: &'static str,
    hint: &'static str,
    keeps_take: bool,
    widget: Widget,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Section {
    Scene,
    Look,
    /// The rarer part of the look, which is folded away.
    More,
    Sound,
    /// What is done to the solved releases, above the audit.
    Experiment,
}

/// What the page sets a control to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    One(String),
    Several(Vec<String>),
    Numbered(BTreeMap<String, f64>),
}

impl Value {
    /// The value as it would be typed after the setting's flag.
    fn typed(self, setting: &Setting) -> String {
        match self {
            Self::Switch(is_on) => is_on.to_string(),
            Self::One(text) => text,
            Self::Several(ends) if setting.path == "clip" => ends.join("-"),
            Self::Several(items) => items.join(", "),
            Self::Numbered(numbers) => {
                let entry = |(key, number)| format!("{key}={number}");
                numbers.iter().map(entry).collect::<Vec<_>>().join(", ")
            }
        }
    }
}

fn id_of(setting: &Setting) -> String {
    match setting.section() {
        "look" | "solver" => setting.name().replace('_', "-"),
        _ if setting.path == "board.file" => "drawing".to_owned(),
        _ => setting.path.replace(['.', '_'], "-"),
    }
}

fn section_of(setting: &Setting) -> Section {
    match (setting.group, setting.section()) {
        (Group::Rare, _) => Section::More,
        (Group::Experiment, _) => Section::Experiment,
        (_, "look") => Section::Look,
        (_, "sound") => Section::Sound,
        _ => Section::Scene,
    }
}

/// The controls that mean something for a scene.
pub fn describe(project: &Project, scene: &Scene) -> Vec<Control> {
    let control = |(setting, value): &(&'static Setting, String)| {
        let (label, section) = (setting.label?, section_of(setting));
        let widget = match setting.path.as_str() {
            "ending" => song::picker(scene)?,
            "ending.tracks" => song::tracks(scene, value)?,
            "sound.track_levels" => song::track_levels(scene, setting)?,
            "board" => board::gallery(project.text.as_deref()?),
            "board.file" if board::is_the_gallerys(project.text.as_deref()?) => {
                derived::widget(setting, "", scene)?
            }
            _ => derived::widget(setting, value, scene)?,
        };
        Some(Control {
            id: id_of(setting),
            field: &setting.path,
            section,
            label,
            hint: setting.help.split_once(". ").map_or("", |(_, rest)| rest),
            keeps_take: section != Section::Scene,
            widget,
        })
    };
    scene.settings.iter().filter_map(control).collect()
}

/// Sets a control. `None` puts back the default.
pub fn edit(mut project: Project, id: &str, value: Option<Value>) -> Result<Project, Refusal> {
    let setting = settings().iter().find(|it| it.label.is_some() && id_of(it) == id);
    let setting = setting.ok_or_else(|| format!("there is no control `{id}`"))?;
    let text = match &mut project.text {
        Some(text) => text,
        None => project.restyle.get_or_insert_with(|| "()".into()),
    };
    let without = |text: String, field: &&str| fields::remove(&text, field);
    let Some(value) = value else {
        // These mean nothing once it has gone.
        let idle: &[&str] = match setting.path.as_str() {
            "finale.file" | "finale.text" => &["finale"],
            "solver.nudge" | "solver.digits" => &["solver.beside"],
            _ => &[],
        };
        *text = idle.iter().fold(fields::remove(text, &setting.path), without);
        return Ok(project);
    };
    let typed = value.typed(setting);
    let written = match setting.path.as_str() {
        "ending" => vec![(setting.path.clone(), song::ending(&typed))],
        "board" => vec![(setting.path.clone(), board::of_gallery(&typed)?.to_owned())],
        _ => fields_for(setting, &typed)
            .map_err(|error| format!("{}: {error}", setting.label.unwrap_or_default()))?,
    };
    let with = (written.iter())
        .try_fold(text.clone(), |text, (field, ron)| fields::set(&text, field, ron))
        .ok_or("mend the scenario first")?;
    *text = setting.replaces.iter().fold(with, without);
    Ok(project)
}

/// The overrides that stand for what the controls have set in a take or a proof.
pub fn overrides(restyle: &str) -> Result<Overrides, Refusal> {
    let mut overrides = Overrides::default();
    for setting in settings().iter().filter(|setting| setting.kind != Kind::Section) {
        if let Some(ron) = fields::get(restyle, &setting.path) {
            overrides.set_ron(&setting.path, ron)?;
        }
    }
    Ok(overrides)
}
