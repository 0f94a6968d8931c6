//! Audits a show.

mod blocks;
mod chance;
mod findings;
mod marbles;
mod music;
mod report;

use retrograde_core::Progress;
use retrograde_core::blocks::{BlockRun, MAX_STEPPED};
use retrograde_show::blocks::FilmError;
use retrograde_show::{Show, Subject};

pub use findings::Finding;
pub use report::Report;

/// Why a check came to no verdict.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The blocks cannot start as the show says.
    #[error(transparent)]
    Blocks(#[from] FilmError),
    /// It was cancelled through its [`Progress`].
    #[error("the check was cancelled")]
    Cancelled,
}

/// Audits the physics and the timing of a take, or runs the blocks there and back.
pub fn check(show: &Show, progress: &Progress) -> Result<Report, CheckError> {
    match &show.subject {
        Subject::Marbles(take) => {
            marbles::report(take, &show.presentation, progress).ok_or(CheckError::Cancelled)
        }
        Subject::Blocks(blocks) => {
            let run = BlockRun::new(blocks.setup()?);
            let mut report = Report::of_blocks(&run);
            report.verify_blocks(&run, false, progress)?;
            Ok(report)
        }
    }
}

impl Report {
    /// Runs the blocks there and back, and adds the outcome. It goes by powers of the collision
    /// map if that is asked for, or if the collisions are too many to step through.
    pub fn verify_blocks(
        &mut self,
        run: &BlockRun,
        by_powers: bool,
        progress: &Progress,
    ) -> Result<(), CheckError> {
        let reversal = if by_powers || *run.count() > MAX_STEPPED.into() {
            run.verify_by_powers()
        } else {
            run.verify(progress).ok_or(CheckError::Cancelled)?
        };
        self.add_reversal(&reversal);
        Ok(())
    }
}
