//! Everything in a show that makes a sound.

use std::sync::Arc;

use retrograde_core::Take;
use retrograde_show::output::{Material, SoundSettings, Timeline};
use retrograde_show::{MidiEvent, Presentation, Show, Subject};

use crate::balance::{self, Loudness};
use crate::bars::Bars;
use crate::clacks::clacks;
use crate::hits::{Hit, Hits};
use crate::soundfont::{self, Performance};
use crate::strikes::{self, Strike};
use crate::{Frame, Mixer, SoundError};

/// One kind of collision, ready to play.
pub(crate) struct Stem {
    pub hits: Vec<Hit>,
    pub material: Material,
    pub level: f64,
}

/// What every mixer of a soundscape shares.
pub(crate) struct Parts {
    pub strikes: Vec<Strike>,
    pub bars: Bars,
    /// The gain that balances the keys.
    pub keys_gain: f64,
    /// The level that the user gave the music.
    pub music_level: f64,
    pub performance: Option<Performance>,
    pub stems: Vec<Stem>,
    pub room: f64,
}

/// Every event of a show that makes a sound, in playback time. It holds no samples, and a clone
/// shares the events.
#[derive(Clone)]
pub struct Soundscape(Arc<Parts>);

impl Soundscape {
    /// Gathers a show's strikes and collisions, and loads its soundfont if it names one.
    pub fn of(show: &Show) -> Result<Self, SoundError> {
        let timeline = Timeline::of(show);
        let Presentation { sound: settings, score, .. } = &show.presentation;
        let (strikes, hits, performance) = match &show.subject {
            Subject::Marbles(take) => {
                let strikes = strikes::strikes(take, score, &timeline);
                let load = |path| {
                    Performance::load(path, messages(take, &show.presentation, &strikes, &timeline))
                };
                let performance = settings.soundfont.as_deref().map(load).transpose()?;
                (strikes, Hits::of(take, &timeline), performance)
            }
            Subject::Blocks(scene) => (Vec::new(), clacks(&scene.film()?, &timeline), None),
        };
        let stems = stems(show, hits, !strikes.is_empty() || settings.soundtrack.is_some());
        let bars = Bars::of(settings.instrument);
        Ok(Self(Arc::new(Parts {
            keys_gain: balance::music_gain(&strikes, &bars),
            strikes,
            bars,
            music_level: settings.levels.keys,
            performance,
            stems,
            room: settings.room,
        })))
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

/// The stems that can be heard, each at its level.
fn stems(show: &Show, hits: Hits, under_music: bool) -> Vec<Stem> {
    let SoundSettings { materials, levels, .. } = show.presentation.sound;
    let (marbles, floor, usual) = match show.subject {
        Subject::Marbles(_) => (balance::MARBLES, balance::FLOOR, Material::Glass),
        Subject::Blocks(_) => (balance::BLOCKS, balance::BLOCKS, Material::Wood),
    };
    let stem = |hits: Vec<Hit>, loudness: Loudness, material, level: f64| Stem {
        level: level * loudness.gain_for(&hits, under_music),
        hits,
        material,
    };
    let stems = [
        stem(hits.pegs, balance::PEGS, materials.pegs, levels.pegs),
        stem(hits.marbles, marbles, materials.marbles.unwrap_or(usual), levels.marbles),
        stem(hits.floor, floor, materials.floor, levels.floor),
    ];
    stems.into_iter().filter(|stem| stem.level > 0.0).collect()
}

/// What a soundfont plays: the MIDI file if there is one, and otherwise the strikes.
fn messages(
    take: &Take,
    Presentation { score, sound, .. }: &Presentation,
    strikes: &[Strike],
    timeline: &Timeline,
) -> Vec<MidiEvent> {
    if score.midi.is_empty() || !strikes::follows_score(take, score) {
        return soundfont::transcribe(strikes, sound.instrument);
    }
    let in_playback = |&MidiEvent(time, status, first, second): &MidiEvent| {
        MidiEvent(timeline.playback_time(time + take.lead_in), status, first, second)
    };
    score.midi.iter().map(in_playback).collect()
}
