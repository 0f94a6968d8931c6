//! The overrides of the `sound` section.

use std::path::PathBuf;

use retrograde_show::output::{Instrument, SoundSettings};

use super::Overrides;

/// What plays a scene's music. Paths are relative to the working folder.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Music {
    /// The keys, as this instrument.
    Keys(Instrument),
    /// This SoundFont.
    SoundFont(PathBuf),
    /// This recording, in an export.
    Soundtrack(PathBuf),
}

impl Overrides {
    pub(super) fn change_sound(&self, sound: &mut SoundSettings) {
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
