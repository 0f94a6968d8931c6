//! Playback time, kept by the wall clock and trimmed by the device.

use std::time::Instant;

/// Seconds between a request to play and the first sound: time to synthesize it, and for it to
/// pass through the device. The picture waits as long, so no sound is skipped.
const RUN_UP: f64 = 0.06;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    /// The playback time at which it started, or stands.
    pub from: f64,
    pub speed: f64,
    /// When it was started, unless it is stopped.
    started: Option<Instant>,
    /// Seconds from `started` until `from` is heard. The device adjusts this as it drifts.
    pub delay: f64,
    /// The most seconds that it has reported as played.
    reported: f64,
}

impl Clock {
    pub fn starting(from: f64, speed: f64, now: Instant) -> Self {
        Self { from, speed, started: Some(now), delay: RUN_UP, reported: 0.0 }
    }

    pub fn stop(&mut self, now: Instant) {
        *self = Self { from: self.position(now), ..Self::default() };
    }

    /// Seconds of sound that have been heard: negative during the run-up, and `None` if stopped.
    pub fn played(&self, now: Instant) -> Option<f64> {
        Some(now.saturating_duration_since(self.started?).as_secs_f64() - self.delay)
    }

    /// The playback time. Trimming may hold it still for a moment, but never turns it back.
    pub fn position(&mut self, now: Instant) -> f64 {
        self.reported = self.reported.max(self.played(now).unwrap_or(0.0));
        self.from + self.speed * self.reported
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_runs_either_way_with_no_device_and_holds_when_stopped() {
        let start = Instant::now();
        let after = |seconds: f64| start + Duration::from_secs_f64(RUN_UP + seconds);
        let mut clock = Clock::starting(10.0, -2.0, start);
        assert_eq!(clock.position(start), 10.0);
        assert!((clock.position(after(1.5)) - 7.0).abs() < 1e-6);
        clock.stop(after(2.0));
        assert!((clock.position(after(9.0)) - 6.0).abs() < 1e-6);
    }
}
