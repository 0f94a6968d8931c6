//! The scenarios that are built into the program.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::Problem;
use crate::save::temporary_beside;
use crate::{SceneError, suggest};

/// A bundled scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundled {
    /// The name that opens it.
    pub name: &'static str,
    /// What it shows, in one line.
    pub description: &'static str,
    /// Its RON text.
    pub source: &'static str,
    /// The name and bytes of the file that it reads, if it reads one.
    pub file: Option<(&'static str, &'static [u8])>,
}

/// Why a bundled scenario was not copied.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CopyError {
    #[error("a scenario's name ends in .ron")]
    Extension,
    #[error("this file exists, and is left as it is; move it, or choose another name")]
    Exists,
    #[error("cannot write it ({0}); choose a folder that exists and that you may write to")]
    Io(io::ErrorKind),
}

macro_rules! bundled {
    ($name:literal, $description:literal) => {
        Bundled {
            name: $name,
            description: $description,
            source: include_str!(concat!("../gallery/", $name, ".ron")),
            file: None,
        }
    };
    ($name:literal, $description:literal, $file:literal) => {
        Bundled {
            file: Some(($file, include_bytes!(concat!("../gallery/", $file)))),
            ..bundled!($name, $description)
        }
    };
}

const GALLERY: &[Bundled] = &[
    bundled!("prelude", "Bach's Prelude in C, played by falling marbles"),
    bundled!("minuet", "Petzold's Minuet in G, with a colour for each hand"),
    bundled!("fur-elise", "The opening of Beethoven's Für Elise, in portrait"),
    bundled!("bell-curve", "Marbles dropped at random pile up in a bell curve"),
    bundled!("valley", "The same marbles on the same board defy the bell curve"),
    bundled!("picture", "Coloured marbles pile up into mountains at sunset", "mountains.png"),
    bundled!("word", "Falling marbles spell a word in mid-air"),
    bundled!("heart", "Falling marbles draw a list of points in mid-air"),
    bundled!("swarm", "An elastic swarm scatters, and returns when time is reversed"),
    bundled!("naive", "Plain reverse simulation gains energy and explodes"),
    bundled!("samples", "A round from forward samples only: marbles never touch"),
    bundled!("splice", "The same round by splicing: marbles collide"),
    bundled!("targets", "Raw targets: five pads, rung at chosen times"),
    bundled!("blocks-3", "Two blocks and a wall collide 314 times"),
    bundled!("blocks-6", "Heavier blocks count out six digits of π, in slow motion"),
    bundled!("there-and-back", "The blocks are turned round, and undo every collision"),
    bundled!("starter", "Four bars of the Ode to Joy: what `retrograde new` writes"),
];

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
            SceneError::new(name, Problem::NoSuchScene(advice))
        })
    }

    /// Writes the scenario to `path`, and beside it any file that it reads, and returns the files
    /// that it made. Nothing is overwritten, and after an error nothing is left behind.
    pub fn copy_to(&self, path: &Path) -> Result<Vec<PathBuf>, SceneError> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            return Err(SceneError::new(path.display(), CopyError::Extension.into()));
        }
        create(path, self.source.as_bytes())?;
        let mut made = vec![path.to_owned()];
        if let Some((name, bytes)) = self.file {
            let beside = path.with_file_name(name);
            if !std::fs::read(&beside).is_ok_and(|existing| existing == bytes) {
                create(&beside, bytes).inspect_err(|_| _ = std::fs::remove_file(path))?;
                made.push(beside);
            }
        }
        Ok(made)
    }
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), SceneError> {
    let write = || -> io::Result<_> {
        let mut file = temporary_beside(path)?;
        file.write_all(bytes)?;
        Ok(file.persist_noclobber(path)?)
    };
    write().map(drop).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AlreadyExists => CopyError::Exists,
            other => CopyError::Io(other),
        };
        SceneError::new(path.display(), cause.into())
    })
}
