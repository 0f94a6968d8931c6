//! Saves a take or a proof, once it is sure to be read back and to pass its audit.

use std::io::Write;
use std::path::Path;

use retrograde_show::{Show, TakeFileError, Unlawful};

/// Why a take or a proof was not saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It could not have been opened again.
    #[error("it was not saved, since it could not be read back: {0}")]
    Unreadable(#[from] TakeFileError),
    /// It fails its audit in these ways.
    #[error("it was not saved, since it is not lawful: {}", .0.join("; "))]
    Unlawful(Vec<String>),
    /// Writing failed, or the show has no take.
    #[error(transparent)]
    Write(#[from] retrograde_show::SaveError),
}

/// Saves a show of marbles as a take. If that fails, any earlier file at `path` is untouched.
///
/// A take that fails its audit is refused, unless its method is [`Naive`](crate::Method::Naive),
/// which is asked for in order to see it fail.
pub fn save(show: &Show, path: impl AsRef<Path>) -> Result<(), SaveError> {
    vouch_for(show)?;
    Ok(show.save(path.as_ref())?)
}

/// Writes what [`save`] would put in a file.
pub fn write_take(show: &Show, out: &mut dyn Write) -> Result<(), SaveError> {
    vouch_for(show)?;
    Ok(show.write_take(out)?)
}

/// Saves the proof of a show that [`prove`](crate::prove) gave: its board and its releases, and no
/// path. One whose run fails the audit is refused.
pub fn save_proof(show: &Show, path: impl AsRef<Path>) -> Result<(), SaveError> {
    vouch_for(show)?;
    Ok(show.save_proof(path.as_ref())?)
}

/// Writes what [`save_proof`] would put in a file.
pub fn write_proof(show: &Show, out: &mut dyn Write) -> Result<(), SaveError> {
    vouch_for(show)?;
    Ok(show.write_proof(out)?)
}

fn vouch_for(show: &Show) -> Result<(), SaveError> {
    show.check_readable()?;
    show.vouch().map_err(|Unlawful(faults)| SaveError::Unlawful(faults))
}
