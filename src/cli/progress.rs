//! Long work: a progress bar on a terminal, and a clean stop on Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use retrograde::{Overrides, Progress};

use super::failure::Failure;
use super::interrupt::Reprieve;

/// How often the bar is drawn and Ctrl-C is looked for. Work that is done sooner never shows one.
const TICK: Duration = Duration::from_millis(200);

/// Steps of the bar.
const STEPS: u64 = 1000;

/// Does `work` under a bar with this `label`. Ctrl-C cancels its progress, and the work should then
/// clean up and return. A second Ctrl-C does not wait.
pub fn watch<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> Result<T, Failure> {
    let reprieve = Reprieve::begin();
    let result = under_bar(label, &Progress::default(), || reprieve.is_interrupted(), work);
    if reprieve.is_interrupted() { Err(Failure::Interrupted) } else { Ok(result) }
}

/// Does `work` that leaves nothing to clean up under a bar. Ctrl-C ends the program at once.
pub fn watch_harmless<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    under_bar(label, &Progress::default(), || false, work)
}

/// Opens something with these `overrides`. That takes long only if it listens to a recording.
pub fn watch_opening<T>(overrides: &Overrides, open: impl FnOnce() -> T) -> T {
    under_bar("Reading", &overrides.progress, || false, |_| open())
}

fn under_bar<T>(
    label: &'static str,
    progress: &Progress,
    should_stop: impl Fn() -> bool + Sync,
    work: impl FnOnce(&Progress) -> T,
) -> T {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}%, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    let bar = ProgressBar::new(STEPS).with_style(style).with_message(label);
    let advance = |bar: &ProgressBar| {
        bar.set_position((progress.fraction() * STEPS as f64) as u64);
        if should_stop() {
            progress.cancel();
        }
    };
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
