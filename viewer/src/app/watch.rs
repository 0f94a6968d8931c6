//! Notices when a scene's files are saved.
//!
//! It asks for the files' sizes and times by name, again and again. Unlike the system's
//! notifications, that works on a network share and in a folder that was deleted and made again.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

/// The time between two looks. An editor saves in several steps, so a change counts only once two
/// looks agree.
const INTERVAL: Duration = Duration::from_millis(120);
/// The most files beside the scenario that are looked at.
const MOST_NEIGHBOURS: usize = 500;

/// A file's length and time of change. `None` while there is no such file.
type Stamp = Option<(u64, SystemTime)>;

/// Looks at some files on a thread of its own, since a share may be slow to answer.
pub(super) struct Watch {
    files: Vec<PathBuf>,
    shared: Arc<Shared>,
    /// The working folder, by name.
    home: Option<PathBuf>,
}

#[derive(Default)]
struct Shared {
    saved: AtomicBool,
    minds_neighbours: AtomicBool,
}

impl Watch {
    /// Watches `files`, of which the first is the scenario.
    pub fn new(files: Vec<PathBuf>) -> Self {
        let shared = Arc::<Shared>::default();
        let paths: Vec<_> = files.iter().flat_map(std::path::absolute).collect();
        let (mut own, mut beside) = (Changes::from(stamps(&paths)), None);
        let watched = Arc::downgrade(&shared);
        std::thread::spawn(move || {
            while let Some(shared) = watched.upgrade() {
                let mut saved = own.has_settled_anew(stamps(&paths));
                if shared.minds_neighbours.load(Ordering::Relaxed) {
                    let now = stamps(&neighbours(paths.first()));
                    let changes = beside.get_or_insert_with(|| Changes::from(now.clone()));
                    saved |= changes.has_settled_anew(now);
                } else {
                    beside = None;
                }
                shared.saved.fetch_or(saved, Ordering::Relaxed);
                std::thread::sleep(INTERVAL);
            }
        });
        Self { files, shared, home: std::env::current_dir().ok() }
    }

    pub fn is_of(&self, files: &[PathBuf]) -> bool {
        self.files == files
    }

    /// Whether a save has finished since this last asked. With `any_file`, a change beside the
    /// scenario counts as well: a broken scenario may be waiting for a file that it names.
    pub fn take_save(&mut self, any_file: bool) -> bool {
        self.shared.minds_neighbours.store(any_file, Ordering::Relaxed);
        let saved = self.shared.saved.swap(false, Ordering::Relaxed);
        if let Some(home) = self.home.as_ref().filter(|_| saved) {
            // A working folder that was deleted stays empty, though another now has its name. If
            // none has, reading the scene says so.
            let _ = std::env::set_current_dir(home);
        }
        saved
    }
}

/// The stamps of some files when they were last reported, and at the last look.
struct Changes {
    reported: Vec<Stamp>,
    seen: Vec<Stamp>,
}

impl Changes {
    fn from(stamps: Vec<Stamp>) -> Self {
        Self { reported: stamps.clone(), seen: stamps }
    }

    fn has_settled_anew(&mut self, now: Vec<Stamp>) -> bool {
        let is_new = now == self.seen && now != self.reported;
        if is_new {
            self.reported.clone_from(&now);
        }
        self.seen = now;
        is_new
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file: &PathBuf| {
        let about = fs::metadata(file).ok()?;
        Some((about.len(), about.modified().ok()?))
    };
    files.iter().map(stamp).collect()
}

/// The folder of `file`, which changes when a name comes or goes, and what is in it.
fn neighbours(file: Option<&PathBuf>) -> Vec<PathBuf> {
    let folder = file.and_then(|file| file.parent());
    let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let inside = entries.take(MOST_NEIGHBOURS).map(|entry| entry.path());
    folder.map(Path::to_owned).into_iter().chain(inside).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sees_a_save(watch: &mut Watch) -> bool {
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            watch.take_save(false)
        })
    }

    #[test]
    fn a_file_is_still_watched_after_it_or_its_folder_has_been_replaced() {
        let sandbox = tempfile::tempdir().unwrap();
        let folder = sandbox.path().join("songs");
        let [file, draft, board] = ["tune.ron", "tune.ron~", "board.svg"].map(|it| folder.join(it));
        fs::create_dir(&folder).unwrap();
        fs::write(&file, "one").unwrap();
        let mut watch = Watch::new(vec![file.clone(), board.clone()]);

        fs::write(&draft, "second").unwrap();
        fs::rename(&draft, &file).unwrap();
        assert!(sees_a_save(&mut watch));
        fs::remove_dir_all(&folder).unwrap();
        assert!(sees_a_save(&mut watch));
        fs::create_dir(&folder).unwrap();
        fs::write(&file, "three").unwrap();
        assert!(sees_a_save(&mut watch));
        fs::write(&board, "<svg/>").unwrap();
        assert!(sees_a_save(&mut watch));
    }

    #[test]
    fn a_save_in_several_steps_counts_once() {
        let stamp = |length| vec![Some((length, SystemTime::UNIX_EPOCH))];
        let mut changes = Changes::from(stamp(9));
        let reports = [9, 0, 5, 12, 12, 12].map(|length| changes.has_settled_anew(stamp(length)));
        assert_eq!(reports, [false, false, false, false, true, false]);
    }
}
