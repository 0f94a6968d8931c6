//! What is being worked on: a scenario's text, or a take or a proof with changes to its style.

use std::path::Path;
use std::sync::Arc;

use retrograde::{Bundled, FileKind, Files, Overrides, Progress, Scene, SceneSource, settings};
use retrograde_show::settings::Kind;
use serde::{Deserialize, Serialize};

use crate::fields::{self, quoted};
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
    /// Opens the scenario in it, with the files in it.
    Archive,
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
        let is_drawing = [".svg", ".svgz"].iter().any(|it| name.to_lowercase().ends_with(it));
        let is_scene = FileKind::identify(path, start, 0).is_ok();
        let kind = is_scene.then(|| FileKind::identify(path, start, size)).transpose()?;
        Ok(match kind {
            _ if is_drawing => Self::Board,
            Some(FileKind::Scenario) => Self::Scenario,
            Some(FileKind::Archive) => Self::Archive,
            Some(_) => Self::Scene,
            None => Self::Other,
        })
    }
}

impl Project {
    /// The project for a file. A song or a picture gets the scenario that it stands for.
    pub fn of_file(name: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        let path = Path::new(name);
        let kind = FileKind::identify(path, bytes, bytes.len() as u64)?;
        let ending = match kind {
            FileKind::Midi | FileKind::Score | FileKind::Recording => "Midi",
            FileKind::Picture => "Picture",
            FileKind::Scenario => {
                return Ok(Self::scenario(name, retrograde_scenarios::scenario_text(bytes).0));
            }
            _ => {
                Scene::from_bytes(path, bytes, &Overrides::default())?;
                return Ok(Self { name: name.into(), text: None, restyle: None });
            }
        };
        // A fault is the file's own, and is told as that, not as one in a scenario that names it.
        if kind == FileKind::Recording {
            // Listening takes long, and is left to the solver's worker, which can be cancelled.
            let opened = Files::in_memory().with(path, bytes).open_recording(path, 0.0);
            opened.map_err(|error| format!("{name}: {error}"))?;
        } else {
            Scene::from_bytes(path, bytes, &Overrides::default())?;
        }
        let name_of_scenario = path.with_extension("ron");
        Ok(Self::ending(&name_of_scenario.to_string_lossy(), ending, "file", name))
    }

    pub fn of_bundled(bundled: &Bundled) -> Self {
        Self::scenario(&format!("{}.ron", bundled.name), bundled.source.to_owned())
    }

    pub fn of_words(words: &str) -> Self {
        Self::ending("words.ron", "Formation", "text", words)
    }

    fn ending(name: &str, kind: &str, field: &str, value: &str) -> Self {
        let ending = format!("{kind}({field}: {})", quoted(value));
        Self::scenario(name, format!("Scenario(\n    format: 1,\n    ending: {ending},\n)\n"))
    }

    pub fn scenario(name: &str, text: String) -> Self {
        Self { name: name.into(), text: Some(text), restyle: None }
    }

    /// The RON that the controls write into.
    pub fn written(&self) -> &str {
        self.text.as_deref().or(self.restyle.as_deref()).unwrap_or("()")
    }

    /// The same project, with this as the RON that the controls write into.
    pub fn rewritten(self, written: String) -> Self {
        match self.text {
            Some(_) => Self { text: Some(written), ..self },
            None => Self { restyle: Some(written), ..self },
        }
    }

    /// What the controls have set in a take or a proof.
    fn overrides(&self) -> Result<Overrides, Refusal> {
        let (mut overrides, restyle) =
            (Overrides::default(), self.restyle.as_deref().unwrap_or_default());
        for setting in settings().iter().filter(|setting| setting.kind != Kind::Section) {
            if let Some(ron) = fields::get(restyle, &setting.path) {
                overrides.set_ron(&setting.path, ron)?;
            }
        }
        Ok(overrides)
    }

    /// Reads the scene, as the command would with these files in its folder.
    pub fn open(&self, files: &Files, progress: &Arc<Progress>) -> Result<Scene, Refusal> {
        let mut overrides = self.overrides()?;
        (overrides.files, overrides.progress) = (files.clone(), progress.clone());
        match &self.text {
            Some(text) => Scene::from_bytes(self.name.as_ref(), text.as_bytes(), &overrides)
                .map_err(|error| Refusal::in_scenario(&error, text)),
            None => Ok(Scene::open(&SceneSource::Path(self.name.clone().into()), &overrides)?),
        }
    }
}
