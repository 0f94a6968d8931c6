//! The gains that bring a show to its loudness, found by listening to it.
//!
//! A short show is heard whole. A long one is sampled: its seconds are ranked by how loud their
//! events suggest that they are, and a fixed number are heard, evenly from that ranking. So the
//! time and the memory do not grow with the show, and every player of it gets the same gains.

use std::collections::BTreeMap;

use rayon::prelude::*;
use retrograde_show::output::{SoundSettings, USUAL_LOUDNESS};

use crate::block::{BLOCK, RATE};
use crate::loudness::{self, Event, STEP_BLOCKS, Step, factor};
use crate::mixer::Sources;
use crate::parts::{Gains, Parts};
use crate::soundfont::Band;

/// The steps, and the seconds, in one stretch that is heard.
const STRETCH_STEPS: usize = 120;
const STRETCH: f64 = (STRETCH_STEPS * STEP_BLOCKS * BLOCK) as f64 / RATE;
/// Blocks made before a stretch, so that the room is already ringing.
const RUN_UP: i64 = 64;

/// The stretches that are heard to set the loudness, and to compare two instruments.
const THOROUGH: usize = 48;
const BRIEF: usize = 10;

/// Seconds for which an event is heard after its end, and the most for which it counts at all.
const RELEASE: f64 = 0.3;
const LONGEST_EVENT: f64 = 4.0;

/// The most LU that the limiter may take off music, and off collisions, which are nearly all peak.
const MUSIC_LIMITING: f64 = 4.0;
const RATTLE_LIMITING: f64 = 1.0;

/// Decibels by which the marbles' instrument stands out from the part that it replaces in a band.
const SPOTLIGHT: f64 = 3.0;

/// The gains of a show. `replaced` is the soundfont's own version of what the keys play, when they
/// play over its backing.
pub(crate) fn gains(parts: &mut Parts, replaced: Option<Band>, settings: &SoundSettings) -> Gains {
    let wanted = settings.loudness;
    let usual = factor(wanted - USUAL_LOUDNESS);
    let strikes = || parts.strikes.iter().map(|it| (it.time, it.hold, it.amplitude()));
    let brief = stretches(strikes(), BRIEF);
    let music = stretches(strikes().chain(parts.band.iter().flat_map(Band::events)), THOROUGH);

    let only = |keys, band| Gains { keys, stand_in: keys, band, stems: [0.0; 3] };
    let level = |parts: &Parts, mix, stretches: &[f64]| {
        loudness::gain_for(&listen(parts, mix, stretches), wanted, MUSIC_LIMITING)
    };
    let mut gains = match (replaced, parts.band.is_some()) {
        _ if music.is_empty() || settings.levels.keys == 0.0 => only(0.0, 0.0),
        (Some(replaced), _) => {
            let backing = parts.band.replace(replaced);
            let [keys, font] = [only(1.0, 0.0), only(0.0, 1.0)]
                .map(|mix| loudness::of(&listen(parts, mix, &brief)));
            parts.band = backing;
            let keys = keys.zip(font).map_or(1.0, |(keys, font)| factor(font + SPOTLIGHT - keys));
            let gain = level(parts, only(keys, 1.0), &music);
            only(gain * keys, gain)
        }
        (None, true) => Gains {
            stand_in: level(parts, only(1.0, 0.0), &brief),
            ..only(0.0, level(parts, only(0.0, 1.0), &music))
        },
        (None, false) => only(level(parts, only(1.0, 0.0), &music), 0.0),
    };
    let balance = parts.stems.each_ref().map(|stem| stem.balance);
    let rattle = if music.is_empty() && settings.soundtrack.is_none() {
        let hits = parts.stems.iter().flat_map(|stem| {
            stem.hits.iter().map(|hit| (hit.time, 0.0, f64::from(hit.amplitude) * stem.balance))
        });
        let mix = Gains { stems: balance, ..only(0.0, 0.0) };
        loudness::gain_for(&listen(parts, mix, &stretches(hits, THOROUGH)), wanted, RATTLE_LIMITING)
    } else {
        usual
    };
    gains.stems = balance.map(|balance| balance * rattle);
    gains
}

/// The start of each of at most so many stretches that stand for the whole, in order of time.
fn stretches(events: impl Iterator<Item = Event>, most: usize) -> Vec<f64> {
    let mut energies = BTreeMap::<i64, f64>::new();
    for (time, seconds, amplitude) in events.filter(|&(time, ..)| time >= 0.0) {
        let end = time + seconds.min(LONGEST_EVENT) + RELEASE;
        for stretch in (time / STRETCH) as i64..=(end / STRETCH) as i64 {
            // What is left of a typical note at a time, if it loses 9 dB a second.
            let left = |at: f64| (2.0 * (time - at.clamp(time, end))).exp();
            let start = stretch as f64 * STRETCH;
            let share = left(start) - left(start + STRETCH);
            *energies.entry(stretch).or_default() += amplitude * amplitude * share;
        }
    }
    let mut ranked: Vec<(i64, f64)> = energies.into_iter().collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let count = ranked.len().min(most);
    let middle_of = |share: usize| ranked[(2 * share + 1) * ranked.len() / (2 * count)].0;
    let mut chosen: Vec<i64> = (0..count).map(middle_of).collect();
    chosen.sort_unstable();
    chosen.into_iter().map(|stretch| stretch as f64 * STRETCH).collect()
}

/// Measures stretches of a mix. Those that follow one another are played as one.
fn listen(parts: &Parts, mix: Gains, stretches: &[f64]) -> Vec<Step> {
    let runs: Vec<&[f64]> = stretches.chunk_by(|a, b| b - a < 1.5 * STRETCH).collect();
    let hear = |run: &[f64]| {
        let mut sources = Sources::new(parts, mix, run[0], 1.0, RUN_UP, None);
        (0..RUN_UP).for_each(|_| _ = sources.next_block(parts));
        loudness::measure(|| sources.next_block(parts), run.len() * STRETCH_STEPS)
    };
    runs.into_par_iter().filter_map(hear).collect::<Vec<_>>().concat()
}
