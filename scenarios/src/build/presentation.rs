//! A presentation as it was written, made ready to show.

use std::path::{Path, PathBuf};

use retrograde_show::Presentation;

use crate::import::file;
use crate::overrides::Overrides;

/// Applies `overrides` to what a file in `folder` wrote, and returns the files that it then
/// names. Paths on the disk are made absolute, so that they hold in any working folder.
pub(super) fn settle(
    presentation: &mut Presentation,
    folder: &Path,
    overrides: &Overrides,
) -> Vec<PathBuf> {
    presentation.paths_mut().for_each(|path| *path = file::resolve(folder, path));
    overrides.restyle(presentation);
    let anchor = |path: &mut PathBuf| {
        if overrides.files.is_on_disk(path)
            && let Ok(absolute) = std::path::absolute(&*path)
        {
            *path = absolute;
        }
        path.clone()
    };
    presentation.paths_mut().map(anchor).collect()
}
