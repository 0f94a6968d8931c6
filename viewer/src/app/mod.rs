//! The window: plays a scene, with its controls, its overlays and the gallery.

mod background;
mod camera;
mod chrome;
mod command;
mod dialog;
mod event;
mod experiment;
mod explorer;
mod exporting;
mod frame;
mod gl;
mod input;
mod loading;
mod masses_form;
mod playback;
mod player;
mod reporter;
mod screenshot;
mod speaker;
mod state;
mod system;
mod transport;
mod watch;

use retrograde_scenarios::{Overrides, SceneSource};

pub use event::{Event, PlayError, PlayOptions};
use loading::Request;
use state::App;

/// Opens a window, solves the scene behind a progress screen and plays it, until the user quits.
///
/// The scene's files are watched, and each save is loaded in the background. Call this once in a
/// process, on its main thread.
pub fn play(
    source: SceneSource,
    overrides: Overrides,
    options: PlayOptions,
    report: impl FnMut(Event) + 'static,
) -> Result<(), PlayError> {
    let request = Request { source, overrides };
    let scene = request.open()?;
    let shape = state::shape_of(&scene);
    let full_screen = options.full_screen;
    system::run(shape, full_screen, move || App::new(request, scene, options, Box::new(report)))
}
