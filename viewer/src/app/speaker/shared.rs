//! What the speaker's three threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use retrograde_sound::Soundscape;

use super::clock::Clock;

/// What the window, the thread that synthesizes and the device's callback share.
#[derive(Default)]
pub(super) struct Shared {
    pub clock: Clock,
    pub sounds: Option<Soundscape>,
    /// Counts the changes that make queued sound useless.
    pub cue: u64,
    #[cfg(feature = "audio")]
    pub queue: super::queue::Queue,
}

pub(super) fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
