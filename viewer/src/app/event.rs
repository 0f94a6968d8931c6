//! What the window is started with, and what it tells the program that opened it.

use std::path::PathBuf;

use retrograde_scenarios::{SceneError, SceneSource};

/// How the window starts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The video time to start from. `None` is the beginning.
    pub start: Option<f64>,
    /// Whether to wait for the user before playing.
    pub paused: bool,
    /// Whether to start again at the end.
    pub looping: bool,
    /// Whether the sound is off.
    pub muted: bool,
    /// Whether to fill the screen.
    pub full_screen: bool,
    /// Whether the gallery is open over the scene.
    pub gallery: bool,
}

/// Something that has happened in the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// This scene is ready, and on the screen.
    Started(SceneSource),
    /// A file of the scene was saved, and the new version is on the screen.
    Reloaded {
        /// False if the take was kept, since only its presentation changed.
        solved: bool,
    },
    /// Something was left out or changed, or does not work.
    Warning(String),
    /// A scene cannot be read, solved or exported. The last good take plays on.
    Mistake(String),
    /// A screenshot was saved to this file.
    Screenshot(PathBuf),
    /// An export was written to this file.
    Exported(PathBuf),
    /// The window has closed.
    Closed {
        /// How many frames it drew while playing.
        frames: u64,
        /// How long those took.
        seconds: f64,
    },
}

/// Why a scene was not played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The scene cannot be read. No window was opened.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// There is no display, or it cannot show the window, for this reason.
    #[error(
        "there is no display to open a window on ({0}). With no display, `retrograde solve` saves \
         a take and `retrograde render` makes a video"
    )]
    NoDisplay(String),
    /// The scene cannot be solved, for this reason, and so the window has closed.
    #[error("{0}")]
    Unsolved(String),
}
