//! The hidden folder in which an export is made. It stands beside the output, so that finishing is
//! a rename, and it removes itself with whatever is left in it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::ExportError;

pub(super) struct Staging {
    folder: TempDir,
    output: PathBuf,
}

impl Staging {
    pub fn beside(output: &Path) -> Result<Self, ExportError> {
        let unwritable = |cause| ExportError::Unwritable { path: output.into(), cause };
        match fs::metadata(output) {
            Ok(found) if found.is_dir() => {
                return Err(unwritable(io::ErrorKind::IsADirectory.into()));
            }
            Ok(found) if !found.is_file() => {
                return Err(unwritable(io::Error::other("it is a pipe or a device, not a file")));
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(unwritable(cause)),
            _ => {}
        }
        let real = followed(output);
        let parent = real.parent().unwrap_or(Path::new("."));
        match tempfile::Builder::new().prefix(".retrograde-").tempdir_in(parent) {
            Ok(folder) => Ok(Self { folder, output: output.into() }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Err(ExportError::NoFolder(output.into()))
            }
            // The kind alone, since the full message names the hidden folder.
            Err(cause) => Err(unwritable(cause.kind().into())),
        }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The name, inside the folder, of the file that becomes output number `index`.
    pub fn piece_name(index: u64) -> String {
        format!("piece-{index}")
    }

    pub fn piece(&self, index: u64) -> PathBuf {
        self.folder().join(Self::piece_name(index))
    }

    /// The error for a write that failed, under the name that the user knows.
    pub fn failed(&self, cause: io::Error) -> ExportError {
        ExportError::Write { path: self.output.clone(), cause }
    }

    /// Moves each piece to its name.
    pub fn publish(self, files: &[PathBuf]) -> Result<(), ExportError> {
        if let Some(folder) = files.iter().find(|file| file.is_dir()) {
            let cause = io::ErrorKind::IsADirectory.into();
            return Err(ExportError::Unwritable { path: folder.clone(), cause });
        }
        if let [_] = files {
            // Some file systems report a full disk only now. For a sequence this is too slow.
            let file = File::options().write(true).open(self.piece(0));
            file.and_then(|file| file.sync_all()).map_err(|cause| self.failed(cause))?;
        }
        (0..).zip(files).try_for_each(|(index, file)| {
            fs::rename(self.piece(index), followed(file))
                .map_err(|cause| ExportError::Write { path: file.clone(), cause })
        })
    }
}

/// The file that `path` names, so that writing to a link leaves it a link.
fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
