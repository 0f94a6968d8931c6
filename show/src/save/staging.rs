//! The hidden folder in which files are made. It stands beside their place, so that finishing is
//! a rename.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::place::{PlaceError, check_replaceable, followed};

const PREFIX: &str = ".retrograde-";

/// The file in the folder that its maker holds a lock on. The system lets go of a lock when its
/// process ends, however that happens, so a folder whose lock is free has been abandoned.
const LOCK: &str = ".lock";

/// A hidden folder of files in the making. Dropping it removes it, with whatever is in it.
#[derive(Debug)]
pub struct Staging {
    /// `None` where the file system has no locks. It is closed before the folder is removed.
    lock: Option<File>,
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
    /// Makes the folder, if `output` may be written to, and clears any that a killed process left.
    pub fn beside(output: &Path) -> Result<Self, PlaceError> {
        check_replaceable(output)?;
        let mut builder = tempfile::Builder::new();
        // The file that is to be replaced may be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let place = followed(output).with_file_name("");
        clear_abandoned(&place.join("."));
        match builder.prefix(PREFIX).tempdir_in(place) {
            Ok(folder) => Ok(Self { lock: locked(folder.path()).ok(), folder }),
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
        // Without its lock file, the folder is never taken for abandoned.
        let _ = fs::remove_file(self.folder().join(LOCK));
        drop(self.lock);
        let folder = self.folder.keep();
        let kept = if let [only] = names.as_slice() { only.clone() } else { folder };
        PublishError::Kept { cause, kept }
    }
}

/// Takes a new folder's lock. The file gets its name only then, so that no one finds it free.
fn locked(folder: &Path) -> io::Result<File> {
    let unnamed = folder.join(".lock-to-be");
    let file = File::create(&unnamed)?;
    let outcome = file.try_lock().map_err(io::Error::from);
    let outcome = outcome.and_then(|()| fs::rename(&unnamed, folder.join(LOCK)));
    outcome.inspect_err(|_| _ = fs::remove_file(&unnamed)).map(|()| file)
}

fn clear_abandoned(place: &Path) {
    for entry in fs::read_dir(place).into_iter().flatten().flatten() {
        let lock = entry.path().join(LOCK);
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && lock.is_file()
            && File::options().write(true).open(&lock).is_ok_and(|file| file.try_lock().is_ok());
        if is_abandoned {
            // It may be another user's, and is then left to them.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
