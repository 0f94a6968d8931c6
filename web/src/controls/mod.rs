//! The page's controls. Each is one setting of the scenario, and comes from its description. It
//! shows what the scene has there, and a change is written into the text, which is then read like
//! any other. So a control has no defaults, limits or messages of its own.

mod board;
mod derived;
mod song;
mod widget;

use std::collections::BTreeMap;

use retrograde::{Scene, settings};
use retrograde_scenarios::fields_for;
use retrograde_show::settings::{Group, Setting};
use serde::{Deserialize, Serialize};

use crate::fields;
use crate::refusal::Refusal;
use widget::Widget;

/// A control, as the page is told of it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    id: String,
    section: Section,
    label: &'static str,
    hint: &'static str,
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

/// The controls that mean something for a scene, which was read from `text`.
pub fn describe(text: &str, scene: &Scene) -> Vec<Control> {
    let (song::Parts { tracks, channels }, sound) =
        (song::Parts::of(scene), &scene.presentation.sound);
    let control = |(setting, value): &(&'static Setting, String)| {
        let (label, section) = (setting.label?, section_of(setting));
        let widget = match setting.path.as_str() {
            "ending" => song::picker(scene)?,
            "ending.tracks" => song::choice(&tracks, value)?,
            "ending.channels" => song::choice(&channels, value)?,
            "sound.track_levels" => song::levels(&tracks, &sound.track_levels, setting)?,
            "sound.channel_levels" => song::levels(&channels, &sound.channel_levels, setting)?,
            "board" => board::gallery(text),
            "board.file" if board::is_the_gallerys(text) => derived::widget(setting, "", scene)?,
            _ => derived::widget(setting, value, scene)?,
        };
        Some(Control {
            id: id_of(setting),
            section,
            label,
            hint: setting.help.split_once(". ").map_or("", |(_, rest)| rest),
            widget,
        })
    };
    scene.settings.iter().filter_map(control).collect()
}

/// The text with a control's value in it. `None` puts back the default.
pub fn edit(text: &str, id: &str, value: Option<Value>) -> Result<String, Refusal> {
    let setting = settings().iter().find(|it| it.label.is_some() && id_of(it) == id);
    let setting = setting.ok_or_else(|| format!("there is no control `{id}`"))?;
    let (path, typed) = (setting.path.as_str(), value.map(|value| value.typed(setting)));
    let without = |text: String, field: &&str| fields::remove(&text, field);
    // `finale: "HI"` is short for `finale: (text: "HI")`, which has room for other fields.
    let text = match fields::words(text, "finale").filter(|_| setting.section() == "finale") {
        Some(words) => &fields::set(text, "finale.text", &fields::quoted(&words))?,
        None => text,
    };
    let written = match (path, typed.as_deref()) {
        ("board", name) => return board::choose(text, name),
        (_, None) => {
            return Ok(idle_without(path, text).iter().fold(fields::remove(text, path), without));
        }
        ("ending", Some(file)) => vec![(path.to_owned(), song::ending(file))],
        ("ending.tracks" | "ending.channels", Some("")) => return Err("choose at least one".into()),
        (_, Some(typed)) => fields_for(setting, typed)?,
    };
    let set = |text: String, (field, ron): &(String, String)| fields::set(&text, field, ron);
    Ok(setting.replaces.iter().fold(written.iter().try_fold(text.to_owned(), set)?, without))
}

/// The fields that mean nothing once the one at `path` has gone from a text.
fn idle_without(path: &str, text: &str) -> &'static [&'static str] {
    match path {
        _ if fields::get(text, path).is_none() && path != "solver.nudge" => &[],
        "finale.file" | "finale.text" => &["finale"],
        "solver.nudge" | "solver.digits" => &["solver.beside"],
        _ => &[],
    }
}
