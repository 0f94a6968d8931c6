//! How each marble of a sweep has fared.

use crate::tuning::{LIVES, MENDS_A_SETBACK, MOST_MENDS};

#[derive(Clone, Copy, Debug)]
pub(super) struct Attempts {
    /// The latest time at which it has been in trouble.
    furthest: f64,
    /// Times that it has been set back since it got that far.
    pub setbacks: u32,
    /// Times that it has been steered: in all, and when it last got further or was set back.
    pub mends: u32,
    mends_before: u32,
    /// First flights that it has tried.
    pub starts: usize,
    /// Times that it has been started from nothing.
    lives: u32,
    /// Reviews that have been planned. Only the last holds.
    pub reviews: u32,
    /// The time up to which its way has been looked at.
    pub settled: f64,
}

impl Default for Attempts {
    fn default() -> Self {
        Self {
            furthest: f64::NEG_INFINITY,
            setbacks: 0,
            mends: 0,
            mends_before: 0,
            starts: 0,
            lives: 0,
            reviews: 0,
            settled: f64::NEG_INFINITY,
        }
    }
}

impl Attempts {
    /// Makes it as though the marble had never been tried.
    pub fn forget(&mut self) {
        *self = Self { reviews: self.reviews, ..Self::default() };
    }

    /// Gives a marble that has no route a clean start, if it has a life left.
    pub fn begin_again(&mut self) -> bool {
        *self = Self { lives: self.lives + 1, reviews: self.reviews, ..Self::default() };
        self.lives <= LIVES
    }

    /// Counts a mend at `time`. One that is a `flight` later than any before shows progress.
    pub fn count_mend(&mut self, time: f64, flight: f64) {
        self.mends += 1;
        if time > self.furthest + flight {
            *self = Self { furthest: time, setbacks: 0, mends_before: self.mends, ..*self };
        }
    }

    pub fn count_setback(&mut self) {
        self.setbacks += 1;
        self.mends_before = self.mends;
    }

    /// Whether mend after mend has got it no further.
    pub fn is_circling(&self) -> bool {
        f64::from(self.mends - self.mends_before) > MENDS_A_SETBACK
    }

    /// Whether it has had all the mends that a sweep under this `strain` can spare.
    pub fn is_spent(&self, strain: f64) -> bool {
        f64::from(self.mends) > MOST_MENDS / strain.max(1.0).powi(2) + MENDS_A_SETBACK
    }
}
