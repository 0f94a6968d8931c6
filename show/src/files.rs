//! Where the files that a scene names come from: the disk, or memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use retrograde_listen::{Recording, RecordingError};

/// The files that a scene may read. By default they are the disk's.
///
/// ```
/// use retrograde_show::Files;
///
/// let files = Files::in_memory().with("Song.mid", b"MThd".to_vec());
/// assert_eq!(files.open("music/song.mid".as_ref())?.size, 4);
/// assert!(files.open("Cargo.toml".as_ref()).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Files {
    held: BTreeMap<PathBuf, Arc<[u8]>>,
    memory_only: bool,
}

/// A file's bytes, from its start.
pub trait Contents: BufRead + Seek + Send {}

impl<T: BufRead + Seek + Send> Contents for T {}

/// A file that is open for reading.
#[non_exhaustive]
pub struct OpenFile {
    /// Its bytes.
    pub contents: Box<dyn Contents>,
    /// How many there are. A pipe says 0, so hold any limit while reading too.
    pub size: u64,
}

impl Files {
    /// No files but those that are added with [`Self::with`]. The disk is never touched.
    ///
    /// Files that are handed to a browser have no folders, so a path that matches no file in full
    /// finds the one that has the same name, in any case.
    pub fn in_memory() -> Self {
        Self { memory_only: true, ..Self::default() }
    }

    /// These files, and one at `path` that holds `bytes`.
    #[must_use]
    pub fn with(mut self, path: impl Into<PathBuf>, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.held.insert(path.into(), bytes.into());
        self
    }

    /// Whether `path` would be looked for on the disk.
    pub fn is_on_disk(&self, path: &Path) -> bool {
        !self.memory_only && !self.held.contains_key(path)
    }

    /// Opens a file.
    pub fn open(&self, path: &Path) -> io::Result<OpenFile> {
        if self.is_on_disk(path) {
            if fs::metadata(path)?.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            return Ok(OpenFile { contents: Box::new(BufReader::new(file)), size });
        }
        let name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
        let namesake = || self.held.iter().find(|(held, _)| name(held) == name(path));
        let (_, bytes) =
            self.held.get_key_value(path).or_else(namesake).ok_or(io::ErrorKind::NotFound)?;
        Ok(OpenFile { contents: Box::new(Cursor::new(bytes.clone())), size: bytes.len() as u64 })
    }

    /// Opens a recording at the second `from`.
    pub fn open_recording(&self, path: &Path, from: f64) -> Result<Recording, RecordingError> {
        Recording::open(self.open(path)?.contents, self.is_on_disk(path).then_some(path), from)
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { held, memory_only } = self;
        out.debug_struct("Files")
            .field("held", &held.keys())
            .field("memory_only", memory_only)
            .finish()
    }
}
