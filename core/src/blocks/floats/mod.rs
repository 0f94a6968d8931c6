//! The usual ways to simulate the blocks, in floats, to show what they lose.

mod events;
mod state;
mod time_step;

use self::state::Blocks;
use super::step_progress::StepProgress;
use super::{BlockRun, CollisionCounts, MAX_STEPPED, Number, Pair};
use crate::Progress;

/// A way to simulate the blocks in 64-bit floats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Approximation {
    /// From each collision to the next.
    Events,
    /// By steps of this much model time, with a bounce whenever a step ends in an overlap.
    TimeStep(f64),
}

/// What an [`Approximation`] made of a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The collisions that it counted.
    pub tally: CollisionCounts,
    /// The velocities that it ended with.
    pub velocities: Pair<f64>,
    /// The way back, if that was asked for.
    pub back: Option<Landing>,
}

/// Where an [`Approximation`] landed after running back for the same model time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// The collisions on the way back.
    pub tally: CollisionCounts,
    /// How far each block is from its start.
    pub position_miss: Pair<f64>,
    /// How far each velocity is from the start's, negated.
    pub velocity_miss: Pair<f64>,
}

/// Why an [`Approximation`] cannot be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrialError {
    /// There are more collisions than can be stepped.
    #[error(
        "there are too many collisions to step: the most is {MAX_STEPPED}, a little over 11 digits"
    )]
    TooManyCollisions,
    /// The time step is not a positive number.
    #[error("a time step of {0} goes nowhere: use a number above zero")]
    TimeStep(f64),
    /// The time step is too short for the run.
    #[error("this time step needs more than {MAX_STEPPED} steps: use one of at least {0:.1e}")]
    TooManySteps(f64),
    /// The ratio of the masses or the length of the run is out of a float's range.
    #[error("these blocks are out of the range of a float: only the exact method can run them")]
    Range,
    /// Its progress was cancelled.
    #[error("the run was cancelled")]
    Cancelled,
}

impl BlockRun {
    /// Simulates the run in floats. With `there_and_back` it then negates the velocities and runs
    /// for the same model time again.
    pub fn approximate(
        &self,
        approximation: Approximation,
        there_and_back: bool,
        progress: &Progress,
    ) -> Result<Trial, TrialError> {
        let (start, time) = self.in_floats()?;
        let steps = self.steps(approximation, time)?;
        let mut blocks = start;
        let run_once = |blocks: &mut Blocks, runs_before: u8| {
            let progress =
                &StepProgress { progress, runs_before, runs: 1 + u8::from(there_and_back), steps };
            let [wall, block] = match approximation {
                Approximation::Events if there_and_back => events::run(blocks, time, progress),
                Approximation::Events => events::count(blocks, self.first, progress),
                Approximation::TimeStep(step) => time_step::run(blocks, step, progress),
            };
            CollisionCounts { wall: wall.into(), block: block.into() }
        };
        let (tally, velocities) = (run_once(&mut blocks, 0), blocks.velocities);
        let back = there_and_back.then(|| {
            blocks.turn_round();
            Landing {
                tally: run_once(&mut blocks, 1),
                position_miss: blocks
                    .positions
                    .zip(&start.positions, |end, start| (end - start).abs()),
                velocity_miss: blocks
                    .velocities
                    .zip(&start.velocities, |end, start| (end + start).abs()),
            }
        });
        if progress.is_cancelled() {
            return Err(TrialError::Cancelled);
        }
        Ok(Trial { tally, velocities, back })
    }

    /// The start, and the model time of the whole run.
    fn in_floats(&self) -> Result<(Blocks, f64), TrialError> {
        let floats = |pair: Pair<Number>| pair.map(|value| value.reading().to_f64());
        let (ratio, time) =
            (self.setup().mass_ratio().to_f64(), self.parted_by().reading().to_f64());
        let kicks = Pair::new(2.0 / (1.0 + ratio), 2.0 * ratio / (1.0 + ratio));
        if ![kicks.small, kicks.large, time].iter().all(|value| value.is_normal()) {
            return Err(TrialError::Range);
        }
        let (positions, velocities) =
            (floats(self.setup().positions()), floats(self.setup().velocities()));
        Ok((Blocks { kicks, positions, velocities }, time))
    }

    /// How many collisions or time steps one way should take.
    fn steps(&self, approximation: Approximation, time: f64) -> Result<u64, TrialError> {
        let most = MAX_STEPPED as f64;
        match approximation {
            Approximation::Events => match u64::try_from(self.count()) {
                Ok(count) if count <= MAX_STEPPED => Ok(count.max(1)),
                _ => Err(TrialError::TooManyCollisions),
            },
            Approximation::TimeStep(step) if !(step > 0.0 && step.is_finite()) => {
                Err(TrialError::TimeStep(step))
            }
            // Rounded up, so that the step that the message suggests is accepted.
            Approximation::TimeStep(step) if time / step > most => {
                Err(TrialError::TooManySteps(1.1 * time / most))
            }
            Approximation::TimeStep(step) => Ok((time / step).ceil() as u64),
        }
    }
}
