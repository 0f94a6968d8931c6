//! Notices when a scene's files are saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps. The files are read once they have been still for this long.
const SETTLE: Duration = Duration::from_millis(120);

/// Watches the folders that hold some files, since many editors save by replacing the file.
pub(super) struct Watch {
    _watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    /// The files as they were named.
    named: Vec<PathBuf>,
    /// The files as the watcher names them.
    files: BTreeSet<PathBuf>,
    last_change: Option<Instant>,
}

impl Watch {
    pub fn new(named: Vec<PathBuf>) -> notify::Result<Self> {
        // A link is watched both as itself and as the file that it points to.
        let both = |file: &PathBuf| [in_real_folder(file), file.canonicalize().ok()];
        let files: BTreeSet<PathBuf> = named.iter().flat_map(both).flatten().collect();
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        for folder in files.iter().filter_map(|file| file.parent()).collect::<BTreeSet<_>>() {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { _watcher: watcher, events, named, files, last_change: None })
    }

    pub fn is_of(&self, files: &[PathBuf]) -> bool {
        self.named == files
    }

    /// Whether a save has just finished. With `any_file`, a change to a neighbour counts as well:
    /// a broken scenario may be waiting for a file that it names.
    pub fn take_save(&mut self, any_file: bool) -> bool {
        for event in self.events.try_iter().flatten() {
            let only_read = ModifyKind::Metadata(MetadataKind::AccessTime);
            if event.kind.is_access() || event.kind == EventKind::Modify(only_read) {
                continue;
            }
            if event.need_rescan() || event.paths.iter().any(|path| self.files.contains(path)) {
                self.last_change = Some(Instant::now());
            } else if any_file {
                // A neighbour that never stops changing, such as a log, must not put off the reading.
                self.last_change.get_or_insert_with(Instant::now);
            }
        }
        self.last_change.take_if(|change| change.elapsed() >= SETTLE).is_some()
    }
}

fn in_real_folder(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn sees_a_save(watch: &mut Watch) -> bool {
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            watch.take_save(false)
        })
    }

    #[test]
    fn a_file_is_still_watched_after_an_editor_has_replaced_it() {
        let folder = tempfile::tempdir().unwrap();
        let [file, draft] = ["tune.ron", "tune.ron~"].map(|name| folder.path().join(name));
        fs::write(&file, "one").unwrap();
        let mut watch = Watch::new(vec![file.clone()]).unwrap();

        fs::write(&draft, "two").unwrap();
        fs::rename(&draft, &file).unwrap();
        assert!(sees_a_save(&mut watch));
        fs::write(&file, "three").unwrap();
        assert!(sees_a_save(&mut watch));
    }
}
