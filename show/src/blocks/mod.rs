//! The colliding blocks as a scene: a [`BlocksScene`] is what a scenario says, and its [`Film`]
//! is what is seen and heard at each second.
//!
//! ```
//! use retrograde_show::blocks::BlocksScene;
//!
//! let film = BlocksScene::counting(6).film()?;
//! assert_eq!(film.moment(film.duration()).state.tally.total().to_string(), "314159");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exact;
mod film;
mod log;
mod pace;
mod scene;
mod stepping;

pub use exact::Exact;
pub use film::{Film, Moment};
pub use log::{CollisionRange, Log, LogError, collision_number};
pub use scene::{BlocksScene, FilmError};
pub use stepping::SteppedFilm;

pub use crate::limits::MAX_FILM_DIGITS;
