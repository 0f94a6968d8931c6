//! The overrides of the `sound` and `clip` sections.

use std::path::PathBuf;

use retrograde_show::output::{Clip, Instrument, LEVELS, LOUDNESSES, SoundSettings};

use super::{OverrideError, Overrides};

/// What plays a scene's music. Paths are relative to the working folder.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Music {
    /// The keys alone, as this instrument.
    Keys(Instrument),
    /// This SoundFont.
    SoundFont(PathBuf),
    /// This recording, in an export.
    Soundtrack(PathBuf),
}

impl Overrides {
    pub(super) fn check_sound(&self) -> Result<(), OverrideError> {
        let tracks = self.track_levels.values().map(|&level| ("track_levels", level, LEVELS));
        let channels = self.channel_levels.values().map(|&level| ("channel_levels", level, LEVELS));
        let loudness = self.loudness.map(|loudness| ("loudness", loudness, LOUDNESSES));
        let mut numbers = tracks.chain(channels).chain(loudness);
        let wild = numbers.find(|(_, number, range)| !range.contains(number));
        wild.map_or(Ok(()), |(name, number, range)| Err(OverrideError::Sound(name, number, range)))
    }

    pub(super) fn change_clip(&self, clip: &mut Option<Clip>) {
        let loops = self.loops || [self.clip, *clip].iter().flatten().any(|clip| clip.loops);
        *clip = self.clip.or(*clip);
        if loops {
            clip.get_or_insert(Clip::WHOLE).loops = true;
        }
    }

    pub(super) fn change_sound(&self, sound: &mut SoundSettings) {
        if let Some(instrument) = self.instrument {
            (sound.instrument, sound.soundtrack) = (instrument, None);
        }
        sound.loudness = self.loudness.unwrap_or(sound.loudness);
        sound.track_levels.extend(&self.track_levels);
        sound.channel_levels.extend(&self.channel_levels);
        if let Some(music) = &self.music {
            (sound.soundfont, sound.soundtrack) = (None, None);
            match music {
                Music::Keys(instrument) => sound.instrument = *instrument,
                Music::SoundFont(path) => sound.soundfont = Some(path.clone()),
                Music::Soundtrack(path) => sound.soundtrack = Some(path.clone()),
            }
        }
        if let Some(stems) = &self.stems {
            sound.levels.keep_only(stems);
        }
    }
}
