//! The system's own dialogs for choosing a file to open or to export to.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use rfd::FileDialog;

/// What Open offers. A Linux desktop matches these by case, so they are offered in capitals too.
const SCENES: [&str; 23] = [
    "mid", "midi", "kar", "rmi", "musicxml", "mxl", "xml", "mp3", "wav", "flac", "ogg", "opus",
    "m4a", "aiff", "mp4", "ron", "json", "png", "jpg", "jpeg", "webp", "gif", "svg",
];

/// What Export offers. The first is for a name with no extension.
const EXPORTS: [(&str, &str); 6] = [
    ("MP4 video", "mp4"),
    ("WebM video", "webm"),
    ("QuickTime video", "mov"),
    ("Animated GIF", "gif"),
    ("PNG picture of this moment", "png"),
    ("WAV sound", "wav"),
];

/// A dialog that cannot be shown answers as if it had been cancelled, but sooner than a person can.
const TOO_SOON: Duration = Duration::from_millis(300);

pub(super) enum Answer {
    Open(PathBuf),
    Export(PathBuf),
    Cancelled,
    /// The system showed no dialog.
    Unavailable,
}

/// A dialog that is open. The scene plays on behind it.
pub(super) struct Dialog(Receiver<Answer>);

impl Dialog {
    /// Asks for a scene, starting in `folder`.
    pub fn open(folder: &Path) -> Self {
        let kinds: Vec<_> = SCENES.iter().flat_map(|&it| [it.into(), it.to_uppercase()]).collect();
        let folder = folder.to_owned();
        Self::show(move || {
            if cfg!(target_os = "macos") {
                return ask_apple("choose file", &folder, "").map(Answer::Open);
            }
            let dialog = FileDialog::new().set_title("Open").set_directory(folder);
            let dialog = dialog.add_filter("Songs, pictures, scenarios and takes", &kinds);
            dialog.add_filter("All files", &["*"]).pick_file().map(Answer::Open)
        })
    }

    /// Asks where to export to, and suggests a video with this `stem` in `folder`.
    pub fn export(folder: &Path, stem: &str) -> Self {
        let usual = EXPORTS[0].1;
        let (folder, name) = (folder.to_owned(), format!("{stem}.{usual}"));
        Self::show(move || {
            let dialog = FileDialog::new().set_title("Export").set_directory(&folder);
            let offer = |dialog: FileDialog, (kind, ending)| dialog.add_filter(kind, &[ending]);
            let path = match cfg!(target_os = "macos") {
                true => {
                    ask_apple("choose file name default name (item 2 of argv)", &folder, &name)?
                }
                false => EXPORTS.into_iter().fold(dialog, offer).set_file_name(name).save_file()?,
            };
            // The dialog has asked before replacing the name as it was typed, and no other.
            let completed = Some(path.with_extension(usual))
                .filter(|completed| path.extension().is_none() && !completed.exists());
            Some(Answer::Export(completed.unwrap_or(path)))
        })
    }

    fn show(ask: impl FnOnce() -> Option<Answer> + Send + 'static) -> Self {
        let (sender, answer) = channel();
        std::thread::spawn(move || {
            let asked = Instant::now();
            let none = || match asked.elapsed() < TOO_SOON {
                true => Answer::Unavailable,
                false => Answer::Cancelled,
            };
            // Nobody listens once the window has closed.
            let _ = sender.send(ask().unwrap_or_else(none));
        });
        Self(answer)
    }

    pub fn answer(&self) -> Option<Answer> {
        self.0.try_recv().ok()
    }
}

/// Shows a dialog on macOS, from another process. One of this process could only block the main
/// thread in the middle of a frame, which miniquad's timer would then enter a second time.
///
/// `folder` is absolute. It and `name` are passed as arguments, so neither is read as script.
fn ask_apple(question: &str, folder: &Path, name: &str) -> Option<PathBuf> {
    let start = "set home_folder to (POSIX file (item 1 of argv)) as alias";
    let ask = format!("POSIX path of ({question} default location home_folder)");
    let script = ["on run argv", start, "activate", &ask, "end run"].map(|line| ["-e", line]);
    let said =
        Command::new("osascript").args(script.concat()).arg(folder).arg(name).output().ok()?;
    let path = String::from_utf8(said.stdout).ok().filter(|_| said.status.success())?;
    Some(path.strip_suffix('\n')?.into())
}
