//! Everything in a show that makes a sound.

use std::sync::Arc;

use retrograde_show::output::{Material, Timeline};
use retrograde_show::{Show, Subject};

use crate::balance::{self, Loudness};
use crate::clacks::clacks;
use crate::hits::{Hit, Hits};
use crate::music::Music;
use crate::parts::{Gains, Parts, Stem};
use crate::{Frame, Mixer, SoundError, levelling};

/// Every event of a show that makes a sound, in playback time. It holds no samples, and a clone
/// shares the events.
#[derive(Clone)]
pub struct Soundscape(Arc<Parts>);

impl Soundscape {
    /// Gathers a show's strikes and collisions, reads its soundfont from the presentation's
    /// `files` if it names one, and listens to up to a minute of it to set its loudness.
    pub fn of(show: &Show) -> Result<Self, SoundError> {
        let timeline = Timeline::of(show);
        let settings = &show.presentation.sound;
        let (Music { strikes, instrument, band, replaced }, hits) = match &show.subject {
            Subject::Marbles(take) => {
                (Music::of(take, &show.presentation, timeline)?, Hits::of(take, &timeline))
            }
            Subject::Blocks(scene) => (Music::default(), clacks(&scene.film()?, &timeline)),
        };
        let levels = settings.levels;
        let mut parts = Parts {
            timeline,
            strikes,
            instrument,
            band,
            stems: stems(show, hits),
            room: settings.room,
            gains: Gains::default(),
            recording_level: levels.keys,
        };
        let Gains { keys, stand_in, band, stems: [pegs, marbles, floor] } =
            levelling::gains(&mut parts, replaced, settings);
        parts.gains = Gains {
            keys: keys * levels.keys,
            stand_in: stand_in * levels.keys,
            band: band * levels.keys,
            stems: [pegs * levels.pegs, marbles * levels.marbles, floor * levels.floor],
        };
        Ok(Self(Arc::new(parts)))
    }

    /// The sound from playback time `from` on, with what was struck earlier still ringing.
    ///
    /// `speed` moves the events and leaves their pitch alone. A negative speed meets them in
    /// reverse order, and plays the keys where there is a soundfont. A speed of 0 is silent.
    pub fn play(&self, from: f64, speed: f64) -> Mixer<'static> {
        Mixer::new(self.0.clone(), from, speed, None)
    }

    /// The sound from playback time `from` on, with a recording in place of the keys. The
    /// recording's first frame is heard at `from`.
    pub fn play_over<'a>(
        &self,
        from: f64,
        recording: impl Iterator<Item = Frame> + Send + 'a,
    ) -> Mixer<'a> {
        Mixer::new(self.0.clone(), from, 1.0, Some(Box::new(recording.fuse())))
    }
}

fn stems(show: &Show, hits: Hits) -> [Stem; 3] {
    let materials = show.presentation.sound.materials;
    let (marbles, floor, usual) = match show.subject {
        Subject::Marbles(_) => (balance::MARBLES, balance::FLOOR, Material::Glass),
        Subject::Blocks(_) => (balance::BLOCKS, balance::BLOCKS, Material::Wood),
    };
    let stem = |hits: Vec<Hit>, loudness: Loudness, material| Stem {
        balance: loudness.gain_for(&hits),
        hits,
        material,
    };
    [
        stem(hits.pegs, balance::PEGS, materials.pegs),
        stem(hits.marbles, marbles, materials.marbles.unwrap_or(usual)),
        stem(hits.floor, floor, materials.floor),
    ]
}
