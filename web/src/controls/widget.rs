//! What the page is to show for a control.

use std::collections::BTreeMap;
use std::path::Path;

use retrograde::look::Colour;
use retrograde_show::settings::Setting;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Widget {
    Choice { options: Vec<Choice>, value: String },
    Pictures { options: Vec<Choice>, value: String },
    Frame { options: Vec<Choice>, value: String },
    Tracks { options: Vec<Choice>, value: Vec<String>, usual: Vec<String> },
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

#[derive(Clone, Serialize)]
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
    /// Factors and shares are shown as percentages.
    pub fn of(setting: &Setting) -> Option<Self> {
        let (least, most) = match *setting.usual {
            [least, most] => (least, most),
            _ => setting.limits.clone()?.into_inner(),
        };
        let (step, unit) = if setting.unit == "seconds" { (0.02, " s") } else { (0.05, "%") };
        Some(Self { least, most, step, unit })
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
    /// With no `extensions`, it asks for a picture.
    pub fn new(path: Option<&str>, extensions: &'static str, removable: bool) -> Self {
        let name = |path| Some(Path::new(path).file_name()?.to_string_lossy().into_owned());
        let (accept, empty) = match extensions {
            "" => ("image/*", "Choose a picture…"),
            _ => (extensions, "Choose a file…"),
        };
        Self { value: path.and_then(name), accept, empty, removable }
    }

    /// The same, with other words on it while no file is chosen.
    pub fn saying(self, empty: &'static str) -> Self {
        Self { empty, ..self }
    }
}

impl Widget {
    pub fn colours(colours: &[Colour], most: Option<usize>, picture: Option<Picker>) -> Self {
        Self::Colours { value: colours.iter().map(ToString::to_string).collect(), most, picture }
    }
}
