//! The fonts that are installed. They are not looked at until a letter needs one.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use fontdb::{Database, FaceInfo, Family, ID, Query, Style, Weight};
use read_fonts::{FontRef, TableProvider};
use resvg::usvg::FontData;

use super::{Font, Glyph};

struct Installed {
    database: Database,
    /// Plain upright faces first, and then by name, so that the choice is the same on every run.
    preferred: Vec<ID>,
    loaded: HashMap<ID, Option<Font>>,
    answers: HashMap<(char, Glyph), Option<Font>>,
}

fn installed() -> MutexGuard<'static, Installed> {
    static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| Installed::find().into());
    INSTALLED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An installed font that has such a glyph for `letter`.
pub(super) fn font_with(letter: char, glyph: Glyph) -> Option<Font> {
    let Installed { database, preferred, loaded, answers } = &mut *installed();
    let maps_letter = |bytes: &[u8], index| {
        FontRef::from_index(bytes, index).ok()?.cmap().ok()?.map_codepoint(letter)
    };
    let answer = answers.entry((letter, glyph)).or_insert_with(|| {
        preferred.iter().find_map(|&id| {
            database.with_face_data(id, maps_letter)??;
            let font = loaded.entry(id).or_insert_with(|| load(database, id));
            font.clone().filter(|font| glyph.is_in(font, letter))
        })
    });
    answer.clone()
}

/// The installed font of this family that is nearest to a weight and a slant.
pub(super) fn font_named(family: &str, weight: u16, is_italic: bool) -> Option<Font> {
    let Installed { database, loaded, .. } = &mut *installed();
    let style = if is_italic { Style::Italic } else { Style::Normal };
    let families = &[Family::Name(family)];
    let id =
        database.query(&Query { families, weight: Weight(weight), style, ..Query::default() })?;
    loaded.entry(id).or_insert_with(|| load(database, id)).clone()
}

fn load(database: &Database, id: ID) -> Option<Font> {
    database
        .with_face_data(id, |bytes, index| Font::from_file(FontData::new(bytes.to_vec(), index)))?
        .ok()
}

impl Installed {
    fn find() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        // macOS's LastResort claims every letter, and draws each as a box.
        let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
        let mut faces: Vec<&FaceInfo> = database.faces().filter(is_real).collect();
        faces.sort_by_key(|&face| {
            let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
            (face.style != Style::Normal, boldness, face.monospaced, &face.post_script_name)
        });
        let preferred = faces.iter().map(|face| face.id).collect();
        Self { database, preferred, loaded: HashMap::new(), answers: HashMap::new() }
    }
}
