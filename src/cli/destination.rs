//! Where a command that writes text puts it: checked before the work, so that nothing is lost.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use retrograde::SaveError;
use retrograde_show::save::check_place;

use super::failure::Failure;
use super::output::spare_inputs;
use super::progress::watch;

/// What `render` writes.
const RENDERED: [&str; 6] = ["mp4", "webm", "mov", "gif", "png", "wav"];
/// What a scene is made from or saved as, and other media that a name could be meant for.
const OTHER_KINDS: [&str; 26] = [
    "json", "ron", "mid", "midi", "kar", "rmi", "smf", "jpg", "jpeg", "webp", "svg", "sf2", "sf3",
    "ttf", "otf", "ttc", "mp3", "m4a", "aac", "ogg", "opus", "flac", "aiff", "mkv", "avi", "m4v",
];

pub enum Destination<'a> {
    /// The name `-`.
    StandardOutput,
    File(&'a Path),
}

impl<'a> Destination<'a> {
    /// Accepts `path` for a file that would usually end in `extension`. It may not be one of the
    /// `inputs`, be named as another kind of file, or be where nothing can be written.
    pub fn choose(path: &'a Path, extension: &str, inputs: &[PathBuf]) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        // Compared by name, since the output may be a pipe, and opening one to read would wait for ever.
        if let Ok(output) = path.canonicalize() {
            spare_inputs(inputs, |input| input.canonicalize().is_ok_and(|input| input == output))?;
        }
        check_kind(path, extension)?;
        // A link may lead to a file of another kind than its own name says.
        if let Ok(output) = path.canonicalize() {
            check_kind(&output, extension)?;
        }
        check_place(path).map_err(|error| {
            let message = format!("cannot write {}: {error}", path.display());
            match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                    Failure::unmet(message)
                }
                _ => Failure::bad_input(message),
            }
        })?;
        Ok(Self::File(path))
    }

    /// Saves a take or a proof, in whichever of two ways suits.
    pub fn save(
        &self,
        to_file: impl FnOnce(&Path) -> Result<(), SaveError>,
        to_standard_output: impl FnOnce() -> Result<(), SaveError>,
    ) -> Result<(), Failure> {
        let saved = match self {
            Self::File(path) => watch("Saving", |_| to_file(path))?,
            Self::StandardOutput => to_standard_output(),
        };
        match saved {
            // A reader that has gone away is no error.
            Err(SaveError::Write(retrograde_show::SaveError::Io(error)))
                if error.kind() == io::ErrorKind::BrokenPipe =>
            {
                Ok(())
            }
            saved => saved.map_err(|error| Failure::unmet(format!("{self}: {error}"))),
        }
    }
}

impl fmt::Display for Destination<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::StandardOutput => out.write_str("standard output"),
            Self::File(path) => path.display().fmt(out),
        }
    }
}

fn check_kind(path: &Path, wanted: &str) -> Result<(), Failure> {
    let found = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_rendered = RENDERED.contains(&found.as_str());
    if found == wanted || !(is_rendered || OTHER_KINDS.contains(&found.as_str())) {
        return Ok(());
    }
    let (name, meant) = (path.display(), path.with_extension(wanted));
    let advice = match is_rendered {
        true => {
            format!("`retrograde render` makes a .{found}; or did you mean {}?", meant.display())
        }
        false => format!("did you mean {}?", meant.display()),
    };
    let format = wanted.to_uppercase();
    Err(Failure::bad_input(format!(
        "{name}: this command writes {format}, not a .{found} file; {advice}"
    )))
}
