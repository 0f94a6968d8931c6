//! Saves what the window shows.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use retrograde_scenarios::SceneSource;
use retrograde_show::save_atomically;

use crate::draw::{Canvas, rasterise};

/// Writes an opaque canvas to the working folder, under a new name that tells its scene and time.
pub(super) fn save(canvas: &Canvas, source: &SceneSource, time: f64) -> io::Result<PathBuf> {
    let path = free_name(Path::new(""), source, time);
    let pixmap = rasterise(canvas);
    let (width, height) = (pixmap.width().into(), pixmap.height().into());
    save_atomically(&path, |file| {
        let pixels = pixmap.bytes();
        let written =
            PngEncoder::new(file).write_image(pixels, width, height, ExtendedColorType::Rgba8);
        written.map_err(io::Error::other)
    })?;
    Ok(path)
}

/// What a file that is made from this scene is called, before its extension.
pub(super) fn file_stem(source: &SceneSource) -> Cow<'_, str> {
    match source {
        SceneSource::Path(path) => path.file_stem().unwrap_or_default().to_string_lossy(),
        SceneSource::Bundled(name) => name.into(),
        _ => "text".into(),
    }
}

fn free_name(folder: &Path, source: &SceneSource, time: f64) -> PathBuf {
    let scene = file_stem(source);
    let mut path = folder.join(format!("{scene}-{time:.3}s.png"));
    let mut copy = 1;
    while path.exists() {
        copy += 1;
        path = folder.join(format!("{scene}-{time:.3}s-{copy}.png"));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_shot_of_one_moment_gets_its_own_name() {
        let (folder, song) = (tempfile::tempdir().unwrap(), SceneSource::Path("a/b c.mid".into()));
        let first = free_name(folder.path(), &song, 2.5);
        assert_eq!(first, folder.path().join("b c-2.500s.png"));
        std::fs::write(first, "").unwrap();
        assert_eq!(free_name(folder.path(), &song, 2.5), folder.path().join("b c-2.500s-2.png"));
    }
}
