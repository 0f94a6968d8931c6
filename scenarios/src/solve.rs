//! The one way from a scene to a show, which the command, the window and the browser all take.

use retrograde_core::{Method, Progress, Take};
use retrograde_reverse::{SolveError, prove, replay};
use retrograde_show::output::Timeline;
use retrograde_show::{Show, Subject};

use crate::controls::ControlRequest;
use crate::refusal;
use crate::scene::{Job, Scene};

/// The share of the hits that were asked for below which a take has a warning.
const ENOUGH_HITS: f64 = 0.8;

/// A scene that has been solved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solved {
    /// What is to be seen and heard.
    pub show: Show,
    /// Where it falls short of what the scene asked for, a line each.
    pub warnings: Vec<String>,
}

/// Why a scene gives no show.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The solver found no take, or was cancelled.
    #[error(transparent)]
    Solver(#[from] SolveError),
    /// The goals that this line names got no marble. It says what to try.
    #[error("{0}")]
    Missed(String),
    /// The board cannot work. This line names what nothing reaches, or where marbles stick.
    #[error("{0}")]
    Board(String),
}

/// The same marbles as the run of a proof.
fn proved(found: Subject, progress: &Progress) -> Result<Subject, SolveError> {
    match found {
        Subject::Marbles(take) if take.proof.is_none() => {
            Ok(Subject::Marbles(prove(&take, progress)?))
        }
        found => Ok(found),
    }
}

impl Scene {
    /// Solves the scene if it needs it: [`Self::search`], and then [`Self::present`].
    pub fn solve(&self, progress: &Progress) -> Result<Solved, Unsolved> {
        self.present(self.search(progress)?, progress)
    }

    /// Solves the scene if it needs it, and refines the take into a proof. The show is the run of that
    /// proof, with no control.
    pub fn prove(&self, progress: &Progress) -> Result<Solved, Unsolved> {
        let mut scene = Self { controls: ControlRequest::default(), ..self.clone() };
        if let Job::Solve { settings, .. } = &mut scene.job {
            settings.prove = true;
        }
        scene.present(proved(scene.search(progress)?, progress)?, progress)
    }

    /// The slow half of solving, which depends only on the [`Job`]. A caller that restyles a
    /// scene can keep the result for as long as the job stays equal.
    pub fn search(&self, progress: &Progress) -> Result<Subject, Unsolved> {
        Ok(match &self.job {
            Job::Ready(Subject::Marbles(take)) if take.marbles.is_empty() => {
                Subject::Marbles(replay(take, progress).ok_or(SolveError::Cancelled)?)
            }
            Job::Ready(subject) => subject.clone(),
            Job::Solve { ending, settings } => {
                let explained = |error| {
                    let line = refusal::explain(&error, ending, self.page);
                    line.map_or(Unsolved::Solver(error), Unsolved::Board)
                };
                let take = retrograde_reverse::solve(ending, settings, progress);
                Subject::Marbles(take.map_err(explained)?)
            }
        })
    }

    /// The quick half: makes a show of what [`Self::search`] found for an equal job. A control takes
    /// one forward run, and must first prove a take that has no proof.
    pub fn present(&self, found: Subject, progress: &Progress) -> Result<Solved, Unsolved> {
        let found = if self.controls.needs_proof() { proved(found, progress)? } else { found };
        let mut warnings = Vec::new();
        if let Subject::Marbles(take) = &found {
            warnings.extend(self.admit_missing(take).map_err(Unsolved::Missed)?);
            warnings.extend(self.describe_few_hits(take));
        }
        let mut show = match (found, &self.job) {
            (Subject::Marbles(take), Job::Solve { .. }) => self.show(take),
            (Subject::Marbles(take), _) if self.repaints => self.show(take),
            // A saved take has its colours already.
            (subject, _) => Show { subject, presentation: self.presentation.clone() },
        };
        warnings.extend(self.controls.apply(&mut show, progress).map_err(SolveError::from)?);
        warnings.extend(describe_haste(&show));
        Ok(Solved { show, warnings })
    }

    /// A line that says how many hits a take has, if that is well short of those asked for.
    fn describe_few_hits(&self, take: &Take) -> Option<String> {
        let Job::Solve { settings, .. } = &self.job else { return None };
        let asked = settings.collisions.filter(|_| settings.method == Method::Splice)?;
        let hits = take.audit().marble_hits_per_marble;
        (hits < ENOUGH_HITS * asked).then(|| {
            format!("{asked} collisions a marble were asked for, and the search found {hits:.1}")
        })
    }
}

/// A line that says by how much playback is sped up, if it is.
fn describe_haste(show: &Show) -> Option<String> {
    let (seconds, speed) = (show.presentation.seconds?, Timeline::of(show).speed());
    (speed > 1.0).then(|| {
        format!("the pour takes too long for {seconds} s, so it is played {speed:.2} times as fast")
    })
}
