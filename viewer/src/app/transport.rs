//! The playhead: where it is, and how it moves.

/// The speeds that the controls step through.
const SPEEDS: [f64; 9] = [0.05, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0];
const NORMAL: usize = 5;

/// A playhead on a stretch of playback time that starts at 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Transport {
    position: f64,
    duration: f64,
    playing: bool,
    backwards: bool,
    speed: usize,
    pub looping: bool,
    /// Whether it has left its even course since [`Self::take_jump`] last asked.
    jumped: bool,
}

impl Transport {
    pub fn new(duration: f64) -> Self {
        let (position, speed) = (0.0, NORMAL);
        Self {
            position,
            duration,
            playing: true,
            backwards: false,
            speed,
            looping: false,
            jumped: true,
        }
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn duration(&self) -> f64 {
        self.duration
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Seconds of playback to one of the clock while playing. Negative in reverse.
    pub fn rate(&self) -> f64 {
        if self.backwards { -SPEEDS[self.speed] } else { SPEEDS[self.speed] }
    }

    /// Whether the sound must be started afresh, or stopped.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jumped)
    }

    /// Moves to where the speaker's clock is, unless that has yet to hear of a jump.
    pub fn follow(&mut self, position: f64) {
        if !self.playing || self.jumped {
            return;
        }
        self.position = position.clamp(0.0, self.duration);
        if self.is_finished() {
            self.set_playing(self.looping);
        }
    }

    /// Plays or pauses. Playing with nowhere left to go starts again from the other end.
    pub fn set_playing(&mut self, playing: bool) {
        if playing && self.is_finished() {
            self.position = self.duration - self.position;
        }
        self.playing = playing;
        self.jumped = true;
    }

    pub fn seek(&mut self, position: f64) {
        self.position = position.clamp(0.0, self.duration);
        self.jumped = true;
    }

    /// Pauses at `position`.
    pub fn stop_at(&mut self, position: f64) {
        self.seek(position);
        self.playing = false;
    }

    /// Plays forwards from the start.
    pub fn restart(&mut self) {
        self.position = 0.0;
        self.backwards = false;
        self.set_playing(true);
    }

    /// Turns round and plays.
    pub fn reverse(&mut self) {
        self.backwards = !self.backwards;
        self.set_playing(true);
    }

    /// Goes up or down the list of speeds.
    pub fn shift_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
        self.jumped = true;
    }

    pub fn reset_speed(&mut self) {
        self.speed = NORMAL;
        self.jumped = true;
    }

    /// Carries on from the same place in a stretch of another length.
    pub fn resize(&mut self, duration: f64) {
        self.duration = duration;
        self.seek(self.position);
    }

    fn is_finished(&self) -> bool {
        if self.backwards { self.position <= 0.0 } else { self.position >= self.duration }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for some seconds, against a clock that keeps perfect time.
    fn run(transport: &mut Transport, seconds: f64) {
        transport.take_jump();
        transport.follow(transport.position() + transport.rate() * seconds);
    }

    #[test]
    fn speeds_run_from_a_twentieth_to_four_times_in_either_direction() {
        let mut transport = Transport::new(100.0);
        transport.shift_speed(99);
        run(&mut transport, 2.0);
        assert_eq!(transport.position(), 8.0);
        transport.shift_speed(-99);
        transport.reverse();
        run(&mut transport, 20.0);
        assert_eq!(transport.position(), 7.0);
    }

    #[test]
    fn it_stops_at_the_end_and_plays_again_from_the_start() {
        let mut transport = Transport::new(3.0);
        run(&mut transport, 5.0);
        assert_eq!((transport.position(), transport.is_playing()), (3.0, false));
        transport.set_playing(true);
        assert_eq!((transport.position(), transport.is_playing()), (0.0, true));
    }

    #[test]
    fn a_loop_wraps_both_ways_and_restarts_the_sound() {
        let mut transport = Transport::new(3.0);
        transport.looping = true;
        run(&mut transport, 3.1);
        assert_eq!((transport.position(), transport.take_jump()), (0.0, true));
        run(&mut transport, 1.0);
        transport.reverse();
        run(&mut transport, 1.1);
        assert_eq!((transport.position(), transport.is_playing()), (3.0, true));
    }

    #[test]
    fn the_sound_from_before_a_seek_does_not_pull_it_back() {
        let mut transport = Transport::new(100.0);
        transport.take_jump();
        transport.seek(50.0);
        transport.follow(1.0);
        assert_eq!(transport.position(), 50.0);
    }
}
