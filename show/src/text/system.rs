//! The fonts that are installed. They are not looked at until a letter needs one.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use read_fonts::{FontRef, TableProvider};

use super::Font;

struct Installed {
    database: Database,
    /// Plain upright faces first, and then by name, so that the choice is the same on every run.
    preferred: Vec<ID>,
    loaded: HashMap<ID, Option<Font>>,
    answers: HashMap<char, Option<Font>>,
}

/// An installed font that has `letter`.
pub(super) fn font_with(letter: char) -> Option<Font> {
    static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| Installed::find().into());
    let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
    let Installed { database, preferred, loaded, answers } = &mut *installed;
    let maps_letter = |bytes: &[u8], index| {
        FontRef::from_index(bytes, index).ok()?.cmap().ok()?.map_codepoint(letter)
    };
    let load = |bytes: &[u8], index| Font::from_collection(bytes.to_vec(), index).ok();
    let answer = answers.entry(letter).or_insert_with(|| {
        preferred.iter().find_map(|&id| {
            database.with_face_data(id, maps_letter)??;
            let font = loaded.entry(id).or_insert_with(|| database.with_face_data(id, load)?);
            font.clone().filter(|font| font.has(letter))
        })
    });
    answer.clone()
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
