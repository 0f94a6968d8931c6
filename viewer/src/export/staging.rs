//! The hidden folder in which an export is made, with errors that name the output.

use std::io;
use std::path::{Path, PathBuf};

use retrograde_show::save::{self, PlaceError};

use super::error::ExportError;

pub(super) struct Staging {
    pieces: save::Staging,
    output: PathBuf,
}

impl Staging {
    pub fn beside(output: &Path) -> Result<Self, ExportError> {
        let output = output.to_owned();
        match save::Staging::beside(&output) {
            Ok(pieces) => Ok(Self { pieces, output }),
            Err(PlaceError::NoFolder) => Err(ExportError::NoFolder(output)),
            Err(PlaceError::Refused(
                full @ (io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded),
            )) => Err(ExportError::Write { path: output, cause: full.into() }),
            Err(cause) => Err(ExportError::Unwritable { path: output, cause: cause.into() }),
        }
    }

    pub fn folder(&self) -> &Path {
        self.pieces.folder()
    }

    /// The name, inside the folder, of the file that becomes output number `index`.
    pub fn piece_name(index: u64) -> String {
        save::Staging::piece_name(index)
    }

    pub fn piece(&self, index: u64) -> PathBuf {
        self.pieces.piece(index)
    }

    /// The error for a write that failed, under the name that the user knows.
    pub fn failed(&self, cause: io::Error) -> ExportError {
        ExportError::Write { path: self.output.clone(), cause }
    }

    /// Moves each piece to its name.
    pub fn publish(self, files: &[PathBuf]) -> Result<(), ExportError> {
        let Self { pieces, output } = self;
        pieces
            .publish(files)
            .map_err(|cause| ExportError::Write { path: output, cause: cause.into() })
    }
}
