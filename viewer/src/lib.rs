//! The picture of Retrograde, drawn by a window and by an exporter.

mod draw;
pub mod export;
mod headless;
mod picture;
#[cfg(feature = "window")]
mod speaker;
#[cfg(feature = "window")]
mod window;
mod workbench;

pub use headless::Renderer;
#[cfg(feature = "window")]
pub use window::{Event, PlayError, PlayOptions, play};
