//! The picture of Retrograde, drawn by a window and by an exporter.

#[allow(dead_code, unused_imports)]
mod draw;
pub mod export;
mod headless;
#[cfg(feature = "window")]
mod speaker;
mod workbench;

pub use headless::Renderer;
