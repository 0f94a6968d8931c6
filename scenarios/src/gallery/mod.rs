//! The scenarios that are built into the program.

mod bundled;
mod copy;
mod list;

use crate::error::SceneError;
use crate::suggest;
pub use bundled::Bundled;
use list::GALLERY;

#[derive(Debug, thiserror::Error)]
#[error("there is no such file or bundled scenario{0}")]
struct NoSuchScene(String);

/// The bundled scenarios. The first is a song.
pub fn gallery() -> &'static [Bundled] {
    GALLERY
}

impl Bundled {
    /// The bundled scenario of this name, in any case. The error suggests the nearest name.
    pub fn named(name: &str) -> Result<&'static Self, SceneError> {
        GALLERY.iter().find(|bundled| bundled.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let advice = match suggest::nearest(name, GALLERY.iter().map(|bundled| bundled.name)) {
                Some(near) => Some(format!("; did you mean `{near}`?")),
                None => Some(suggest::for_missing(name.as_ref())).filter(|near| !near.is_empty()),
            };
            let advice = advice.unwrap_or_else(|| "; `retrograde list` names them".to_owned());
            SceneError::new(name, NoSuchScene(advice))
        })
    }
}
