//! What is being worked on: a scenario's text, or a take or a proof with changes to its style.

use std::path::Path;

use retrograde::{Bundled, FileKind, Files, Overrides, Scene, SceneSource};
use serde::{Deserialize, Serialize};

use crate::controls;
use crate::fields::quoted;
use crate::refusal::Refusal;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Project {
    /// The name of its file.
    pub name: String,
    /// The scenario, or `None` for a take or a proof, which is the supplied file called `name`.
    pub text: Option<String>,
    /// What the controls have set in a take or a proof, as the same fields of a scenario.
    pub restyle: Option<String>,
}

/// What the page does with a file that is dropped on it.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Use {
    /// Opens it, in preference to any file that comes with it.
    Scenario,
    /// Opens it.
    Scene,
    /// Makes it the scene's board.
    Board,
    /// Keeps it for a scenario that may name it.
    Other,
}

impl Use {
    /// Refuses a file that is too large for its kind.
    pub fn of(name: &str, start: &[u8], size: u64) -> Result<Self, Refusal> {
        let path = Path::new(name);
        let is_scene = FileKind::identify(path, start, 0).is_ok();
        let kind = is_scene.then(|| FileKind::identify(path, start, size)).transpose()?;
        Ok(match kind {
            _ if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) => Self::Board,
            Some(FileKind::Scenario) => Self::Scenario,
            Some(_) => Self::Scene,
            None => Self::Other,
        })
    }
}

impl Project {
    /// The project for a file. A song or a picture gets the scenario that it stands for.
    pub fn of_file(name: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        let path = Path::new(name);
        let ending = match FileKind::identify(path, bytes, bytes.len() as u64)? {
            FileKind::Midi | FileKind::Score | FileKind::Recording => "Midi",
            FileKind::Picture => "Picture",
            FileKind::Scenario => {
                return Ok(Self::scenario(name, retrograde_scenarios::scenario_text(bytes).0));
            }
            _ => return Ok(Self { name: name.into(), text: None, restyle: None }),
        };
        // A fault is the file's own, and is told as that, not as one in a scenario that names it.
        Scene::from_bytes(path, bytes, &Overrides::default())?;
        let name_of_scenario = path.with_extension("ron");
        Ok(Self::ending(&name_of_scenario.to_string_lossy(), ending, "file", name))
    }

    pub fn of_bundled(bundled: &Bundled) -> Self {
        Self::scenario(&format!("{}.ron", bundled.name), bundled.source.to_owned())
    }

    pub fn of_words(words: &str) -> Result<Self, Refusal> {
        Scene::open(&SceneSource::Text(words.into()), &Overrides::default())?;
        Ok(Self::ending("words.ron", "Formation", "text", words))
    }

    fn ending(name: &str, kind: &str, field: &str, value: &str) -> Self {
        let ending = format!("{kind}({field}: {})", quoted(value));
        Self::scenario(name, format!("Scenario(\n    format: 1,\n    ending: {ending},\n)\n"))
    }

    pub fn scenario(name: &str, text: String) -> Self {
        Self { name: name.into(), text: Some(text), restyle: None }
    }

    /// Reads the scene, as the command would with these files in its folder.
    pub fn open(&self, files: &Files) -> Result<Scene, Refusal> {
        let mut overrides = controls::overrides(self.restyle.as_deref().unwrap_or_default())?;
        overrides.files = files.clone();
        match &self.text {
            Some(text) => Scene::from_bytes(self.name.as_ref(), text.as_bytes(), &overrides)
                .map_err(|error| Refusal::in_scenario(&error, text)),
            None => Ok(Scene::open(&SceneSource::Path(self.name.clone().into()), &overrides)?),
        }
    }
}
