//! Whether a name may be written to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As many links as are followed one after another. It is Linux's own limit.
const MOST_LINKS: usize = 40;

/// Why nothing can be saved under a name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The folder that it would be in does not exist.
    #[error("its folder does not exist; create it first")]
    NoFolder,
    /// A folder has the name.
    #[error("it is a directory; name a file in it")]
    Folder,
    /// A pipe or a device has it.
    #[error("it is a pipe or a device, not a file")]
    NotAFile,
    /// A file has it that is protected from writing.
    #[error("it is read-only")]
    ReadOnly,
    /// The system refuses, for this reason.
    #[error("{0}")]
    Refused(io::ErrorKind),
}

impl PlaceError {
    /// The system's name for this kind of error.
    pub fn kind(&self) -> io::ErrorKind {
        match self {
            Self::NoFolder => io::ErrorKind::NotFound,
            Self::Folder => io::ErrorKind::IsADirectory,
            Self::NotAFile => io::ErrorKind::InvalidInput,
            Self::ReadOnly => io::ErrorKind::PermissionDenied,
            Self::Refused(kind) => *kind,
        }
    }
}

impl From<PlaceError> for io::Error {
    fn from(error: PlaceError) -> Self {
        Self::new(error.kind(), error)
    }
}

/// Passes a name that is free, or that a file has which the user may write to. A rename would
/// replace a protected file without asking.
pub(super) fn check_replaceable(path: &Path) -> Result<(), PlaceError> {
    let is_denied = || {
        let opened = File::options().write(true).open(path);
        opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };
    let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(PlaceError::Folder),
        Ok(found) if !found.is_file() => Err(PlaceError::NotAFile),
        Ok(found) if found.permissions().readonly() || is_denied() => Err(PlaceError::ReadOnly),
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(PlaceError::Refused(error.kind()))
        }
        Err(_) if ends_as_folder => Err(PlaceError::NoFolder),
        _ => Ok(()),
    }
}

/// The file that `path` leads to, even one that is still to be made, so that a link stays a link.
pub(super) fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.with_file_name("").join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}
