//! An export that runs in the background, while the scene plays on.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use retrograde_core::Progress;

use super::loading::Loaded;
use crate::export::{Export, ExportError, ExportOptions, Exported};

/// Why an export from the window wrote nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unexported {
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error("{}: the scene is made from this file; choose another name", .0.display())]
    IsInput(PathBuf),
}

/// Dropping it cancels the export, and waits until that has cleaned up.
pub(super) struct Exporting {
    pub path: PathBuf,
    pub started: Instant,
    progress: Arc<Progress>,
    work: Option<JoinHandle<Result<Exported, Unexported>>>,
}

impl Exporting {
    /// Exports the whole scene, or to a PNG the moment at video time `now`.
    pub fn start(loaded: Arc<Loaded>, path: PathBuf, now: f64) -> Self {
        let is_still = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        let options = ExportOptions { at: is_still.then_some(now), ..ExportOptions::default() };
        let progress = Arc::<Progress>::default();
        let (output, shared) = (path.clone(), Arc::clone(&progress));
        let work = std::thread::spawn(move || {
            let export = Export::prepare(&output, options, &loaded.show.presentation)?;
            if let Some(input) = loaded.scene.files.iter().find(|file| export.might_replace(file)) {
                return Err(Unexported::IsInput(input.clone()));
            }
            Ok(export.run(&loaded.show, &shared)?)
        });
        Self { path, started: Instant::now(), progress, work: Some(work) }
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.progress.fraction()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// How it ended, once it has.
    pub fn outcome(&mut self) -> Option<Result<Exported, Unexported>> {
        let ended = self.work.take_if(|work| work.is_finished())?.join();
        Some(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for Exporting {
    fn drop(&mut self) {
        self.cancel();
        drop(self.work.take().map(JoinHandle::join));
    }
}
