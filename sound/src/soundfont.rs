//! The whole MIDI file, played through a SoundFont.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use retrograde_show::MidiEvent;
use retrograde_show::output::Instrument;
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};

use crate::block::{BLOCK, Block, SAMPLE_RATE, SILENCE, Window};
use crate::strikes::Strike;
use crate::{SoundError, balance, font_file};

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const PROGRAM_CHANGE: u8 = 0xC0;
const DRUM_CHANNEL: u8 = 9;

/// Frames between the instants at which the synthesizer takes events: 0.7 ms.
const STEP: usize = 32;

/// Voices that may sound at once. A pedalled piano needs more than the usual 64.
const POLYPHONY: usize = 128;

/// Stretches of a performance that are played to find its loudness, and the blocks in each.
const PROBES: (usize, usize) = (16, 256);

/// A sample larger than every voice at full scale together.
const WILD: f32 = POLYPHONY as f32;

/// Frames that reach back past the start of any song, even at the slowest speed.
const WHOLE_SONG: i64 = 1 << 40;

/// A font, and the messages to play through it, in playback time.
pub(crate) struct Performance {
    font: Arc<SoundFont>,
    events: Vec<MidiEvent>,
    gain: f64,
}

impl Performance {
    pub fn load(path: &Path, mut events: Vec<MidiEvent>) -> Result<Self, SoundError> {
        let font = font_file::read(path)?;
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut performance = Self { font: Arc::new(font), events, gain: 1.0 };
        performance.gain = balance::heard_gain(performance.probes());
        Ok(performance)
    }

    /// The peak and the mean square of a few short stretches, spread over the notes. Fonts and
    /// files differ so much in level that only listening tells.
    fn probes(&self) -> Vec<(f64, f64)> {
        let notes: Vec<_> = self.events.iter().filter(|event| event.starts_note()).collect();
        let probe = |from| {
            let mut window = Window { from, speed: 1.0, first: 0 };
            let mut player = Player::new(self, &window)?;
            let (mut peak, mut energy) = (0.0_f64, 0.0);
            for _ in 0..PROBES.1 {
                let mut block = SILENCE;
                player.play(self, 1.0, &window, &mut block);
                window.first += BLOCK as i64;
                for sample in block.as_flattened().iter().map(|&sample| f64::from(sample)) {
                    (peak, energy) = (peak.max(sample.abs()), energy + sample * sample);
                }
            }
            Some((peak, energy / (2 * BLOCK * PROBES.1) as f64))
        };
        let stride = notes.len().div_ceil(PROBES.0).max(1);
        notes.iter().step_by(stride).filter_map(|note| probe(note.0)).collect()
    }
}

/// Messages that play `strikes` on General MIDI's version of an instrument, for a scene that has
/// no MIDI file behind it.
pub(crate) fn transcribe(strikes: &[Strike], instrument: Instrument) -> Vec<MidiEvent> {
    /// Seconds. A note-off stops every note of its pitch, so it must come before the next.
    const GAP: f64 = 0.001;
    let program = match instrument {
        Instrument::Glockenspiel => 9,
        Instrument::Marimba => 12,
        _ => 11,
    };
    let mut events = Vec::new();
    let mut next_strike = [f64::INFINITY; 256];
    for &Strike { time, hold, pitch, velocity, .. } in strikes.iter().rev() {
        let next = std::mem::replace(&mut next_strike[usize::from(pitch)], time);
        events.push(MidiEvent((time + hold).min(next - GAP).max(time), NOTE_OFF, pitch, 0));
        events.push(MidiEvent(time, NOTE_ON, pitch, velocity));
    }
    events.extend(strikes.first().map(|first| MidiEvent(first.time, PROGRAM_CHANGE, program, 0)));
    events.reverse();
    events
}

/// A performance being played forwards.
pub(crate) struct Player(Synthesizer);

impl Player {
    /// A player that has caught up to `window`: its programs and controllers are set, and the
    /// notes that are held then are sounding.
    pub fn new(performance: &Performance, window: &Window) -> Option<Self> {
        let mut settings = SynthesizerSettings::new(SAMPLE_RATE as i32);
        (settings.block_size, settings.maximum_polyphony) = (STEP, POLYPHONY);
        // It shares the room of the collisions instead.
        settings.enable_reverb_and_chorus = false;
        let mut player = Self(Synthesizer::new(&performance.font, &settings).ok()?);
        let before = Window { first: window.first - BLOCK as i64, ..*window };
        let mut held = BTreeMap::new();
        for event in before.due(&performance.events, |event| event.0, WHOLE_SONG) {
            let &MidiEvent(_, status, pitch, velocity) = event;
            let key = (status & 0x0F, pitch);
            match status & 0xF0 {
                NOTE_ON if velocity > 0 && key.0 != DRUM_CHANNEL => drop(held.insert(key, event)),
                NOTE_ON | NOTE_OFF => drop(held.remove(&key)),
                _ => player.send(event),
            }
        }
        held.into_values().for_each(|event| player.send(event));
        Some(player)
    }

    fn send(&mut self, &MidiEvent(_, status, first, second): &MidiEvent) {
        let [channel, command, first, second] =
            [status & 0x0F, status & 0xF0, first & 0x7F, second & 0x7F].map(i32::from);
        self.0.process_midi_message(channel, command, first, second);
    }

    /// Adds one block of the performance to `out`.
    pub fn play(
        &mut self,
        performance: &Performance,
        level: f64,
        window: &Window,
        out: &mut Block,
    ) {
        let mut due = window.due(&performance.events, |event| event.0, 0).peekable();
        let [mut left, mut right] = SILENCE;
        for start in (0..BLOCK).step_by(STEP) {
            let end = start + STEP;
            let is_due =
                |event: &&MidiEvent| end == BLOCK || window.offset_of(event.0) < end as f64;
            while let Some(event) = due.next_if(is_due) {
                self.send(event);
            }
            // A note pitched so high that it steps over its whole loop runs off the font's samples.
            let render = || self.0.render(&mut left[start..end], &mut right[start..end]);
            if catch_unwind(AssertUnwindSafe(render)).is_err() {
                self.0.note_off_all(true);
            }
        }
        for (sum, sample) in out.as_flattened_mut().iter_mut().zip(left.iter().chain(&right)) {
            // An unstable filter in a font must not reach the room, which would echo it for ever.
            let sample = if sample.abs() < WILD { *sample } else { 0.0 };
            *sum += (performance.gain * level) as f32 * sample;
        }
    }
}
