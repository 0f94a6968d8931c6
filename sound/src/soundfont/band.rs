//! What a SoundFont is to play, in playback time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use retrograde_show::output::SoundSettings;
use retrograde_show::performance::{Channel, Performance, Setting, Tone};

use super::SoundFont;
use super::generators::{EXCLUSIVE_CLASS, SAMPLE};
use super::samples::Sample;
use super::zones::{Generators, KITS};
use crate::SoundError;
use crate::loudness::Event;
use crate::placing::Placing;
use crate::strikes::Strike;

/// One sample, and how a note plays it.
pub(super) struct Region {
    pub sample: Arc<Sample>,
    pub generators: Generators,
}

/// What sounds for one note. Equal notes share them, and so do their voices.
type Regions = Arc<[Arc<Region>]>;

/// All that decides what a font plays for a note.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sound {
    bank: u16,
    program: u8,
    key: u8,
    velocity: u8,
}

/// One note of a band.
pub(super) struct Sounding {
    pub start: f64,
    /// When its damper falls.
    pub end: f64,
    /// When another note chokes it, as a closed hi-hat does an open one. It may be never.
    pub choked: f64,
    /// Its index among the band's channels.
    pub channel: usize,
    /// The level that the user gave to its track and channel.
    pub level: f32,
    pub regions: Regions,
    sound: Sound,
    /// About how loud it is.
    amplitude: f64,
}

/// All that a font plays.
pub(crate) struct Band {
    /// In order of time.
    pub(super) notes: Vec<Sounding>,
    /// The settings of each channel, each with the time from which it holds.
    channels: Vec<Vec<(f64, Setting)>>,
}

impl Band {
    /// Plays those tones of a performance that are `wanted`.
    pub fn of(
        font: &mut SoundFont,
        performance: &Performance,
        wanted: impl Fn(&Tone) -> bool,
        settings: &SoundSettings,
        placing: &Placing,
    ) -> Result<Self, SoundError> {
        let sounding = |tone: &Tone| {
            let (note, level) = (tone.note, settings.level_of(&tone.note));
            let times =
                placing.note(note.time, performance.damping(tone)).filter(|_| level > 0.0)?;
            let velocity = (f32::from(note.velocity) * tone.softness).ceil();
            let amplitude = level * f64::from(velocity / 127.0 * performance.level(tone)).powi(2);
            let bank = if tone.drums { KITS } else { tone.bank.into() };
            let sound =
                Sound { bank, program: tone.program, key: note.pitch, velocity: velocity as u8 };
            let plain = Sounding::new(times, sound, amplitude);
            Some(Sounding { channel: tone.channel, level: level as f32, ..plain })
        };
        let placed = |&(time, setting): &(f64, Setting)| {
            (if time.is_finite() { placing.time(time) } else { time }, setting)
        };
        let history = |channel: &Channel| channel.settings().iter().map(placed).collect();
        let notes = performance.tones.iter().filter(|tone| wanted(tone)).filter_map(sounding);
        Self::new(font, notes.collect(), performance.channels.iter().map(history).collect())
    }

    /// Plays strikes on one General MIDI program, for a scene that has no MIDI file behind it.
    pub fn of_strikes(
        font: &mut SoundFont,
        strikes: &[Strike],
        program: u8,
    ) -> Result<Self, SoundError> {
        let sounding = |strike: &Strike| {
            let sound = Sound { bank: 0, program, key: strike.pitch, velocity: strike.velocity };
            Sounding::new((strike.time, strike.time + strike.hold), sound, strike.amplitude())
        };
        let channel = vec![(f64::NEG_INFINITY, Setting::default())];
        Self::new(font, strikes.iter().map(sounding).collect(), vec![channel])
    }

    fn new(
        font: &mut SoundFont,
        mut notes: Vec<Sounding>,
        channels: Vec<Vec<(f64, Setting)>>,
    ) -> Result<Self, SoundError> {
        let regions = regions_of(font, notes.iter().map(|note| note.sound).collect())?;
        notes.iter_mut().for_each(|note| note.regions = regions[&note.sound].clone());
        notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        end_overlaps(&mut notes);
        Ok(Self { notes, channels })
    }

    /// Its notes, for finding its loudness.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.notes.iter().map(|note| (note.start, note.end - note.start, note.amplitude))
    }

    /// How a channel stands once all that `is_past` has happened.
    pub(super) fn setting(&self, channel: usize, is_past: impl Fn(f64) -> bool) -> Setting {
        let history = &self.channels[channel];
        history[history.partition_point(|&(since, _)| is_past(since)).saturating_sub(1)].1
    }
}

impl Sounding {
    fn new((start, end): (f64, f64), sound: Sound, amplitude: f64) -> Self {
        let regions = Arc::default();
        Self {
            start,
            end,
            choked: f64::INFINITY,
            channel: 0,
            level: 1.0,
            regions,
            sound,
            amplitude,
        }
    }
}

/// What the font plays for each sound. A region whose sample is empty or damaged is left out.
fn regions_of(
    font: &mut SoundFont,
    sounds: BTreeSet<Sound>,
) -> Result<BTreeMap<Sound, Regions>, SoundError> {
    let layers = |it: &Sound| font.presets.layers(it.bank, it.program.into(), it.key, it.velocity);
    let layers: Vec<Vec<Generators>> = sounds.iter().map(layers).collect();
    let sample_of = |generators: &Generators| (generators[SAMPLE] as i16).cast_unsigned();
    font.samples.load(layers.iter().flatten().map(sample_of).collect())?;
    let region = |generators: Generators| {
        Some(Arc::new(Region { sample: font.samples.get(sample_of(&generators))?, generators }))
    };
    let regions = layers.into_iter().map(|layers| layers.into_iter().filter_map(region).collect());
    Ok(sounds.into_iter().zip(regions).collect())
}

/// A note that overlaps an earlier one of its key takes over from it, as on a piano, and lasts for
/// as long as either would have. A note chokes the one before it in its exclusive class.
fn end_overlaps(notes: &mut [Sounding]) {
    let (mut latest_of_key, mut latest_of_class) = (BTreeMap::new(), BTreeMap::new());
    for index in 0..notes.len() {
        let Sounding { start, end, channel, level, sound, .. } = notes[index];
        if let Some(earlier) = latest_of_key.insert((channel, level.to_bits(), sound.key), index) {
            notes[index].end = end.max(notes[earlier].end);
            notes[earlier].end = notes[earlier].end.min(start);
        }
        let class =
            notes[index].regions.first().map_or(0, |it| it.generators[EXCLUSIVE_CLASS] as i16);
        if class != 0
            && let Some(earlier) = latest_of_class.insert((channel, class), index)
        {
            notes[earlier].choked = start;
        }
    }
}
