//! Opens the window with macroquad, and runs its loop.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use macroquad::miniquad::conf::{Conf, Icon, LinuxBackend, Platform};
use macroquad::miniquad::window;
use macroquad::prelude as mq;

use super::chrome::BAR_HEIGHT;
use super::event::PlayError;
use super::frame::Frame;
use super::gl::{BATCH, Painter};
use super::input::Input;
use super::state::App;
use crate::draw::{Canvas, Rgba, Size, rasterise};

/// The picture opens as large as fits in this many points, in the shape of the scene's frame.
const LARGEST: Size = Size::new(1280.0, 680.0);
/// The least width and height at which the controls fit.
const SMALLEST: f64 = 360.0;
/// The shortest frame, for displays that do not pace the loop: 144 a second.
const SHORTEST_FRAME: Duration = Duration::from_micros(6900);
/// The shortest frame while nothing moves, which spares a laptop's battery.
const SHORTEST_IDLE_FRAME: Duration = Duration::from_millis(25);

const IS_WINDOWS: bool = cfg!(target_os = "windows");

/// Runs the app that `start` makes, in a window of the given shape, until it quits.
pub(super) fn run(
    shape: Option<Size>,
    full_screen: bool,
    start: impl FnOnce() -> App + 'static,
) -> Result<(), PlayError> {
    let points = opening_size(shape.unwrap_or(LARGEST));
    let conf = configuration(points, full_screen);
    let (outcome, opened) = (Rc::new(Cell::new(Ok(()))), Arc::new(AtomicBool::new(false)));
    let work = {
        let (outcome, opened) = (Rc::clone(&outcome), Arc::clone(&opened));
        async move {
            opened.store(true, Ordering::Relaxed);
            outcome.set(frames(start, points).await);
        }
    };
    // macroquad's only way to say that it has no display is to panic, so that panic is kept quiet.
    let (usual_hook, may_speak) = (panic::take_hook(), Arc::clone(&opened));
    panic::set_hook(Box::new(move |panic| {
        if may_speak.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let ran = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, work)));
    match (ran, opened.swap(true, Ordering::Relaxed)) {
        (Ok(()), true) => outcome.replace(Ok(())),
        (Err(panic), true) => panic::resume_unwind(panic),
        (Ok(()), false) => Err(PlayError::NoDisplay("the window did not open".to_owned())),
        (Err(panic), false) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let reason =
                text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
            Err(PlayError::NoDisplay(reason.to_owned()))
        }
    }
}

/// The window's loop. `points` is the size that it should have, unless it fills the screen.
async fn frames(start: impl FnOnce() -> App, points: (u32, u32)) -> Result<(), PlayError> {
    let mut painter = Painter::new().map_err(|error| PlayError::NoDisplay(error.to_string()))?;
    let (mut app, mut input) = (start(), Input::new(wheel_notch()));
    let (mut last_frame, mut last_input) = (Instant::now(), Instant::now());
    let (mut frames, mut seconds) = (0, 0.0);
    let (mut windowed, mut last_drop) = (points, None);
    if !app.full_screen {
        suit_density(points);
    }
    if IS_WINDOWS {
        // An input method would swallow the letter keys, and only digits are ever typed here.
        window::set_ime_enabled(false);
    }
    mq::prevent_quit();
    while !app.is_done() && !mq::is_quit_requested() {
        let was_playing = app.is_playing();
        let is_idle = !was_playing && !input.is_dragging();
        let shortest = if is_idle { SHORTEST_IDLE_FRAME } else { SHORTEST_FRAME };
        std::thread::sleep(shortest.saturating_sub(last_frame.elapsed()));
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        if was_playing {
            (frames, seconds) = (frames + 1, seconds + elapsed);
        }

        let (pointer, commands) = (input.pointer, input.commands());
        if pointer != input.pointer || !commands.is_empty() {
            last_input = last_frame;
        }
        let (width, height) = window::screen_size();
        let frame = Frame {
            size: (width.max(1.0).into(), height.max(1.0).into()).into(),
            density: mq::screen_dpi_scale().into(),
            pointer: input.pointer,
            still: last_input.elapsed().as_secs_f64(),
            elapsed,
        };
        let was_full = app.full_screen;
        if let Some(path) = dropped_file(&mut last_drop) {
            app.open_file(path);
        }
        app.update(&frame, commands);
        if app.full_screen != was_full {
            mq::set_fullscreen(!was_full);
            if !was_full {
                windowed = (width as u32, height as u32);
            } else if IS_WINDOWS {
                // There miniquad leaves the window as large as the screen.
                window::set_window_size(windowed.0, windowed.1);
            }
        }
        app.draw(&frame).iter().for_each(|(canvas, origin)| painter.paint(canvas, *origin));
        mq::next_frame().await;
    }
    app.close(frames, seconds).map_or(Ok(()), |error| Err(PlayError::Unsolved(error)))
}

