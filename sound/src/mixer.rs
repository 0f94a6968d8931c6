//! The signal path: music and collisions, then the room, then any recording, then the limiter.

use std::sync::Arc;

use retrograde_listen::Frames;

use crate::block::{BLOCK, Block, Frame, RATE, SILENCE, Window};
use crate::keys::Keys;
use crate::limiter::{Limiter, ramp};
use crate::parts::{Gains, Parts};
use crate::resonator::Resonator;
use crate::room::Room;
use crate::soundfont::Player;

/// Blocks made and thrown away before the first frame, about a second, so that earlier hits and
/// the room are already ringing.
const RUN_UP: i64 = 384;

/// Everything before the limiter.
pub(crate) struct Sources {
    window: Window,
    gains: Gains,
    keys: Keys,
    player: Option<Player>,
    recording: Option<Frames>,
    resonators: [Resonator; 3],
    room: Option<Room>,
}

impl Sources {
    /// Sources whose first block is `run_up` blocks before playback time `from`.
    pub fn new(
        parts: &Parts,
        mut gains: Gains,
        from: f64,
        speed: f64,
        run_up: i64,
        recording: Option<Frames>,
    ) -> Self {
        if recording.is_some() {
            (gains.keys, gains.band) = (0.0, 0.0);
        } else if speed < 0.0 {
            (gains.keys, gains.band) = (gains.stand_in, 0.0);
        }
        let window = Window { from, speed, first: -run_up * BLOCK as i64 };
        let band = parts.band.as_ref().filter(|_| gains.band > 0.0 && speed > 0.0);
        Self {
            window,
            gains,
            keys: Keys::default(),
            player: band.map(|band| Player::new(band, &window)),
            recording,
            resonators: parts.stems.each_ref().map(|stem| Resonator::new(stem.material)),
            room: (parts.room > 0.0).then(|| Room::new(parts.room)),
        }
    }

    pub fn next_block(&mut self, parts: &Parts) -> Block {
        let is_playable = self.window.speed.is_normal() && self.window.from.is_finite();
        let block = if is_playable { self.mix(parts) } else { SILENCE };
        self.window.first += BLOCK as i64;
        block
    }

    fn mix(&mut self, parts: &Parts) -> Block {
        let (window, gains) = (&self.window, self.gains);
        let ends = [0, BLOCK as i64]
            .map(|frame| window.from + window.speed * (window.first + frame) as f64 / RATE);
        let fade = ends.map(|time| parts.timeline.volume(time) as f32);
        // In a seamless loop only the music fades, and the marbles rattle on across the join.
        let [music_fade, last_fade] =
            if parts.timeline.is_seamless() { [fade, [1.0; 2]] } else { [[1.0; 2], fade] };

        let mut block = SILENCE;
        if gains.keys > 0.0 {
            self.keys.play(&parts.strikes, parts.instrument, gains.keys, window, &mut block);
        }
        if let Some((player, band)) = self.player.as_mut().zip(parts.band.as_ref()) {
            player.play(band, gains.band, window, &mut block);
        }
        ramp(&mut block, music_fade);
        let stems = self.resonators.iter_mut().zip(&parts.stems).zip(gains.stems);
        for ((resonator, stem), gain) in stems.filter(|&(_, gain)| gain > 0.0) {
            resonator.play(&stem.hits, gain, window, &mut block);
        }
        if let Some(room) = &mut self.room {
            room.surround(&mut block);
        }
        ramp(&mut block, last_fade);
        let recording = self.recording.as_mut().filter(|_| window.first >= 0);
        if let Some((frames, soundtrack)) = recording.zip(parts.soundtrack.as_ref()) {
            let mut recorded = SILENCE;
            for (n, frame) in frames.take(BLOCK).enumerate() {
                [recorded[0][n], recorded[1][n]] = frame;
            }
            ramp(&mut recorded, ends.map(|time| soundtrack.gain(time) as f32));
            let samples = block.as_flattened_mut().iter_mut().zip(recorded.as_flattened());
            samples.for_each(|(sum, sample)| *sum += sample);
        }
        block
    }
}

/// A soundscape being played: an endless stream of frames at [`SAMPLE_RATE`](crate::SAMPLE_RATE),
/// none of which clips. Its memory is fixed.
pub struct Mixer {
    parts: Arc<Parts>,
    sources: Sources,
    limiter: Limiter,
    ready: Block,
    /// How many frames of `ready` have been given out.
    given: usize,
}

impl Mixer {
    pub(crate) fn new(parts: Arc<Parts>, from: f64, speed: f64, recording: Option<Frames>) -> Self {
        let sources = Sources::new(&parts, parts.gains, from, speed, RUN_UP, recording);
        let mut mixer =
            Self { parts, sources, limiter: Limiter::new(), ready: SILENCE, given: BLOCK };
        // One block more than the run-up, since the limiter holds one back.
        for _ in 0..=RUN_UP {
            mixer.advance();
        }
        mixer
    }

    fn advance(&mut self) {
        self.ready = self.limiter.pass(self.sources.next_block(&self.parts));
    }
}

impl Iterator for Mixer {
    type Item = Frame;

    #[inline]
    fn next(&mut self) -> Option<Frame> {
        if self.given == BLOCK {
            self.advance();
            self.given = 0;
        }
        let frame = [self.ready[0][self.given], self.ready[1][self.given]];
        self.given += 1;
        Some(frame)
    }
}
