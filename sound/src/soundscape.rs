//! Everything in a show that makes a sound.

use std::sync::Arc;

use retrograde_show::output::{Material, Timeline};
use retrograde_show::{Show, Subject};

use crate::balance::{self, Loudness};
use crate::clacks::clacks;
use crate::hits::{Hit, Hits};
use crate::music::Music;
use crate::parts::{Gains, Parts, Stem};
use crate::soundtrack::Soundtrack;
use crate::{Mixer, SoundError, levelling};

/// Every event of a show that makes a sound, in playback time. It holds no samples, and a clone
/// shares the events.
#[derive(Clone)]
pub struct Soundscape(Arc<Parts>);

impl Soundscape {
    /// Gathers a show's strikes and collisions, opens any soundfont or soundtrack among the
    /// presentation's `files`, and listens to up to a minute of it to set its loudness.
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
            soundtrack: Soundtrack::of(show, &timeline)?,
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
    /// reverse order, and plays the keys where there is a soundfont. A soundtrack is heard only at a
    /// speed of 1, and at any other the keys play in its place. A speed of 0 is silent.
    pub fn play(&self, from: f64, speed: f64) -> Mixer {
        let soundtrack = self.0.soundtrack.as_ref().filter(|_| speed == 1.0);
        Mixer::new(self.0.clone(), from, speed, soundtrack.and_then(|it| it.frames(from).ok()))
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