/// The file that has been dropped on the window since the last frame. On Windows miniquad raises no
/// event, and only keeps the `last` drop, so there a file is noticed when it differs from that.
fn dropped_file(last: &mut Option<PathBuf>) -> Option<PathBuf> {
    if !IS_WINDOWS {
        return mq::get_dropped_files().into_iter().find_map(|file| file.path);
    }
    let path = window::dropped_file_path(0).filter(|path| last.as_ref() != Some(path))?;
    Some(last.insert(path).clone())
}

/// The window's first width and height, in points.
fn opening_size(shape: Size) -> (u32, u32) {
    let picture = shape * (LARGEST.width / shape.width).min(LARGEST.height / shape.height);
    let sides = [picture.width, picture.height + BAR_HEIGHT];
    sides.map(|side| side.max(SMALLEST).round() as u32).into()
}

/// X11 and Windows take a window's first size as pixels, and tell the screen's density only once
/// it is open. It grows by whole factors only: at 150% it would overflow a common laptop's screen.
fn suit_density((width, height): (u32, u32)) {
    let factor = mq::screen_dpi_scale() as u32;
    if factor > 1 && !cfg!(target_os = "macos") && !is_wayland() {
        window::set_window_size(factor * width, factor * height);
    }
}

/// Where there is an X server too, that is used.
fn is_wayland() -> bool {
    std::env::var_os("DISPLAY").is_none() && std::env::var_os("WAYLAND_DISPLAY").is_some()
}

/// The scrolling that counts as one notch of a wheel. miniquad passes on each system's own unit:
/// 120ths of a notch on Windows, points on macOS, degrees or points on Wayland, and notches on X11.
fn wheel_notch() -> f64 {
    match std::env::consts::OS {
        "windows" => 120.0,
        "macos" => 30.0,
        _ if is_wayland() => 15.0,
        _ => 1.0,
    }
}

fn configuration((width, height): (u32, u32), fullscreen: bool) -> macroquad::conf::Conf {
    let linux_backend =
        if is_wayland() { LinuxBackend::WaylandOnly } else { LinuxBackend::X11Only };
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            // It cannot be changed later, so it names no scene.
            window_title: "Retrograde".to_owned(),
            window_width: width as i32,
            window_height: height as i32,
            high_dpi: true,
            fullscreen,
            icon: icon(),
            platform: Platform { linux_backend, linux_wm_class: "retrograde", ..<_>::default() },
            ..Conf::default()
        },
        draw_call_vertex_capacity: 4 * BATCH + 1,
        draw_call_index_capacity: 6 * BATCH + 1,
        ..<_>::default()
    }
}

/// A marble.
fn icon() -> Option<Icon> {
    let pixels = |side: f64| {
        let mut canvas = Canvas::new((side, side));
        canvas.ball((0.5 * side, 0.5 * side), 0.46 * side, Rgba::hex(0xff5470), 1.0);
        rasterise(&canvas).bytes().to_vec()
    };
    let (small, medium) = (pixels(16.0).try_into().ok()?, pixels(32.0).try_into().ok()?);
    Some(Icon { small, medium, big: pixels(64.0).try_into().ok()? })
}
