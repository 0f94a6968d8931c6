//! The audio device, and the clock that follows it.

mod clock;
#[cfg(feature = "audio")]
mod device;
#[cfg(feature = "audio")]
mod feeder;
#[cfg(feature = "audio")]
mod queue;
mod shared;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use retrograde_sound::Soundscape;

use clock::Clock;
use shared::{Shared, lock};

/// Plays a soundscape, and tells the window what playback time is being heard.
///
/// With no device, or one that dies, it is silent and its clock runs on. No call waits for the
/// device or for synthesis.
pub(crate) struct Speaker(Arc<Mutex<Shared>>);

impl Speaker {
    /// A paused speaker with nothing loaded. The device is opened in the background.
    pub fn open() -> Self {
        let shared = Arc::default();
        #[cfg(feature = "audio")]
        feeder::spawn(&shared);
        Self(shared)
    }

    /// Swaps what is heard, and leaves the clock alone. `None` mutes.
    pub fn load(&self, sounds: Option<Soundscape>) {
        self.change(|shared| shared.sounds = sounds);
    }

    /// Plays from a playback time. A negative `speed` runs backwards. Call it on every seek and
    /// change of speed. The clock does not stop at either end of the show.
    pub fn play(&self, from: f64, speed: f64) {
        self.change(|shared| shared.clock = Clock::starting(from, speed, Instant::now()));
    }

    /// Stops the sound and the clock.
    pub fn pause(&self) {
        self.change(|shared| shared.clock.stop(Instant::now()));
    }

    /// The playback time that is being heard.
    pub fn position(&self) -> f64 {
        lock(&self.0).clock.position(Instant::now())
    }

    fn change(&self, change: impl FnOnce(&mut Shared)) {
        let mut shared = lock(&self.0);
        change(&mut shared);
        shared.cue += 1;
        #[cfg(feature = "audio")]
        shared.queue.clear();
    }
}
