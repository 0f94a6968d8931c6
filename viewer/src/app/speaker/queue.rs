//! Sound on its way to the device, numbered by frame so that it cannot slip against the clock.

use std::collections::VecDeque;
use std::time::Instant;

use retrograde_sound::{Frame, SAMPLE_RATE};

use super::clock::Clock;
use super::device::LATENCY;

pub(super) const RATE: f64 = SAMPLE_RATE as f64;

/// Seconds by which device and clock may disagree before the device is taken to have stalled.
/// Below this the clock follows the device, and above it the sound jumps to the clock.
const STALL: f64 = 0.25;

/// The share of a disagreement that each callback corrects. Callbacks come unevenly, so one alone
/// says little.
const TRIM: f64 = 0.03;

/// The share of a jump in the signal that is left after each frame, which turns a click at a
/// pause or a seek into a fade of a few milliseconds.
const FADE: f32 = 0.99;

/// The size, far under a 16-bit step, at which a fade is over.
const FADED: f32 = 1e-7;

/// Frames are numbered from the clock's start.
#[derive(Default)]
pub(super) struct Queue {
    frames: VecDeque<Frame>,
    /// The number of the frame after the last one queued.
    end: i64,
    /// The number of the frame that the device takes next, once it has taken any.
    cursor: Option<i64>,
    /// Whether the last frame given to the device was real sound from this run.
    flowing: bool,
    last: Frame,
    fading: Frame,
}

impl Queue {
    pub fn clear(&mut self) {
        self.frames.clear();
        self.end = 0;
        self.cursor = None;
        self.smooth_next();
    }

    /// Queues frames, of which the first has the number `first`.
    pub fn push(&mut self, first: i64, frames: &[Frame]) {
        if first != self.end {
            self.frames.clear();
        }
        self.frames.extend(frames);
        self.end = first + frames.len() as i64;
    }

    /// The number of the frame that the device needs next, if it has begun.
    pub fn cursor(&self) -> Option<i64> {
        self.cursor
    }

    /// Fills the device's buffer. A frame that is not ready in time is lost, never delayed.
    pub fn pull(&mut self, clock: &mut Clock, now: Instant, out: &mut [Frame]) {
        self.follow(clock, now);
        for frame in out {
            let next = self.next();
            let sound = next.unwrap_or_default();
            if next.is_some() != self.flowing {
                self.fading = [0, 1].map(|side| self.last[side] - sound[side]);
                self.flowing = next.is_some();
            }
            self.fading =
                self.fading.map(|left| if left.abs() < FADED { 0.0 } else { left * FADE });
            self.last = [0, 1].map(|side| sound[side] + self.fading[side]);
            *frame = self.last;
        }
    }

    fn follow(&mut self, clock: &mut Clock, now: Instant) {
        let Some(due) = clock.played(now).map(|played| played + LATENCY) else { return };
        match self.cursor.map(|cursor| due - cursor as f64 / RATE) {
            Some(behind) if behind.abs() < STALL => clock.delay += TRIM * behind,
            _ => {
                self.cursor = Some((due * RATE) as i64);
                self.smooth_next();
            }
        }
    }

    fn next(&mut self) -> Option<Frame> {
        let wanted = self.cursor?;
        self.cursor = Some(wanted + 1);
        let late = usize::try_from(wanted - (self.end - self.frames.len() as i64)).ok()?;
        self.frames.drain(..late.min(self.frames.len()));
        self.frames.pop_front()
    }

    fn smooth_next(&mut self) {
        self.flowing = false;
        self.fading = self.last;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const PERIOD: usize = 480;

    /// A clock and a queue of 70 s in which each frame holds its own time.
    fn playing(start: Instant) -> (Clock, Queue) {
        let ramp: Vec<Frame> = (0..70 * SAMPLE_RATE).map(|n| [n as f32 / RATE as f32; 2]).collect();
        let mut queue = Queue::default();
        queue.push(0, &ramp);
        (Clock::starting(0.0, 1.0, start), queue)
    }

    /// Runs a callback at each time. Returns how far the last one's sound is ahead of the clock.
    fn lead_after(times: impl Iterator<Item = f64>) -> f64 {
        let start = Instant::now();
        let (mut clock, mut queue) = playing(start);
        let mut out = [[0.0; 2]; PERIOD];
        let leads = times.map(|time| {
            let now = start + Duration::from_secs_f64(time);
            queue.pull(&mut clock, now, &mut out);
            f64::from(out[0][0]) - LATENCY - clock.position(now)
        });
        leads.fold(f64::NAN, |_, lead| lead)
    }

    #[test]
    fn the_clock_follows_a_device_that_runs_fast() {
        let lead = lead_after((0..6_000).map(|call| f64::from(call) * 0.009_98));
        assert!(lead.abs() < 0.002, "{lead}");
    }

    #[test]
    fn the_sound_catches_up_after_the_device_stalls() {
        let lead = lead_after((0..100).chain(400..410).map(|call| f64::from(call) * 0.01));
        assert!(lead.abs() < 0.002, "{lead}");
    }

    #[test]
    fn a_pause_fades_to_silence_without_a_click() {
        let start = Instant::now();
        let (mut clock, mut queue) = playing(start);
        let (now, mut out) = (start + Duration::from_secs(1), [[0.0; 2]; 4 * PERIOD]);
        queue.pull(&mut clock, now, &mut out);
        let before = out[out.len() - 1][0];
        clock.stop(now);
        queue.clear();
        queue.pull(&mut clock, now, &mut out);
        assert!(before > 0.9 && (out[0][0] - before).abs() < 0.02);
        assert_eq!(out[out.len() - 1], [0.0; 2]);
    }
}
