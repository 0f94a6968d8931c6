//! A show: something solved, and all that its picture and its sound need to know.
//!
//! - [`Show`] is a take or the blocks, with a [`Presentation`]. It saves as a take file.
//! - [`look`] and [`output`] hold the presentation's settings, and [`Score`] its music.
//! - [`mod@settings`] is how each of those is described, once.
//! - [`performance`] follows that music's MIDI messages, as a General MIDI player does.
//! - [`output::Timeline`] says how time passes in it, and [`blocks::Film`] paces the blocks.
//! - [`layout`] shares out the frame, and [`text`] shapes words.
//!
//! ```
//! use retrograde_show::blocks::BlocksScene;
//! use retrograde_show::output::Timeline;
//! use retrograde_show::{Beside, Presentation, Show, Subject};
//!
//! let subject = Subject::Blocks(BlocksScene::counting(3));
//! let show = Show { subject, presentation: Presentation::default() };
//! assert!(Timeline::of(&show).duration() > 1.0);
//! ```

pub mod blocks;
mod embedded;
mod files;
mod heard;
pub mod layout;
mod lenient;
pub mod limits;
pub mod look;
pub mod midi_message;
mod note;
pub mod output;
pub mod performance;
mod pitch;
pub mod pixels;
mod proof_file;
pub mod save;
mod score;
pub mod settings;
mod show;
pub mod sketch;
mod take_file;
pub mod text;
mod turning;

pub use files::{Contents, Files, OpenFile};
pub use note::Note;
pub use pitch::{Pitch, PitchError};
pub use save::save_atomically;
pub use score::{MidiEvent, Score};
pub use show::{Beside, Presentation, Show, Subject, Unlawful};
pub use take_file::{SaveError, TakeFileError, read_take};
