//! Solves scenes, and remembers the last one's paths, so that a change of style needs no search.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use retrograde::{Files, Job, Progress, Scene, Subject};
use retrograde_sound::Soundscape;

use crate::facts::Facts;
use crate::playback;
use crate::project::Project;
use crate::refusal::Refusal;

#[derive(Default)]
pub struct Solver {
    opened: Option<(Project, Scene)>,
    found: Option<(Job, Subject)>,
    /// The last SoundFont that was found to be one. Reading it takes a while.
    soundfont: Option<PathBuf>,
}

const NOT_OPENED: &str = "no scene is open";

/// Equal for two scenes that one search would serve, so that workers can compare theirs. `None` if
/// the scene needs no search.
pub fn search_id(scene: &Scene) -> Option<String> {
    let Job::Solve { .. } = &scene.job else { return None };
    let mut hasher = DefaultHasher::new();
    format!("{:?}", scene.job).hash(&mut hasher);
    Some(hasher.finish().to_string())
}

impl Solver {
    pub fn open(
        &mut self,
        project: Project,
        files: &Files,
        progress: &Arc<Progress>,
    ) -> Result<(&Project, &Scene), Refusal> {
        self.opened = None;
        let scene = project.open(files, progress)?;
        if let Some(path) = &scene.presentation.sound.soundfont
            && self.soundfont.as_ref() != Some(path)
            && project.text.is_some()
        {
            Soundscape::check_soundfont(files, path)?;
            self.soundfont = Some(path.clone());
        }
        let (project, scene) = self.opened.insert((project, scene));
        Ok((project, scene))
    }

    /// Takes a saved take of the opened scene as what a search would find.
    pub fn adopt(&mut self, take: &[u8], files: &Files) -> Result<(), Refusal> {
        let (_, scene) = self.opened.as_ref().ok_or(NOT_OPENED)?;
        if matches!(scene.job, Job::Solve { .. }) {
            let show = playback::read_show("take.json", take, files)?;
            self.found = Some((scene.job.clone(), show.subject));
        }
        Ok(())
    }

    /// The opened scene's facts, and the file from which other workers read its show: the take, as
    /// the command saves it, or for the blocks, which have none, the scenario.
    pub fn solve(&mut self, progress: &Progress) -> Result<(Facts, Vec<u8>), Refusal> {
        let (project, scene) = self.opened.as_ref().ok_or(NOT_OPENED)?;
        let found = match &self.found {
            Some((job, found)) if *job == scene.job => found.clone(),
            _ => {
                let found = scene.search(progress)?;
                self.found.insert((scene.job.clone(), found)).1.clone()
            }
        };
        let solved = scene.present(found, progress).map_err(Refusal::unsolved)?;
        let mut file = Vec::new();
        match &solved.show.subject {
            Subject::Marbles(_) => {
                solved.show.write_take(&mut file)?;
            }
            Subject::Blocks(_) => file.extend(project.text.iter().flat_map(|text| text.bytes())),
        }
        let warnings = [&scene.warnings[..], &solved.warnings].concat();
        Ok((Facts::of(&solved.show, warnings), file))
    }
}
