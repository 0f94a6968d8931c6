//! What is drawn: each kind of show as a canvas, and the renderer that makes frames of them.

pub(crate) mod blocks;
pub(crate) mod camera_path;
mod curves;
pub(crate) mod dressing;
mod lost_marks;
pub(crate) mod marbles;
pub(crate) mod renderer;
pub(crate) mod sketch;
pub(crate) mod style;
mod words;
