//! Opens the window with macroquad, and runs its loop.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use macroquad::miniquad::conf::{Conf, Icon, LinuxBackend, Platform};
use macroquad::prelude as mq;

use super::PlayError;
use super::gl::{BATCH, Painter};
use super::input::Input;
use super::state::{App, Frame};
use crate::draw::{Canvas, Rgba, rasterise};

/// The window opens as large as fits in this many points, in the shape of the scene's frame.
const ROOM: (f64, f64) = (1280.0, 720.0);
/// The least width and height at which the controls fit.
const SMALLEST: f64 = 360.0;
/// The user is idle after this long with no input.
const IDLE_AFTER: Duration = Duration::from_secs(2);
/// The shortest frame, for displays that do not pace the loop: while playing, and while not.
const SHORTEST_FRAME: [Duration; 2] = [Duration::from_micros(6900), Duration::from_millis(25)];

/// Runs the app that `start` makes, in a window of the given shape, until it quits.
pub(super) fn run(
    title: String,
    shape: (u32, u32),
    full_screen: bool,
    start: impl FnOnce() -> App + 'static,
) -> Result<(), PlayError> {
    let conf = configuration(title, shape, full_screen);
    let (outcome, opened) = (Rc::new(Cell::new(Ok(()))), Arc::new(AtomicBool::new(false)));
    let work = {
        let (outcome, opened) = (Rc::clone(&outcome), Arc::clone(&opened));
        async move {
            opened.store(true, Ordering::Relaxed);
            outcome.set(frames(start).await);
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

async fn frames(start: impl FnOnce() -> App) -> Result<(), PlayError> {
    let mut painter = Painter::new().map_err(|error| PlayError::NoDisplay(error.to_string()))?;
    let (mut app, mut input) = (start(), Input::new());
    let (mut last_frame, mut last_input) = (Instant::now(), Instant::now());
    let (mut frames, mut seconds) = (0, 0.0);
    mq::prevent_quit();
    while !app.quit && !mq::is_quit_requested() {
        let was_playing = app.is_playing();
        let shortest = SHORTEST_FRAME[usize::from(!was_playing && !input.is_dragging())];
        std::thread::sleep(shortest.saturating_sub(last_frame.elapsed()));
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        if was_playing {
            (frames, seconds) = (frames + 1, seconds + elapsed);
        }

        let (pointer, commands) = (input.pointer, input.commands());
        if pointer != input.pointer || !commands.is_empty() {
            last_input = last_frame;
        }
        let (width, height) = macroquad::miniquad::window::screen_size();
        let frame = Frame {
            size: (width.max(1.0).into(), height.max(1.0).into()).into(),
            density: mq::screen_dpi_scale().into(),
            pointer: input.pointer,
            idle: last_input.elapsed() > IDLE_AFTER,
            elapsed,
        };
        let was_full = app.options.full_screen;
        app.update(&frame, commands);
        if app.options.full_screen != was_full {
            mq::set_fullscreen(!was_full);
        }
        app.draw(&frame).iter().for_each(|canvas| painter.paint(canvas));
        mq::next_frame().await;
    }
    app.close(frames, seconds).map_or(Ok(()), |error| Err(PlayError::Unsolved(error)))
}

fn configuration(title: String, shape: (u32, u32), fullscreen: bool) -> macroquad::conf::Conf {
    let (width, height) = (f64::from(shape.0), f64::from(shape.1));
    let scale = (ROOM.0 / width).min(ROOM.1 / height);
    let only_wayland =
        std::env::var_os("DISPLAY").is_none() && std::env::var_os("WAYLAND_DISPLAY").is_some();
    let linux_backend =
        if only_wayland { LinuxBackend::WaylandOnly } else { LinuxBackend::X11Only };
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: title,
            window_width: (width * scale).max(SMALLEST).round() as i32,
            window_height: (height * scale).max(SMALLEST).round() as i32,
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
        rasterise(&canvas).data_as_u8_slice().to_vec()
    };
    let (small, medium) = (pixels(16.0).try_into().ok()?, pixels(32.0).try_into().ok()?);
    Some(Icon { small, medium, big: pixels(64.0).try_into().ok()? })
}
