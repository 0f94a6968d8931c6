//! Collisions as rows of CSV.

use std::io::{self, Write};
use std::str::FromStr;

use retrograde_core::Progress;
use retrograde_core::blocks::{BlockRun, Collision, Count, Number, NumberError, Pair};

/// The most rows of a log for which no range is given: about 130 MB.
const MOST_UNASKED_ROWS: usize = 1_000_000;
/// The most rows of any log.
const MOST_ROWS: usize = 100_000_000;
const HEADER: &str =
    "collision,contact,time,small_position,large_position,small_velocity,large_velocity,momentum";

/// Collisions by number, from 1, with both ends included. It reads `5..20`, `1e9..`, `..20` and `7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollisionRange {
    first: Count,
    last: Option<Count>,
}

/// Why collisions cannot be logged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// An end of the range is no number.
    #[error("{0}; a range looks like 100..200")]
    Number(#[from] NumberError),
    /// An end of the range is not the number of a collision.
    #[error("there is no collision {0}: they have whole numbers, from 1")]
    NotWhole(Number),
    /// The range runs backwards.
    #[error("the range ends before it starts: write the lower number first")]
    Backwards,
    /// The range starts after the last collision.
    #[error("there is no collision {wanted}: this run has {count}")]
    PastTheEnd {
        /// The first collision of the range.
        wanted: Count,
        /// The collisions of the run.
        count: Count,
    },
    /// No range was given, and the whole run is too long.
    #[error("this run has over {MOST_UNASKED_ROWS} collisions: say which to log")]
    NeedsRange,
    /// The range is too long.
    #[error("a log holds at most {MOST_ROWS} collisions: give a shorter range")]
    TooLong,
}

impl FromStr for CollisionRange {
    type Err = LogError;

    fn from_str(text: &str) -> Result<Self, LogError> {
        let (first, last) = ["..=", "..", ","]
            .iter()
            .find_map(|mark| text.split_once(mark))
            .unwrap_or((text, text));
        let end =
            |text: &str| (!text.trim().is_empty()).then(|| collision_number(text)).transpose();
        let (first, last) = (end(first)?.unwrap_or(Count::ONE), end(last)?);
        if last.as_ref().is_some_and(|last| *last < first) {
            return Err(LogError::Backwards);
        }
        Ok(Self { first, last })
    }
}

/// Reads the number of a collision, such as `314` or `1e20`.
pub fn collision_number(text: &str) -> Result<Count, LogError> {
    let number: Number = text.parse()?;
    number.to_count().filter(|count| !count.is_zero()).ok_or(LogError::NotWhole(number))
}

/// The collisions of a run that are to be written.
#[derive(Clone, Debug)]
pub struct Log<'a> {
    run: &'a BlockRun,
    first: Count,
    rows: usize,
}

impl<'a> Log<'a> {
    /// The collisions in a range, or all of them. A range may reach past the last.
    pub fn new(run: &'a BlockRun, range: Option<&CollisionRange>) -> Result<Self, LogError> {
        let count = run.count();
        let (first, last, most, too_long) = match range {
            None => (Count::ONE, count, MOST_UNASKED_ROWS, LogError::NeedsRange),
            Some(CollisionRange { first, .. }) if first > count => {
                return Err(LogError::PastTheEnd { wanted: first.clone(), count: count.clone() });
            }
            Some(CollisionRange { first, last }) => (
                first.clone(),
                last.as_ref().unwrap_or(count).min(count),
                MOST_ROWS,
                LogError::TooLong,
            ),
        };
        let rows = usize::try_from(last + 1u8 - &first)
            .ok()
            .filter(|&rows| rows <= most)
            .ok_or(too_long)?;
        Ok(Self { run, first, rows })
    }

    /// Streams a header, then the state just after each collision. It fails if `progress` is cancelled.
    pub fn write(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        writeln!(out, "{HEADER}")?;
        for (row, Collision { contact, state, .. }) in
            (0..self.rows).zip(self.run.collisions_from(&self.first))
        {
            write!(out, "{},{},{}", state.tally.total(), contact.name(), state.time)?;
            for Pair { small, large } in [state.positions, state.velocities] {
                write!(out, ",{small},{large}")?;
            }
            writeln!(out, ",{}", state.momentum)?;
            progress.report(row as f64 / self.rows as f64);
            if progress.is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        Ok(())
    }
}
