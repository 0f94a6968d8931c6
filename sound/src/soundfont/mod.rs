//! Music played through a SoundFont, by the rules of SoundFont 2.04.
//!
//! Pedals, overlaps, ports and drum kits are settled in the
//! [`Performance`](retrograde_show::performance::Performance). A [`Band`] looks up what the font
//! plays for each of its notes, and loads only those samples. A [`Player`] then sounds them.

mod band;
mod envelope;
mod file;
mod generators;
mod modulator;
mod player;
mod samples;
mod voice;
mod zones;

use std::path::Path;

use retrograde_show::Files;

use crate::{SoundError, Soundscape};

pub(crate) use band::Band;
pub(crate) use file::SoundFont;
pub(crate) use player::Player;

impl Soundscape {
    /// Refuses a file that is not a SoundFont which can be played, before there is a show to play.
    pub fn check_soundfont(files: &Files, path: &Path) -> Result<(), SoundError> {
        SoundFont::open(files, path).map(drop)
    }
}
