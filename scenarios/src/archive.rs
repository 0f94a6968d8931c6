//! A scenario with its files, as one zip file. It is unpacked into memory, never onto the disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path};
use std::sync::Arc;

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::error::{SceneError, quotable};
use crate::limits::{ARCHIVE_BYTES, ARCHIVE_FILES};

/// A scenario and the files that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archive {
    /// The scenario's file name.
    pub name: String,
    /// The scenario's bytes.
    pub scenario: Vec<u8>,
    /// The other files, by their paths from the scenario's folder.
    pub files: BTreeMap<String, Arc<[u8]>>,
}

#[derive(Debug, thiserror::Error)]
enum ArchiveError {
    #[error("this zip file cannot be read ({0}); save or download it again")]
    Damaged(#[from] ZipError),
    #[error("a zip file may hold at most {ARCHIVE_FILES} files, and this holds more")]
    TooMany,
    #[error("a zip file may unpack to at most {} MB, and this is larger", ARCHIVE_BYTES / 1_000_000)]
    TooLarge,
    #[error("`{0}` is a link, or lies outside the zip file's own folder; pack plain files only")]
    Outside(String),
    #[error(
        "this zip file holds {0} scenarios (.ron), and a scene has one; unpack it, and open a file in it"
    )]
    Scenarios(usize),
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        Self::Damaged(error.into())
    }
}

impl Archive {
    /// Whether a path stays within the folder that it starts from, on any system.
    pub fn can_hold(path: &Path) -> bool {
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        path.components().all(is_plain) && !path.to_string_lossy().contains(':')
    }

    /// Reads the zip file that is called `origin`.
    pub fn unpack(origin: &Path, bytes: &[u8]) -> Result<Self, SceneError> {
        entries(bytes).and_then(Self::of).map_err(|error| SceneError::new(origin.display(), error))
    }

    /// The bytes of its zip file.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let files = self.files.iter().map(|(name, bytes)| (name, &bytes[..]));
        for (name, bytes) in [(&self.name, &self.scenario[..])].into_iter().chain(files) {
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Whoever zips a folder puts everything inside it, so paths count from the scenario's.
    fn of(mut entries: BTreeMap<String, Vec<u8>>) -> Result<Self, ArchiveError> {
        let scenarios = entries.extract_if(.., |path, _| path.to_lowercase().ends_with(".ron"));
        let [(path, scenario)] = <[_; 1]>::try_from(scenarios.collect::<Vec<_>>())
            .map_err(|all| ArchiveError::Scenarios(all.len()))?;
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let file = |(path, bytes): (String, Vec<u8>)| {
            let outside = || "../".repeat(folder.matches('/').count()) + &path;
            (path.strip_prefix(folder).map_or_else(outside, str::to_owned), bytes.into())
        };
        Ok(Self { name: name.to_owned(), scenario, files: entries.into_iter().map(file).collect() })
    }
}

/// Each file of a zip by its path. The limits are held before anything is unpacked.
fn entries(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, ArchiveError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    if zip.len() > ARCHIVE_FILES {
        return Err(ArchiveError::TooMany);
    }
    let mut total = 0_u64;
    for index in 0..zip.len() {
        total = total.saturating_add(zip.by_index_raw(index)?.size());
    }
    if total > ARCHIVE_BYTES {
        return Err(ArchiveError::TooLarge);
    }
    let mut entries = BTreeMap::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let path = entry.name()?.replace('\\', "/");
        if entry.is_symlink() || !Archive::can_hold(Path::new(&path)) {
            return Err(ArchiveError::Outside(quotable(&path).to_owned()));
        }
        // macOS adds a hidden twin of every file, in this folder.
        if !entry.is_dir() && !path.starts_with("__MACOSX/") {
            let (size, mut contents) = (entry.size(), Vec::new());
            // A size may be false. Reading to the end also checks the file's checksum.
            if entry.take(size + 1).read_to_end(&mut contents)? as u64 > size {
                return Err(io::Error::other("a file is larger than it says").into());
            }
            entries.insert(path, contents);
        }
    }
    Ok(entries)
}
