//! Copies a bundled scenario to the disk.

use std::io;
use std::path::{Path, PathBuf};

use retrograde_show::save::save_new;

use super::Bundled;
use crate::error::SceneError;

/// Why a bundled scenario was not copied.
#[derive(Debug, thiserror::Error)]
enum CopyError {
    #[error("a scenario's name ends in .ron")]
    Extension,
    #[error("this file exists, and is left as it is; move it, or choose another name")]
    Exists,
    #[error("cannot write it ({0}); choose a folder that exists and that you may write to")]
    Io(io::ErrorKind),
}

impl Bundled {
    /// Writes the scenario to `path`, and beside it any file that it reads, and returns the files
    /// that it made. Nothing is overwritten, and after an error nothing is left behind.
    pub fn copy_to(&self, path: &Path) -> Result<Vec<PathBuf>, SceneError> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            return Err(SceneError::new(path.display(), CopyError::Extension));
        }
        create(path, self.source.as_bytes())?;
        let mut made = vec![path.to_owned()];
        if let Some((name, bytes)) = self.file {
            let beside = path.with_file_name(name);
            if !std::fs::read(&beside).is_ok_and(|existing| existing == bytes) {
                create(&beside, bytes).inspect_err(|_| _ = std::fs::remove_file(path))?;
                made.push(beside);
            }
        }
        Ok(made)
    }
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), SceneError> {
    save_new(path, bytes).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AlreadyExists => CopyError::Exists,
            other => CopyError::Io(other),
        };
        SceneError::new(path.display(), cause)
    })
}
