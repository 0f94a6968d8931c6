//! Writing a file so that a failure harms nothing.

use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes to a temporary file beside `path`, and renames it only once `write` has succeeded.
pub fn save_atomically<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the user's usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".retrograde-")
        .make_in(folder, |name| std::fs::File::create_new(name))?;
    let mut buffer = BufWriter::with_capacity(1 << 18, file.as_file_mut());
    write(&mut buffer)?;
    buffer.flush()?;
    drop(buffer);
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
