//! What the page is told as it starts: the gallery, and the fields that a scenario can have.

use std::ops::RangeInclusive;

use retrograde::{Bundled, FileKind};
use retrograde_show::settings::{Kind, Setting};
use serde::Serialize;

use crate::fields;
use crate::naming::sentence;
use crate::project::Project;

/// A tune of few keys, so that its marbles can be seen in a small picture.
const SAMPLER: &str = r#"Scenario(
    ending: Tune(voices: ["C4 E G C5 B4 G E D F A C5 A4 G F D B3 C4 E G C5"], tempo: 200),
)"#;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    gallery: Vec<Card>,
    sampler: Project,
    settings: Vec<Field>,
    sample_rate: u32,
    scenario_bytes: u64,
}

#[derive(Serialize)]
struct Card {
    name: &'static str,
    title: String,
    description: &'static str,
}

impl Catalogue {
    pub fn new() -> Self {
        let card = |bundled: &Bundled| Card {
            name: bundled.name,
            title: fields::words(bundled.source, "look.title")
                .unwrap_or_else(|| sentence(bundled.name)),
            description: bundled.description,
        };
        Self {
            gallery: retrograde::gallery().iter().map(card).collect(),
            sampler: Project::scenario("sampler.ron", SAMPLER.into()),
            settings: retrograde::settings().iter().map(Field::of).collect(),
            sample_rate: retrograde_sound::SAMPLE_RATE,
            scenario_bytes: FileKind::Scenario.most_bytes(),
        }
    }
}

/// A setting, for the editor's completion and help.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Field {
    path: &'static str,
    ending: Option<&'static str>,
    help: &'static str,
    /// What its value starts and ends with, if anything.
    brackets: &'static str,
    choices: Vec<&'static str>,
    default: Option<String>,
    unset: &'static str,
    limits: Option<(f64, f64)>,
    unit: &'static str,
}

impl Field {
    fn of(setting: &'static Setting) -> Self {
        let brackets = match setting.kind {
            Kind::Section | Kind::Pair(_) if setting.path != "ending" => "()",
            Kind::Words | Kind::File | Kind::Colour | Kind::Background => "\"\"",
            Kind::List(_) | Kind::Lines => "[]",
            Kind::Levels | Kind::TrackPictures => "{}",
            _ => "",
        };
        let is_switch = setting.kind == Kind::Switch;
        Self {
            path: &setting.path,
            ending: setting.ending,
            help: &setting.help,
            brackets,
            choices: if is_switch { vec!["true", "false"] } else { setting.kind.choices() },
            default: setting.default_ron(),
            unset: setting.unset,
            limits: setting.limits.clone().map(RangeInclusive::into_inner),
            unit: setting.unit,
        }
    }
}
