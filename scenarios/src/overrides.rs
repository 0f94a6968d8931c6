//! Settings from outside a scenario, such as a command line's flags.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retrograde_core::Progress;
use retrograde_show::Files;
use retrograde_show::output::Clip;
use retrograde_show::settings::{Kind, Setting, Value, ValueError, plain_number};

use crate::error::quotable;
use crate::format::{Scenario, settings};
use crate::suggest;

/// Why a setting cannot be overridden as was asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum OverrideError {
    /// No flag or field has this name. The second text may suggest one.
    #[error("there is no setting `{0}`{1}")]
    Unknown(String, String),
    /// The setting of this name cannot take the value.
    #[error("`{0}`: {1}")]
    Value(String, ValueError),
    /// The setting of this name means nothing to the scene, for this reason.
    #[error("`{0}` would have no effect, since {1}: leave it out")]
    NoEffect(String, String),
}

/// Settings that win over a scenario's own.
///
/// ```
/// use retrograde_scenarios::{Overrides, Scene, SceneSource};
///
/// let overrides = Overrides::default().with("size", "1080x1920")?.with("look.trail", "0.5")?;
/// let scene = Scene::open(&SceneSource::Bundled("minuet".into()), &overrides)?;
/// assert_eq!(scene.presentation.export.size, (1080, 1920));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// Where the scene's files are read from: by default, the disk.
    pub files: Files,
    /// Told how far the listening has got, when a scene has a recording. It can cancel that too.
    pub progress: Arc<Progress>,
    given: Vec<Given>,
}

#[derive(Clone, Debug, PartialEq)]
struct Given {
    /// What the user called it.
    name: String,
    /// The settings of that name. It is given to each that applies to the scene.
    settings: Vec<&'static Setting>,
    ron: String,
    /// The value as a path, since RON cannot hold every name that a file may have.
    path: PathBuf,
}

impl Overrides {
    /// Sets what has this flag, or else this path in a scenario, to a value as it is typed after a
    /// flag. Paths of files are relative to the working folder.
    pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) -> Result<(), OverrideError> {
        let path = Path::new(&value);
        let flag = if name == "finale" && !looks_like_a_file(path) { "finale-text" } else { name };
        let flagged = called(|setting| setting.flag.as_deref() == Some(flag));
        let found = if flagged.is_empty() { at_path(name)? } else { flagged };
        let fields = fields_for(found[0], &path.to_string_lossy());
        for (field, ron) in fields.map_err(|error| OverrideError::Value(name.into(), error))? {
            let settings = if field == found[0].path { found.clone() } else { at_path(&field)? };
            self.add(Given { name: name.into(), settings, ron, path: path.into() });
        }
        Ok(())
    }

    /// These overrides, and one more.
    pub fn with(mut self, name: &str, value: impl AsRef<OsStr>) -> Result<Self, OverrideError> {
        self.set(name, value).map(|()| self)
    }

    /// Sets the field at `path` to a value that is written in RON.
    pub fn set_ron(&mut self, path: &str, ron: &str) -> Result<(), OverrideError> {
        let settings = at_path(path)?;
        self.add(Given { name: path.into(), settings, ron: ron.into(), path: PathBuf::new() });
        Ok(())
    }

    /// The RON that the field at `path` is set to, if it is.
    pub fn get(&self, path: &str) -> Option<&str> {
        let is_for_it = |given: &&Given| given.settings.iter().any(|it| it.path == path);
        self.given.iter().find(is_for_it).map(|given| given.ron.as_str())
    }

    /// Each setting that is set, with the name that it was given by.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &'static Setting)> {
        self.given.iter().map(|given| (given.name.as_str(), given.settings[0]))
    }

    pub(crate) fn gives(&self, path: &str) -> bool {
        self.get(path).is_some()
    }

    fn add(&mut self, given: Given) {
        self.given.retain(|earlier| earlier.settings != given.settings);
        self.given.push(given);
    }

    /// Writes them into a scenario, in the order of its fields. So whether one applies can depend
    /// on those that come before it.
    pub(crate) fn apply(&self, scenario: &mut Scenario) -> Result<(), OverrideError> {
        for setting in settings() {
            let mut given = self.given.iter().filter(|given| given.settings.contains(&setting));
            if let Some(given) = given.next_back().filter(|_| scenario.lack(setting).is_none()) {
                let refusal = |error| OverrideError::Value(given.name.clone(), error);
                self.write(given, setting, scenario).map_err(refusal)?;
            }
        }
        for Given { name, settings, ron, .. } in &self.given {
            let asks_for_nothing = settings[0].default_ron().as_ref() == Some(ron);
            if let Some(why) = scenario.lack_of_all(settings).filter(|_| !asks_for_nothing) {
                return Err(OverrideError::NoEffect(name.clone(), why));
            }
        }
        Ok(())
    }

    fn write(
        &self,
        given: &Given,
        setting: &Setting,
        scenario: &mut Scenario,
    ) -> Result<(), ValueError> {
        let is_replaced = |it: &&Setting| setting.replaces.contains(&it.path.as_str());
        for replaced in settings().iter().filter(is_replaced).filter(|it| !self.gives(&it.path)) {
            let is_set = scenario.get(&replaced.path).is_some_and(|it| !it.is_empty());
            if let Some(default) = replaced.default_ron().filter(|_| is_set) {
                scenario.set(&replaced.path, &default)?;
            }
        }
        setting.admit(&given.ron)?;
        scenario.set(&setting.path, &given.ron)?;
        let as_text = given.path.to_string_lossy();
        for path in scenario.paths_mut().into_iter().filter(|path| path.as_os_str() == &*as_text) {
            path.clone_from(&given.path);
        }
        Ok(())
    }
}

/// The fields that a typed value sets, each with its RON. That is the setting's own field, but for a
/// clip, which is typed as its two ends.
pub fn fields_for(setting: &Setting, typed: &str) -> Result<Vec<(String, String)>, ValueError> {
    if setting.path == "clip" && setting.kind == Kind::Section {
        let Clip { from, to, .. } = typed.parse()?;
        let ends = [("clip.from", from), ("clip.to", to)];
        return Ok(ends.map(|(path, time)| (path.to_owned(), plain_number(time))).into());
    }
    Ok(vec![(setting.path.clone(), setting.ron(typed)?)])
}

fn called(is_it: impl Fn(&Setting) -> bool) -> Vec<&'static Setting> {
    settings().iter().filter(|setting| is_it(setting)).collect()
}

/// The settings at a path: one, or one for each kind of ending that has it.
fn at_path(path: &str) -> Result<Vec<&'static Setting>, OverrideError> {
    let found = called(|setting| setting.path == path.replace("color", "colour"));
    if found.is_empty() {
        let paths: Vec<_> = settings().iter().map(|setting| setting.path.as_str()).collect();
        let advice = suggest::nearest(path, &paths).map(|near| format!("; did you mean `{near}`?"));
        return Err(OverrideError::Unknown(quotable(path).into(), advice.unwrap_or_default()));
    }
    Ok(found)
}

/// `--finale` names a picture if there is such a file, or if it ends as a file's name does.
/// Otherwise it is words to spell.
pub(crate) fn looks_like_a_file(name: &Path) -> bool {
    let is_extension = |it: &OsStr| {
        (3..=4).contains(&it.len()) && it.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
    };
    name.to_str().is_none() || name.is_file() || name.extension().is_some_and(is_extension)
}
