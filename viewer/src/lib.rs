//! The picture of Retrograde, drawn by a window and by an exporter.

pub mod export;
#[cfg(feature = "window")]
mod speaker;
mod workbench;
