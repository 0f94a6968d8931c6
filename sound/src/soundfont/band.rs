//! What a SoundFont is to play, in playback time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use retrograde_show::output::SoundSettings;
use retrograde_show::performance::{Performance, Setting, Tone};
use rustysynth::SoundFont;

use crate::loudness::Event;
use crate::placing::Placing;
use crate::strikes::Strike;

/// One note, from its start until its damper falls.
#[derive(Clone, Copy)]
pub(super) struct Sounding {
    pub start: f64,
    pub end: f64,
    /// From 0.
    pub channel: u8,
    pub key: u8,
    pub velocity: u8,
    pub drums: bool,
    pub bank: u8,
    pub program: u8,
    /// About how loud it is.
    pub amplitude: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Cue {
    Start(Sounding),
    Stop { channel: u8, key: u8 },
    Set { channel: u8, setting: Setting },
}

/// What one synthesizer plays: the notes of one port that have one level.
pub(super) struct Section {
    pub level: f64,
    /// In order of time.
    pub cues: Vec<(f64, Cue)>,
}

/// A font, and all that it plays.
pub(crate) struct Band {
    pub(super) font: Arc<SoundFont>,
    pub(super) sections: Vec<Section>,
}

impl Band {
    /// Plays those tones of a performance that are `wanted`.
    pub fn of(
        font: &Arc<SoundFont>,
        performance: &Performance,
        wanted: impl Fn(&Tone) -> bool,
        settings: &SoundSettings,
        placing: &Placing,
    ) -> Self {
        // By port and by the bits of the level: the notes, and the indexes of their channels.
        let mut groups = BTreeMap::<(u8, u64), (Vec<Sounding>, BTreeSet<usize>)>::new();
        for tone in performance.tones.iter().filter(|tone| wanted(tone)) {
            let (note, level) = (tone.note, settings.level_of(&tone.note));
            let placed = placing.note(note.time, performance.damping(tone));
            let velocity = (f32::from(note.velocity) * tone.softness).ceil();
            let amplitude = level * f64::from(velocity / 127.0 * performance.level(tone)).powi(2);
            let Some((start, end)) = placed.filter(|_| level > 0.0) else { continue };
            let port = performance.channels[tone.channel].port;
            let (notes, channels) = groups.entry((port, level.to_bits())).or_default();
            channels.insert(tone.channel);
            notes.push(Sounding {
                start,
                end,
                channel: note.channel - 1,
                key: note.pitch,
                velocity: velocity as u8,
                drums: tone.drums,
                bank: tone.bank,
                program: tone.program,
                amplitude,
            });
        }
        let mut sections = Vec::new();
        for ((_, level), (notes, channels)) in groups {
            let mut cues = Vec::new();
            for channel in channels.into_iter().map(|index| &performance.channels[index]) {
                cues.extend(channel.settings().iter().map(|&(time, setting)| {
                    let cue = Cue::Set { channel: channel.number - 1, setting };
                    (if time.is_finite() { placing.time(time) } else { time }, cue)
                }));
            }
            sections.push(Section::new(f64::from_bits(level), cues, notes));
        }
        Self { font: font.clone(), sections }
    }

    /// Plays strikes on one General MIDI program, for a scene that has no MIDI file behind it.
    pub fn of_strikes(font: &Arc<SoundFont>, strikes: &[Strike], program: u8) -> Self {
        let sounding = |strike: &Strike| Sounding {
            start: strike.time,
            end: strike.time + strike.hold,
            channel: 0,
            key: strike.pitch,
            velocity: strike.velocity,
            drums: false,
            bank: 0,
            program,
            amplitude: strike.amplitude(),
        };
        let section = Section::new(1.0, Vec::new(), strikes.iter().map(sounding).collect());
        Self { font: font.clone(), sections: vec![section] }
    }

    /// Its notes, for finding its loudness.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.sections.iter().flat_map(|section| &section.cues).filter_map(|(_, cue)| match cue {
            Cue::Start(note) => Some((note.start, note.end - note.start, note.amplitude)),
            _ => None,
        })
    }
}

impl Section {
    /// Adds notes that are in order of time to some cues.
    ///
    /// A stop ends every voice of its key. So a note that overlaps an earlier one of its key takes
    /// over from it, as on a piano, and lasts for as long as either would have.
    fn new(level: f64, mut cues: Vec<(f64, Cue)>, mut notes: Vec<Sounding>) -> Self {
        let mut latest = BTreeMap::new();
        for index in 0..notes.len() {
            let Sounding { start, end, channel, key, .. } = notes[index];
            if let Some(earlier) = latest.insert((channel, key), index) {
                notes[index].end = end.max(notes[earlier].end);
                notes[earlier].end = notes[earlier].end.min(start);
            }
        }
        for note in notes {
            let stop = Cue::Stop { channel: note.channel, key: note.key };
            cues.extend([(note.start, Cue::Start(note)), (note.end, stop)]);
        }
        cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { level, cues }
    }
}
