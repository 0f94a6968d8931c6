//! Everything in a show that makes a sound.

use std::sync::Arc;

use retrograde_core::Take;
use retrograde_scenarios::output::{Material, Timeline};
use retrograde_scenarios::{MidiEvent, Presentation, Show, Subject};

use crate::balance::{self, Loudness};
use crate::bars::Bars;
use crate::hits::{Hit, Hits};
use crate::soundfont::{self, Performance, SoundError};
use crate::strikes::{self, Strike};
use crate::{Frame, Mixer};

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
        let (strikes, hits) = match &show.subject {
            Subject::Marbles(take) => {
                (strikes::strikes(take, score, &timeline), Hits::of(take, &timeline))
            }
            Subject::Blocks(_) => (Vec::new(), Hits::default()),
        };
        let performance = match (&settings.soundfont, &show.subject) {
            (Some(path), Subject::Marbles(take)) => Some(Performance::load(
                path,
                messages(take, &show.presentation, &strikes, &timeline),
            )?),
            _ => None,
        };

        let under_music = !strikes.is_empty() || settings.soundtrack.is_some();
        let stem = |hits: Vec<Hit>, loudness: Loudness, material, level: f64| Stem {
            level: level * loudness.gain_for(&hits, under_music),
            hits,
            material,
        };
        let (materials, levels) = (settings.materials, settings.levels);
        let stems = [
            stem(hits.pegs, balance::PEGS, materials.pegs, levels.pegs),
            stem(hits.marbles, balance::MARBLES, materials.marbles, levels.marbles),
            stem(hits.floor, balance::FLOOR, materials.floor, levels.floor),
        ];
        let bars = Bars::of(settings.instrument);
        Ok(Self(Arc::new(Parts {
            keys_gain: balance::music_gain(&strikes, &bars),
            strikes,
            bars,
            music_level: levels.keys,
            performance,
            stems: stems.into_iter().filter(|stem| stem.level > 0.0).collect(),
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
