//! Writing files so that nothing is lost. Every command saves through here.
//!
//! A file is made in a hidden folder beside its place, and is renamed only when it is whole.

mod place;
mod staging;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use place::PlaceError;
pub use staging::{PublishError, Staging};

/// Refuses a place that [`save_atomically`] could not write to. Ask before any long work.
pub fn check_place(path: &Path) -> Result<(), PlaceError> {
    match Staging::beside(path) {
        Ok(_) | Err(PlaceError::NotAFile) => Ok(()),
        Err(error) => Err(error),
    }
}

/// Writes to a temporary file beside `path`, and renames it only once `write` has succeeded.
/// A link is followed, and a pipe or device is written to as it is.
pub fn save_atomically<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: File| -> Result<(), E> {
        let mut buffer = BufWriter::with_capacity(1 << 18, file);
        write(&mut buffer)?;
        Ok(buffer.flush()?)
    };
    let staging = match Staging::beside(path) {
        Err(PlaceError::NotAFile) => return fill(File::options().write(true).open(path)?),
        staging => staging.map_err(io::Error::from)?,
    };
    fill(File::create(staging.piece(0))?)?;
    Ok(staging.publish(&[path.to_owned()]).map_err(io::Error::from)?)
}

/// Saves `bytes` under a name that nothing has yet. If something has, the error is `AlreadyExists`.
pub fn save_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Claiming the name first makes the test and the taking of it one step.
    File::create_new(path)?;
    save_atomically(path, |file| file.write_all(bytes))
        .inspect_err(|_| _ = std::fs::remove_file(path))
}
