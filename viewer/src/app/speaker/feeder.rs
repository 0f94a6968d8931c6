//! The thread that owns the device and synthesizes a little ahead of it.

use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use retrograde_sound::{Frame, Mixer};

use super::queue::RATE;
use super::{Shared, device, lock};

/// Frames kept ready: enough to ride out a busy machine. A seek throws them away, so they add no
/// delay.
const AHEAD: i64 = (0.4 * RATE) as i64;

/// Frames synthesized between two looks at what the window wants.
const BATCH: usize = 1024;

/// How long the thread sleeps when it has nothing to do.
const REST: Duration = Duration::from_millis(4);

/// A mixer at work on one cue.
struct CuedMixer {
    cue: u64,
    mixer: Mixer,
    /// The number of its next frame.
    next: i64,
}

/// Starts the thread, which ends when `shared` is dropped, or at once if there is no device.
pub(super) fn spawn(shared: &Arc<Mutex<Shared>>) {
    let shared = Arc::downgrade(shared);
    // If the system has no thread to spare, the window goes on in silence.
    drop(thread::Builder::new().name("sound".into()).spawn(move || feed(&shared)));
}

fn feed(weak: &Weak<Mutex<Shared>>) {
    let for_callback = weak.clone();
    let callback = move |out: &mut [Frame]| match for_callback.upgrade() {
        Some(shared) => {
            let Shared { queue, clock, .. } = &mut *lock(&shared);
            queue.pull(clock, Instant::now(), out);
        }
        None => out.fill([0.0; 2]),
    };
    let Some(_device) = device::open(callback) else { return };
    let mut cued = None;
    while let Some(shared) = weak.upgrade() {
        if top_up(&shared, &mut cued).is_none() {
            thread::sleep(REST);
        }
    }
}

/// Queues one batch, or returns `None` if none is needed. The lock is not held while it works.
fn top_up(shared: &Mutex<Shared>, cued: &mut Option<CuedMixer>) -> Option<()> {
    let (cue, clock, sounds, needed) = {
        let shared = lock(shared);
        let by_clock = (shared.clock.played(Instant::now())? * RATE) as i64;
        let needed = shared.queue.cursor().unwrap_or(by_clock).max(0);
        (shared.cue, shared.clock, shared.sounds.clone()?, needed)
    };
    cued.take_if(|cued| cued.cue != cue || cued.next + AHEAD < needed);
    let cued = cued.get_or_insert_with(|| {
        let from = clock.from + clock.speed * needed as f64 / RATE;
        CuedMixer { cue, mixer: sounds.play(from, clock.speed), next: needed }
    });
    if cued.next >= needed + AHEAD {
        return None;
    }
    let batch: Vec<Frame> = cued.mixer.by_ref().take(BATCH).collect();
    let mut shared = lock(shared);
    if shared.cue == cue {
        shared.queue.push(cued.next, &batch);
    }
    cued.next += BATCH as i64;
    Some(())
}
