//! Long work: a progress bar on a terminal, and a clean stop on Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use retrograde_core::Progress;

use super::failure::{Failure, INTERRUPTED};

/// How often the bar is drawn. Work that is done sooner never shows one.
const TICK: Duration = Duration::from_millis(200);

/// Steps of the bar.
const STEPS: u64 = 1000;

/// The work that Ctrl-C should cancel. With none, Ctrl-C ends the program at once.
static WATCHED: Mutex<Option<Arc<Progress>>> = Mutex::new(None);

fn set_watched(progress: Option<Arc<Progress>>) {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler, Ctrl-C still ends the program as it does any other.
        let _ =
            ctrlc::set_handler(|| match &*WATCHED.lock().unwrap_or_else(PoisonError::into_inner) {
                Some(progress) if !progress.is_cancelled() => progress.cancel(),
                _ => std::process::exit(INTERRUPTED.into()),
            });
    });
    *WATCHED.lock().unwrap_or_else(PoisonError::into_inner) = progress;
}

/// Does `work` under a bar with this `label`. Ctrl-C cancels its progress, and the work should then
/// clean up and return. A second Ctrl-C does not wait.
pub fn watch<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> Result<T, Failure> {
    let progress = Arc::new(Progress::default());
    set_watched(Some(progress.clone()));
    let result = under_bar(label, &progress, work);
    set_watched(None);
    if progress.is_cancelled() { Err(Failure::Interrupted) } else { Ok(result) }
}

/// Does `work` that leaves nothing to clean up under a bar. Ctrl-C ends the program at once.
pub fn watch_harmless<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    under_bar(label, &Progress::default(), work)
}

fn under_bar<T>(label: &'static str, progress: &Progress, work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}%, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    let bar = ProgressBar::new(STEPS).with_style(style).with_message(label);
    let advance = |bar: &ProgressBar| bar.set_position((progress.fraction() * STEPS as f64) as u64);
    under(bar, advance, || work(progress))
}

/// Does `work` whose progress cannot be told under a spinner. Ctrl-C ends the program at once.
pub fn spin<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    under(ProgressBar::new_spinner().with_message(label), ProgressBar::tick, work)
}

/// Does `work` while another thread calls `advance` on the bar at each tick.
fn under<T>(
    bar: ProgressBar,
    advance: impl Fn(&ProgressBar) + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                advance(&bar);
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(finished);
        result
    })
}
