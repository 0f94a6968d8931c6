//! The hidden folder in which files are made. It stands beside their place, so that finishing is
//! a rename.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::place::{PlaceError, check_replaceable, followed};

/// A hidden folder of files in the making. Dropping it removes it, with whatever is in it.
#[derive(Debug)]
pub struct Staging {
    folder: TempDir,
}

/// Why finished files did not get their names.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PublishError {
    /// The disk had no room for them after all, so they are not whole, and were removed.
    #[error(transparent)]
    Incomplete(io::Error),
    /// They could not be moved into place, and were kept.
    #[error("{cause}. Nothing is lost: the new work is in {}", kept.display())]
    Kept {
        /// What the system said.
        cause: io::Error,
        /// The file, or the folder of the files that were not moved.
        kept: PathBuf,
    },
}

impl From<PublishError> for io::Error {
    fn from(error: PublishError) -> Self {
        let (PublishError::Incomplete(cause) | PublishError::Kept { cause, .. }) = &error;
        Self::new(cause.kind(), error)
    }
}

impl Staging {
    /// Makes the folder, if `output` may be written to.
    pub fn beside(output: &Path) -> Result<Self, PlaceError> {
        check_replaceable(output)?;
        let mut builder = tempfile::Builder::new();
        // The file that is to be replaced may be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        match builder.prefix(".retrograde-").tempdir_in(followed(output).with_file_name("")) {
            Ok(folder) => Ok(Self { folder }),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Err(PlaceError::NoFolder),
            // The kind alone, since the full message names the hidden folder.
            Err(cause) => Err(PlaceError::Refused(cause.kind())),
        }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The name, inside the folder, of the file that becomes output number `index`.
    pub fn piece_name(index: u64) -> String {
        format!("piece-{index}")
    }

    /// The path of that file.
    pub fn piece(&self, index: u64) -> PathBuf {
        self.folder().join(Self::piece_name(index))
    }

    /// Moves each piece to its name. A file that it replaces hands on its permissions.
    pub fn publish(self, files: &[PathBuf]) -> Result<(), PublishError> {
        if let Some(refusal) = files.iter().find_map(|file| check_replaceable(file).err()) {
            return Err(self.keep(files, refusal.into()));
        }
        // Some file systems report a full disk only now. For a sequence this is too slow.
        if let [_] = files
            && let Err(cause) =
                File::options().write(true).open(self.piece(0)).and_then(|file| file.sync_all())
        {
            match cause.kind() {
                // A network share may have no way to be asked.
                ErrorKind::Unsupported | ErrorKind::InvalidInput => {}
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                    return Err(PublishError::Incomplete(cause));
                }
                _ => return Err(self.keep(files, cause)),
            }
        }
        let moved = (0..).zip(files).try_for_each(|(index, file)| self.rename(index, file));
        moved.map_err(|cause| self.keep(files, cause))
    }

    fn rename(&self, index: u64, file: &Path) -> io::Result<()> {
        if let Ok(earlier) = fs::metadata(file) {
            // A file system that has no permissions refuses this, and then there are none to keep.
            let _ = fs::set_permissions(self.piece(index), earlier.permissions());
        }
        fs::rename(self.piece(index), followed(file))
    }

    /// Leaves the folder standing, and gives the pieces in it the names that they were to have.
    fn keep(self, files: &[PathBuf], cause: io::Error) -> PublishError {
        let name = |(index, file): (u64, &PathBuf)| {
            let named = self.folder().join(file.file_name().unwrap_or_default());
            if fs::rename(self.piece(index), &named).is_ok() { named } else { self.piece(index) }
        };
        let names: Vec<_> = (0..).zip(files).map(name).collect();
        let folder = self.folder.keep();
        let kept = if let [only] = names.as_slice() { only.clone() } else { folder };
        PublishError::Kept { cause, kept }
    }
}
