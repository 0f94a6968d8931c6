//! Writing a file so that a failure harms nothing.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes to a temporary file beside `path`, and renames it only once `write` has succeeded.
/// A link is followed, and a pipe or device is written to as it is.
pub fn save_atomically<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &File| -> Result<(), E> {
        let mut buffer = BufWriter::with_capacity(1 << 18, file);
        write(&mut buffer)?;
        Ok(buffer.flush()?)
    };
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fill(&File::options().write(true).open(path)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let file = temporary_beside(&path)?;
    fill(file.as_file())?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// A file in the folder of `path` that is removed unless it is renamed.
pub fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the user's usual permissions.
    tempfile::Builder::new().prefix(".retrograde-").make_in(folder, |name| File::create_new(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_earlier_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("take.json");
        std::fs::write(&path, "earlier").unwrap();
        let outcome = save_atomically(&path, |file| {
            file.write_all(&[0; 1 << 20])?;
            Err(io::Error::from(io::ErrorKind::StorageFull))
        });
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(std::fs::read(&path).unwrap(), b"earlier");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        std::fs::write(&real, "earlier").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        save_atomically(&link, |file| file.write_all(b"later")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(std::fs::read(&real).unwrap(), b"later");
    }
}
