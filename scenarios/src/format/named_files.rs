//! The files that a scenario or a take names. It may be someone else's, so none is read unseen.

use std::path::{Path, PathBuf};

use retrograde_show::Files;
use retrograde_show::settings::Value;

use super::{Fault, Scenario};
use crate::error::SceneError;
use crate::import::file;
use crate::scene::Scene;

/// What is known of the files that a scene itself names, as against those that overrides do.
#[derive(Default)]
pub(crate) struct NamedFiles {
    /// Those that an override replaces. They are not read, but no output may replace them either.
    replaced: Vec<PathBuf>,
    /// Those that are read, and lie outside the scene's own folder.
    pub outside: Vec<PathBuf>,
}

impl Scenario {
    /// Makes its paths relative to the working folder, where they were to `folder`, and lists them.
    pub(super) fn resolve_paths(&mut self, folder: &Path) -> Vec<PathBuf> {
        let resolve = |path: &mut PathBuf| {
            *path = file::resolve(folder, path);
            path.clone()
        };
        self.paths_mut().into_iter().map(resolve).collect()
    }

    /// Looks at the files that were `written` in it, once the overrides have been applied. A pipe or
    /// a device is refused, since reading one could wait for ever.
    pub(super) fn vet_files(
        &mut self,
        written: Vec<PathBuf>,
        folder: &Path,
        files: &Files,
    ) -> Result<NamedFiles, Fault> {
        let (used, mut named) = (self.paths_mut(), NamedFiles::default());
        // Links are followed, since one in the folder may lead anywhere.
        let home = folder.join(".").canonicalize().unwrap_or_default();
        for path in written.into_iter().filter(|path| files.is_on_disk(path) && path.exists()) {
            if used.iter().all(|used| **used != path) {
                named.replaced.push(path);
            } else if !path.is_file() && !path.is_dir() {
                let problem = "this is a pipe or a device; name a plain file";
                return Err(Fault::overridden(SceneError::new(path.display(), problem)));
            } else {
                named
                    .outside
                    .extend(path.canonicalize().ok().filter(|real| !real.starts_with(&home)));
            }
        }
        Ok(named)
    }
}

impl NamedFiles {
    /// Adds them to the files and the warnings of their scene.
    pub fn add_to(self, mut scene: Scene) -> Scene {
        let warning =
            |path: &PathBuf| format!("it reads {}, from outside its folder", path.display());
        scene.warnings.extend(self.outside.iter().map(warning));
        scene.files.extend(self.replaced);
        scene
    }
}
