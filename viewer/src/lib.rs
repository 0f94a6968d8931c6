//! The picture of Retrograde, drawn by a window and by an exporter.

#[allow(dead_code, unused_imports)]
mod draw;
pub mod export;
mod headless;
#[allow(dead_code, unused_imports)]
mod picture;
#[cfg(feature = "window")]
#[allow(dead_code)]
mod speaker;
#[allow(dead_code, unused_imports)]
mod workbench;

pub use headless::Renderer;
