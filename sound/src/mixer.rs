//! The signal path: stems and instrument, then the room, then any recording, then the limiter.

use std::sync::Arc;

use crate::block::{BLOCK, Block, Frame, SILENCE, Window};
use crate::keys::Keys;
use crate::limiter::Limiter;
use crate::resonator::Resonator;
use crate::room::Room;
use crate::soundfont::Player;
use crate::soundscape::Parts;

/// Blocks made and thrown away before the first frame, about a second, so that earlier hits and
/// the room are already ringing.
const RUN_UP: i64 = 384;

pub(crate) type Recording<'a> = Box<dyn Iterator<Item = Frame> + Send + 'a>;

/// Where the music comes from.
enum Music<'a> {
    Keys(Keys),
    SoundFont(Box<Player>),
    Recording(Recording<'a>),
}

/// A soundscape being played: an endless stream of frames at [`SAMPLE_RATE`](crate::SAMPLE_RATE),
/// none of which clips. Its memory is fixed.
pub struct Mixer<'a> {
    parts: Arc<Parts>,
    window: Window,
    music: Music<'a>,
    resonators: Vec<Resonator>,
    room: Option<Room>,
    limiter: Limiter,
    ready: Block,
    /// How many frames of `ready` have been given out.
    given: usize,
}

impl<'a> Mixer<'a> {
    pub(crate) fn new(
        parts: Arc<Parts>,
        from: f64,
        speed: f64,
        recording: Option<Recording<'a>>,
    ) -> Self {
        let window = Window { from, speed, first: -RUN_UP * BLOCK as i64 };
        let player = || Player::new(parts.performance.as_ref().filter(|_| speed > 0.0)?, &window);
        let music = (recording.map(Music::Recording))
            .or_else(|| player().map(Box::new).map(Music::SoundFont))
            .unwrap_or_else(|| Music::Keys(Keys::default()));
        let mut mixer = Self {
            window,
            music,
            resonators: parts.stems.iter().map(|stem| Resonator::new(stem.material)).collect(),
            room: (parts.room > 0.0).then(|| Room::new(parts.room)),
            limiter: Limiter::new(),
            ready: SILENCE,
            given: BLOCK,
            parts,
        };
        // One block more than the run-up, since the limiter holds one back.
        for _ in 0..=RUN_UP {
            mixer.advance();
        }
        mixer
    }

    fn advance(&mut self) {
        let playable = self.window.speed.is_normal() && self.window.from.is_finite();
        let block = if playable { self.mix() } else { SILENCE };
        self.ready = self.limiter.pass(block);
        self.window.first += BLOCK as i64;
    }

    fn mix(&mut self) -> Block {
        let Self { parts, window, .. } = self;
        let level = parts.music_level;
        let mut block = SILENCE;
        for (resonator, stem) in self.resonators.iter_mut().zip(&parts.stems) {
            resonator.play(&stem.hits, stem.level, window, &mut block);
        }
        match (&mut self.music, &parts.performance) {
            (Music::Keys(keys), _) => {
                keys.play(&parts.strikes, &parts.bars, level * parts.keys_gain, window, &mut block);
            }
            (Music::SoundFont(player), Some(performance)) => {
                player.play(performance, level, window, &mut block);
            }
            _ => {}
        }
        if let Some(room) = &mut self.room {
            room.surround(&mut block);
        }
        if let Music::Recording(frames) = &mut self.music
            && window.first >= 0
        {
            for (n, [left, right]) in frames.take(BLOCK).enumerate() {
                block[0][n] += level as f32 * left;
                block[1][n] += level as f32 * right;
            }
        }
        block
    }
}

impl Iterator for Mixer<'_> {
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
