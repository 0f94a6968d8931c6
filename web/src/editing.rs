//! The changes that the page makes to a project, other than typing.

use crate::controls::{self, Value};
use crate::project::Project;
use crate::refusal::Refusal;
use crate::{fields, naming};

/// The fields that say what is done to a scene's releases once they are solved.
const EXPERIMENT: [&str; 4] = ["solver.nudge", "solver.digits", "solver.rewind", "solver.beside"];

/// Sets a control. `None` puts back its default.
pub fn set(project: Project, control: &str, value: Option<Value>) -> Result<Project, Refusal> {
    let text = controls::edit(project.written(), control, value)?;
    Ok(followed(project, text))
}

/// Gives a project the experiment that an `earlier` text of it had.
pub fn restore_experiment(project: Project, earlier: &str) -> Result<Project, Refusal> {
    let copy = |text: String, path| fields::copy(&text, path, earlier);
    let text = EXPERIMENT.into_iter().try_fold(project.written().to_owned(), copy)?;
    Ok(followed(project, text))
}

/// Accepts a result in which some notes or pixels have no marble.
pub fn accept_partial(project: Project) -> Result<Project, Refusal> {
    let text = fields::set(project.written(), "solver.partial", "true")?;
    Ok(project.rewritten(text))
}

pub fn drop_gallery_words(project: Project) -> Project {
    let text = naming::without_gallery_words(&project.name, project.written());
    project.rewritten(text)
}

fn followed(project: Project, text: String) -> Project {
    let text = naming::follow(&project.name, project.written(), text);
    project.rewritten(text)
}
