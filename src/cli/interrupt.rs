//! Ctrl-C, and the other signals that ask the program to stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::failure::INTERRUPTED;

/// While this is set, a signal ends the program. While it is not, a signal sets it.
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let ends = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        // A signal that cannot be handled still ends the program, as it does any other.
        let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), ends.clone())
            .and_then(|_| flag::register(signal, ends.clone()));
    }
    ends
});

/// While this lives, the first signal is only noted, so that work can clean up after itself.
pub struct Reprieve(());

impl Reprieve {
    pub fn begin() -> Self {
        ENDS_AT_ONCE.store(false, Ordering::SeqCst);
        Self(())
    }

    pub fn is_interrupted(&self) -> bool {
        ENDS_AT_ONCE.load(Ordering::SeqCst)
    }
}

impl Drop for Reprieve {
    fn drop(&mut self) {
        ENDS_AT_ONCE.store(true, Ordering::SeqCst);
    }
}

/// The signal of a terminal that has closed, unless `nohup` has asked for it to be ignored.
///
/// Linux lists the ignored signals as a mask. Other systems do not, but `nohup` always takes
/// standard error off the terminal.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_ignored = match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & (1 << (SIGHUP - 1)) != 0,
        None => !std::io::stderr().is_terminal(),
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
