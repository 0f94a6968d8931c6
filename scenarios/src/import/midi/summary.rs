//! What each track of a file holds.

use retrograde_show::performance::Tone;
use retrograde_show::{Note, Pitch};

use crate::import::{Piece, melody};

/// What one track of a MIDI file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrackSummary {
    /// Its name on one line.
    pub name: String,
    /// How many notes it has.
    pub notes: usize,
    /// The channels of those notes, from 1, in order.
    pub channels: Vec<u8>,
    /// What it plays on each of those channels.
    pub parts: Vec<PartSummary>,
}

/// What one track plays on one channel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartSummary {
    /// The channel, from 1.
    pub channel: u8,
    /// How many notes it has.
    pub notes: usize,
    /// The General MIDI instrument that plays most of them, or `Drums`.
    pub instrument: &'static str,
    /// The lowest and the highest pitch that is heard. `None` for drums, or if none is heard.
    pub range: Option<(Pitch, Pitch)>,
    /// Whether it is the file's likeliest tune.
    pub is_tune: bool,
}

pub(super) fn summarise(Piece { performance, names, lyrics, .. }: &Piece) -> Vec<TrackSummary> {
    let heard = |tone: &Tone| {
        let pitch = performance.heard_pitch(tone).clamp(0, 127) as u8;
        let velocity = (f32::from(tone.note.velocity) * performance.level(tone)).ceil() as u8;
        (!tone.drums && velocity > 0).then_some(Note { pitch, velocity, ..tone.note })
    };
    let pitched: Vec<Note> = performance.tones.iter().filter_map(heard).collect();
    let tune = melody::likely_tune(&pitched, names, lyrics);

    let named = |name: &String| TrackSummary { name: name.clone(), ..TrackSummary::default() };
    let mut tracks: Vec<TrackSummary> = names.iter().map(named).collect();
    let part_of = |tone: &Tone| (tone.note.track, tone.note.channel);
    let mut tones: Vec<&Tone> = performance.tones.iter().collect();
    tones.sort_by_key(|tone| (part_of(tone), instrument(tone)));
    for part in tones.chunk_by(|a, b| part_of(a) == part_of(b)) {
        let (track, channel) = part_of(part[0]);
        let by_instrument = part.chunk_by(|a, b| instrument(a) == instrument(b));
        let commonest = by_instrument.max_by_key(|tones| tones.len()).unwrap_or(part);
        let pitches = || part.iter().filter_map(|tone| Some(Pitch(heard(tone)?.pitch)));
        let summary = &mut tracks[usize::from(track)];
        summary.notes += part.len();
        summary.channels.push(channel);
        summary.parts.push(PartSummary {
            channel,
            notes: part.len(),
            instrument: instrument(commonest[0]),
            range: pitches().min().zip(pitches().max()),
            is_tune: tune == Some((track, channel)),
        });
    }
    tracks
}

fn instrument(tone: &Tone) -> &'static str {
    if tone.drums { "Drums" } else { INSTRUMENTS[usize::from(tone.program & 0x7F)] }
}

/// General MIDI's instruments, by program.
#[rustfmt::skip]
const INSTRUMENTS: [&str; 128] = [
    "Grand piano", "Bright piano", "Electric grand", "Honky-tonk piano",
    "Electric piano 1", "Electric piano 2", "Harpsichord", "Clavinet",
    "Celesta", "Glockenspiel", "Music box", "Vibraphone",
    "Marimba", "Xylophone", "Tubular bells", "Dulcimer",
    "Drawbar organ", "Percussive organ", "Rock organ", "Church organ",
    "Reed organ", "Accordion", "Harmonica", "Tango accordion",
    "Nylon guitar", "Steel guitar", "Jazz guitar", "Clean guitar",
    "Muted guitar", "Overdriven guitar", "Distortion guitar", "Guitar harmonics",
    "Acoustic bass", "Fingered bass", "Picked bass", "Fretless bass",
    "Slap bass 1", "Slap bass 2", "Synth bass 1", "Synth bass 2",
    "Violin", "Viola", "Cello", "Double bass",
    "Tremolo strings", "Pizzicato strings", "Harp", "Timpani",
    "Strings 1", "Strings 2", "Synth strings 1", "Synth strings 2",
    "Choir aahs", "Voice oohs", "Synth voice", "Orchestra hit",
    "Trumpet", "Trombone", "Tuba", "Muted trumpet",
    "French horn", "Brass section", "Synth brass 1", "Synth brass 2",
    "Soprano sax", "Alto sax", "Tenor sax", "Baritone sax",
    "Oboe", "English horn", "Bassoon", "Clarinet",
    "Piccolo", "Flute", "Recorder", "Pan flute",
    "Blown bottle", "Shakuhachi", "Whistle", "Ocarina",
    "Square lead", "Sawtooth lead", "Calliope lead", "Chiff lead",
    "Charang lead", "Voice lead", "Fifths lead", "Bass and lead",
    "New age pad", "Warm pad", "Polysynth pad", "Choir pad",
    "Bowed pad", "Metallic pad", "Halo pad", "Sweep pad",
    "Rain", "Soundtrack", "Crystal", "Atmosphere",
    "Brightness", "Goblins", "Echoes", "Sci-fi",
    "Sitar", "Banjo", "Shamisen", "Koto",
    "Kalimba", "Bagpipe", "Fiddle", "Shanai",
    "Tinkle bell", "Agogo", "Steel drums", "Woodblock",
    "Taiko drum", "Melodic tom", "Synth drum", "Reverse cymbal",
    "Fret noise", "Breath noise", "Seashore", "Bird tweet",
    "Telephone", "Helicopter", "Applause", "Gunshot",
];
