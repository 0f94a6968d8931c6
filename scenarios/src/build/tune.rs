//! A `Tune` ending: a song in note notation.

use retrograde_core::Ending;

use super::draft::Draft;
use super::song::Arrangement;
use crate::format::{Blame, Fault, Tune};
use crate::import::notation;
use crate::limits;

#[derive(Debug, thiserror::Error)]
#[error("a tune may have at most {} voices", limits::VOICES)]
struct TooManyVoices;

impl Draft<'_> {
    pub(super) fn tune(&mut self, tune: Tune) -> Result<Ending, Fault> {
        if tune.voices.len() > limits::VOICES {
            return Err(Fault::new("voices", TooManyVoices));
        }
        let music =
            notation::read(&tune.voices, tune.tempo, tune.bar, &tune.key.unwrap_or_default());
        let (music, warning) = music.map_err(|notation::Mistake { voice, span, error }| Fault {
            blame: Blame::Voice(voice, tune.voices[voice].clone(), span),
            problem: error.into(),
        })?;
        self.warnings.extend(warning);
        let arrangement = Arrangement {
            tracks: tune.tracks,
            transpose: tune.transpose,
            keys: tune.keys,
            clip: self.presentation.clip,
            ..Arrangement::default()
        };
        self.song(&arrangement, &music)
    }
}
