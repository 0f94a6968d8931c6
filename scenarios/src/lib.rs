//! The inputs of Retrograde: RON scenarios, songs, pictures and words go in, and final
//! conditions and a presentation come out.
//!
//! - [`Scene`] is any of those, read and checked. Its [`Job`] is what the solver must do,
//!   and [`Scene::solve`] does it.
//! - [`settings`] describes every field of a scenario, and [`Overrides`] sets them from outside.
//! - [`MidiFile`] reads MIDI as players do.
//! - [`gallery`] lists the bundled scenarios.
//!
//! ```
//! use retrograde_scenarios::{Job, Overrides, Scene};
//!
//! let text = r#"Scenario(ending: Tune(tempo: 60, voices: ["C4 E G [C E G]:2"]))"#;
//! let scene = Scene::from_ron(text, ".".as_ref(), &Overrides::default())?;
//! let Job::Solve { ending, .. } = &scene.job else { unreachable!() };
//! let times: Vec<f64> = ending.goals().iter().map(|goal| goal.time).collect();
//! assert_eq!(times, [0.0, 1.0, 2.0, 3.0, 3.0, 3.0]);
//! # Ok::<(), retrograde_scenarios::SceneError>(())
//! ```

mod archive;
mod build;
mod colours;
mod controls;
mod error;
mod format;
mod gallery;
mod import;
mod limits;
mod missing;
mod open;
mod overrides;
mod refusal;
mod scene;
mod sketch;
mod solve;
mod suggest;
mod trial;

pub use archive::Archive;
pub use error::SceneError;
pub use format::settings;
pub use gallery::{Bundled, gallery};
pub use import::file::{Kind as FileKind, scenario_text};
pub use import::midi::{MidiError, MidiFile, PartSummary, TrackSummary};
pub use import::network::{NetworkFetcher, fetch_network_with};
pub use open::SceneSource;
pub use overrides::{OverrideError, Overrides, fields_for};
pub use scene::{Job, Scene};
pub use sketch::sketch;
pub use solve::{Solved, Unsolved};
