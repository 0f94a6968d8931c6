//! Why a show's sound cannot be made.

use std::io;
use std::path::PathBuf;

use retrograde_listen::RecordingError;
use retrograde_show::blocks::FilmError;

/// Why a show's sound cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The SoundFont is not there.
    #[error("there is no soundfont {}: put it there, or give its place with --soundfont", .0.display())]
    NoSoundFont(PathBuf),
    /// The SoundFont cannot be opened.
    #[error("cannot open the soundfont {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is not a SoundFont that can be played.
    #[error("{} is not a usable soundfont ({cause}): use a whole .sf2 or .sf3 file", path.display())]
    NotASoundFont {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The soundtrack cannot be played.
    #[error("the soundtrack {}: {cause}", path.display())]
    Soundtrack {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: RecordingError,
    },
    /// The blocks cannot be shown.
    #[error(transparent)]
    Blocks(#[from] FilmError),
}
