//! How a scene sounds, how time passes in it, and how it is exported.

mod clip;
mod clock;
mod cut;
mod export;
mod sound;
mod timeline;

pub use clip::{Clip, ClipError};
pub use clock::{Clock, TimeError, parse_time};
pub use export::{Encoder, ExportSettings, FRAME_RATES, FrameSizeError, Quality, check_frame_size};
pub use sound::{Instrument, Levels, Material, Materials, SoundSettings, Stem, USUAL_LOUDNESS};
pub use timeline::{FILM_SECONDS, LONGEST_HOLD, TAIL, Timeline};
