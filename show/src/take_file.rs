//! A take or a proof on disk: its fields and the presentation's, in one JSON object.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use retrograde_core::{TAKE_FORMAT, Take, TakeError};
use serde::{Deserialize, Serialize};

use crate::embedded::Embedded;
use crate::proof_file;
use crate::save::save_atomically;
use crate::score::Score;
use crate::show::{Presentation, Show, Subject};

/// Why some text is not a usable take.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TakeFileError {
    /// It is in another version of the format.
    #[error(
        "this take is in format {0}, and this version of Retrograde reads format {TAKE_FORMAT}"
    )]
    Format(u64),
    /// It is not JSON, or lacks a field.
    #[error("this is not a whole take: {0}; `retrograde solve` makes one")]
    Json(#[from] serde_json::Error),
    /// It has releases, and lacks another field of a proof or has a number that is none.
    #[error("this is not a whole proof: {0}; `retrograde prove` makes one")]
    Proof(serde_json::Error),
    /// Its numbers make no sense.
    #[error(transparent)]
    Invalid(#[from] TakeError),
    /// This file of the look, which it holds, cannot be read.
    #[error("its `embedded.{0}` is damaged; solve the scene again")]
    Embedded(&'static str),
    /// This item of this list of the score makes no sense.
    #[error("item {1} of `score.{0}` is out of order or out of range; solve the scene again")]
    Score(&'static str, usize),
    /// A marble has this goal, for which the score has no note.
    #[error(
        "it names goal {0}, which is not among the notes of its `score`; solve the scene again"
    )]
    Goal(usize),
}

/// Why a show could not be saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The show is of the blocks.
    #[error("the blocks have no take to save, only a log of their collisions")]
    NoTake,
    /// The show's marbles are not the run of a proof.
    #[error("the show has no proof to save: prove its scene, with no control")]
    NoProof,
}

impl Show {
    /// Saves a show of marbles as a take. If that fails, any earlier file at `path` is untouched.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        save_atomically(path, |file| self.write_take(file))
    }

    /// Writes the text of a take.
    pub fn write_take(&self, out: &mut dyn io::Write) -> Result<(), SaveError> {
        #[derive(Serialize)]
        struct Saved<'a> {
            #[serde(flatten)]
            take: &'a Take,
            #[serde(flatten)]
            presentation: &'a Presentation,
        }
        let Subject::Marbles(take) = &self.subject else { return Err(SaveError::NoTake) };
        let presentation = self.portable_presentation();
        // Gathering the many small writes here spares each of them a call through `dyn`.
        let mut buffer = io::BufWriter::with_capacity(1 << 20, out);
        serde_json::to_writer(&mut buffer, &Saved { take, presentation: &presentation })
            .map_err(io::Error::from)?;
        buffer.write_all(b"\n")?;
        Ok(buffer.flush()?)
    }

    /// Saves the proof that a show is the run of. If that fails, any earlier file is untouched.
    pub fn save_proof(&self, path: &Path) -> Result<(), SaveError> {
        save_atomically(path, |file| self.write_proof(file))
    }

    /// Writes the text of a proof. It holds no path of any marble.
    pub fn write_proof(&self, out: &mut dyn io::Write) -> Result<(), SaveError> {
        let Subject::Marbles(take) = &self.subject else { return Err(SaveError::NoProof) };
        let proof = take.proof.as_ref().filter(|_| take.control.is_none());
        let proof = proof.ok_or(SaveError::NoProof)?;
        let presentation = Presentation { beside: None, ..self.portable_presentation() };
        let presentation = serde_json::to_string(&presentation).map_err(io::Error::from)?;
        let mut buffer = io::BufWriter::with_capacity(1 << 20, out);
        proof_file::write(&mut buffer, (take, proof), &presentation)?;
        Ok(buffer.flush()?)
    }

    /// The presentation as it is saved: with its pictures and its font, and with no name of a
    /// folder and no music that is not heard.
    fn portable_presentation(&self) -> Presentation {
        let mut presentation = self.presentation.clone();
        presentation.embedded = Embedded::of(&presentation.look, presentation.export.size);
        for path in presentation.paths_mut() {
            *path = path.file_name().unwrap_or_default().into();
        }
        if !presentation.score.was_saved {
            presentation.score = presentation.heard_score();
        }
        presentation
    }

    /// Refuses a show whose take could not be read back.
    pub fn check_readable(&self) -> Result<(), TakeFileError> {
        match &self.subject {
            Subject::Marbles(take) => take
                .validate()
                .map_err(Into::into)
                .and_then(|()| check_music(take, &self.presentation.score)),
            Subject::Blocks(_) => Ok(()),
        }
    }
}

/// Reads and validates a take. Each part has a pass of its own, since `flatten` would first copy
/// the whole file into a tree several times its size.
///
/// A proof gives a take that holds it, and has no marbles until that is run.
pub fn read_take(json: &str) -> Result<(Take, Presentation), TakeFileError> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    // A later format may fail to parse in any way, so its number is the better explanation.
    let mut take: Take =
        serde_json::from_str(json).map_err(|error| match serde_json::from_str(json) {
            Ok(Version { format }) if format != u64::from(TAKE_FORMAT) => {
                TakeFileError::Format(format)
            }
            _ => error.into(),
        })?;
    if take.format != TAKE_FORMAT {
        return Err(TakeFileError::Format(take.format.into()));
    }
    if take.marbles.is_empty() {
        take.proof = proof_file::read(json).map_err(TakeFileError::Proof)?.map(Arc::new);
    }
    take.validate()?;
    let mut presentation: Presentation = serde_json::from_str(json)?;
    presentation.score.was_saved = true;
    let embedded = std::mem::take(&mut presentation.embedded);
    embedded.restore(&mut presentation.look).map_err(TakeFileError::Embedded)?;
    presentation.beside.iter().try_for_each(|beside| beside.take.validate())?;
    check_music(&take, &presentation.score)?;
    presentation.beside.iter().try_for_each(|b| check_music(&b.take, &presentation.score))?;
    Ok((take, presentation))
}

fn check_music(take: &Take, score: &Score) -> Result<(), TakeFileError> {
    score.check().map_err(|(list, index)| TakeFileError::Score(list, index))?;
    let notes = score.notes.len();
    let mut goals = take.marbles.iter().filter_map(|marble| marble.goal).chain(take.missed.clone());
    match goals.find(|&goal| notes > 0 && goal >= notes) {
        Some(goal) => Err(TakeFileError::Goal(goal)),
        None => Ok(()),
    }
}
