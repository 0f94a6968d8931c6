//! Music played through a SoundFont.
//!
//! The synthesizer is never shown the song's own messages. Pedals, overlaps, ports and drum kits
//! are settled in the [`Performance`](retrograde_show::performance::Performance), and it gets only
//! the result: each note with its instrument and its true end, and each channel's settings.

mod band;
mod file;
mod player;

pub(crate) use band::Band;
pub(crate) use file::read as read_font;
pub(crate) use player::Player;
