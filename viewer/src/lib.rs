//! The picture of Retrograde, drawn by a window and by an exporter.

#[cfg(feature = "window")]
mod app;
mod draw;
pub mod export;
mod model;
mod scenes;

#[cfg(feature = "window")]
pub use app::{Event, PlayError, PlayOptions, play};
pub use model::model;
pub use scenes::blocks::BlocksPart;
pub use scenes::camera_path::{CameraPath, FieldOfView};
pub use scenes::renderer::Renderer;
pub use scenes::sketch::paint_sketch;
