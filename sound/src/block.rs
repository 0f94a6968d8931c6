//! The block: the short run of frames in which all sound is made, and the events that fall in it.

/// Frames a second.
pub const SAMPLE_RATE: u32 = 48_000;

/// One instant of sound: left and right, from -1 to 1.
pub type Frame = [f32; 2];

pub(crate) const RATE: f64 = SAMPLE_RATE as f64;

/// Frames in a block: 2.7 ms, over which a slow envelope is as good as a straight line. Events
/// fall anywhere inside a block, between frames too.
pub(crate) const BLOCK: usize = 128;

/// A block of sound: the left channel and the right.
pub(crate) type Block = [[f32; BLOCK]; 2];

pub(crate) const SILENCE: Block = [[0.0; BLOCK]; 2];

/// The rate, per second, of a decay that loses 60 dB in `ring` seconds.
pub(crate) fn decay_rate(ring: f64) -> f64 {
    3.0 * std::f64::consts::LN_10 / ring
}

/// A block's place in playback: frame 0 is at playback time `from`, and playback time moves at
/// `speed`, which is negative in reverse. Speed moves events and never changes their pitch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub from: f64,
    pub speed: f64,
    /// The number of the block's first frame.
    pub first: i64,
}

impl Window {
    /// The frame, with its fraction, at which a playback time is heard.
    pub fn frame_of(&self, time: f64) -> f64 {
        (time - self.from) / self.speed * RATE
    }

    /// How many frames into the block a playback time is heard.
    pub fn offset_of(&self, time: f64) -> f64 {
        self.frame_of(time) - self.first as f64
    }

    /// The events of this block and of the `lookback` frames before it, in the order heard.
    /// `events` is sorted by `time`.
    pub fn due<'a, T>(
        &self,
        events: &'a [T],
        time: impl Fn(&T) -> f64,
        lookback: i64,
    ) -> impl Iterator<Item = &'a T> {
        let forwards = self.speed > 0.0;
        let edge = |frame: i64| {
            events.partition_point(|event| (self.frame_of(time(event)) < frame as f64) == forwards)
        };
        let (early, late) = (edge(self.first - lookback), edge(self.first + BLOCK as i64));
        let mut due = events[early.min(late)..early.max(late)].iter();
        std::iter::from_fn(move || if forwards { due.next() } else { due.next_back() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_falls_in_exactly_one_block_in_either_direction() {
        let times: Vec<f64> = (0..300).map(|step| f64::from(step) * 64.0 / RATE).collect();
        for (from, speed) in [(0.0, 1.0), (0.0, 0.3), (0.5, -1.0), (0.5, -4.0)] {
            let mut heard: Vec<f64> = Vec::new();
            for block in 0..600 {
                let window = Window { from, speed, first: block * BLOCK as i64 };
                heard.extend(window.due(&times, |&time| time, 0));
            }
            if speed < 0.0 {
                heard.reverse();
            }
            assert_eq!(times, heard, "at speed {speed}");
        }
    }
}
