//! The flags that several commands share, in groups. Each group fills in its own overrides.

mod board;
mod controls;
mod look;
mod scene;
mod solving;
mod song;
mod sound;
mod style;

pub use scene::SceneArgs;
pub use style::StyleArgs;
