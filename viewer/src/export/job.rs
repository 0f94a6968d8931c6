//! One export, while it is being written.

use retrograde_core::Progress;
use retrograde_show::Show;

use super::blender::KeptFrames;
use super::plan::Plan;
use super::staging::Staging;

/// What every writer of a format is given.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub show: &'a Show,
    pub plan: &'a Plan,
    pub staging: &'a Staging,
    pub progress: &'a Progress,
    /// The frames of the scene, if Blender has drawn them.
    pub rendered: Option<&'a KeptFrames>,
}

impl Job<'_> {
    pub fn report(&self, frame: u64) {
        self.progress.report((frame + 1) as f64 / self.plan.frames as f64);
    }
}
