//! The overrides that bring shapes of their own.

use std::path::{Path, PathBuf};

/// What the marbles of a song pile up into.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finale {
    /// The picture in this file.
    Picture(PathBuf),
    /// These words.
    Words(String),
}

impl Finale {
    /// What a word on a command line means: a picture if there is such a file or it ends as a
    /// file's name does, and otherwise words to spell.
    pub fn named(name: &Path) -> Self {
        let extension = name.extension().and_then(|extension| extension.to_str());
        let is_extension =
            |it: &str| (3..=4).contains(&it.len()) && it.chars().all(|c| c.is_ascii_alphabetic());
        match name.to_str() {
            Some(words) if !name.is_file() && !extension.is_some_and(is_extension) => {
                Self::Words(words.to_owned())
            }
            _ => Self::Picture(name.to_owned()),
        }
    }
}
