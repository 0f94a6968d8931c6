//! A `Tune` ending: a song in note notation.

use retrograde_core::Ending;

use super::draft::Draft;
use super::song::Arrangement;
use crate::format::{Blame, Fault, Tune};
use crate::import::notation;
use crate::limits;

/// Beats a minute of a tune that does not say.
const DEFAULT_TEMPO: f64 = 120.0;

#[derive(Debug, thiserror::Error)]
#[error("a tune may have at most {} voices", limits::VOICES)]
struct TooManyVoices;

impl Draft<'_> {
    pub(super) fn tune(&mut self, tune: Tune) -> Result<Ending, Fault> {
        if tune.voices.len() > limits::VOICES {
            return Err(Fault::new("voices", TooManyVoices));
        }
        let tempo = tune.tempo.map_or(DEFAULT_TEMPO, |tempo| tempo.0);
        let music = notation::read(&tune.voices, tempo, tune.bar.map(|bar| bar.0));
        let music = music.map_err(|notation::Mistake { voice, span, error }| Fault {
            blame: Blame::Voice(voice, tune.voices[voice].clone(), span),
            problem: error.into(),
        })?;
        let arrangement = Arrangement {
            tracks: self.overrides.tracks.clone(),
            channels: self.overrides.channels.clone(),
            transpose: tune.transpose.map_or(0, |semitones| semitones.0),
            keys: tune.keys,
            clip: self.presentation.clip,
            ..Arrangement::default()
        };
        self.song(&arrangement, &music)
    }
}
