//! Solves scenes, and remembers the last one's paths, so that a change of style needs no search.

use retrograde::{Files, Job, Progress, Scene, Subject};

use crate::facts::Facts;
use crate::project::Project;
use crate::refusal::Refusal;
use crate::stage;

#[derive(Default)]
pub struct Solver {
    opened: Option<(Project, Scene)>,
    found: Option<(Job, Subject)>,
}

const NOT_OPENED: &str = "no scene is open";

impl Solver {
    pub fn open(&mut self, project: Project, files: &Files) -> Result<(&Project, &Scene), Refusal> {
        self.opened = None;
        let scene = project.open(files)?;
        let (project, scene) = self.opened.insert((project, scene));
        Ok((project, scene))
    }

    /// Takes a saved take of the opened scene as what a search would find.
    pub fn adopt(&mut self, take: &[u8], files: &Files) -> Result<(), Refusal> {
        let (_, scene) = self.opened.as_ref().ok_or(NOT_OPENED)?;
        if matches!(scene.job, Job::Solve { .. }) {
            let show = stage::read_show("take.json", take, files)?;
            self.found = Some((scene.job.clone(), show.subject));
        }
        Ok(())
    }

    /// The opened scene's facts, and the file from which other workers read its show: the take, as
    /// the command saves it, or for the blocks, which have none, the scenario.
    pub fn solve(&mut self, progress: &Progress) -> Result<(Facts, Vec<u8>), Refusal> {
        let (project, scene) = self.opened.as_ref().ok_or(NOT_OPENED)?;
        let named = |error: &dyn std::error::Error| format!("{}: {error}", project.name);
        let found = match &self.found {
            Some((job, found)) if *job == scene.job => found.clone(),
            _ => {
                let found = scene.search(progress).map_err(|error| named(&error))?;
                self.found.insert((scene.job.clone(), found)).1.clone()
            }
        };
        let solved = scene.present(found, progress).map_err(|error| named(&error))?;
        let mut file = Vec::new();
        match &solved.show.subject {
            Subject::Marbles(_) => {
                solved.show.write_take(&mut file).map_err(|error| named(&error))?;
            }
            Subject::Blocks(_) => file.extend(project.text.iter().flat_map(|text| text.bytes())),
        }
        let warnings = [&scene.warnings[..], &solved.warnings].concat();
        Ok((Facts::of(&solved.show, &project.name, warnings), file))
    }
}
