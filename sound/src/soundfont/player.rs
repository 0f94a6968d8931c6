//! A band being played forwards, by one synthesizer for each of its sections.

use std::panic::{AssertUnwindSafe, catch_unwind};

use retrograde_show::midi_message::*;
use retrograde_show::performance::Setting;
use rustysynth::{Synthesizer, SynthesizerSettings};

use super::band::{Band, Cue, Section, Sounding};
use crate::block::{BLOCK, Block, RATE, SAMPLE_RATE, SILENCE, Window};

/// Frames between the instants at which the synthesizer takes cues: 0.7 ms.
const STEP: usize = 32;

/// Voices that may sound at once. A pedalled piano needs more than the usual 64.
const POLYPHONY: usize = 128;

/// A sample larger than every voice at full scale together.
const WILD: f32 = POLYPHONY as f32;

/// The bank in which a font keeps its drum kits.
const KITS: i32 = 128;

/// The decibels a second that a struck or plucked note typically loses.
const DYING: f64 = 9.0;

pub(crate) struct Player(Vec<Synthesizer>);

impl Player {
    /// A player that has caught up to `window`.
    pub fn new(band: &Band, window: &Window) -> Option<Self> {
        let mut settings = SynthesizerSettings::new(SAMPLE_RATE as i32);
        (settings.block_size, settings.maximum_polyphony) = (STEP, POLYPHONY);
        // It shares the room of the collisions instead.
        settings.enable_reverb_and_chorus = false;
        let caught_up = |section| {
            let mut synthesizer = Synthesizer::new(&band.font, &settings).ok()?;
            catch_up(&mut synthesizer, section, window);
            Some(synthesizer)
        };
        band.sections.iter().map(caught_up).collect::<Option<_>>().map(Self)
    }

    /// Adds one block of the band to `out`.
    pub fn play(&mut self, band: &Band, level: f64, window: &Window, out: &mut Block) {
        for (synthesizer, section) in self.0.iter_mut().zip(&band.sections) {
            let block = render(synthesizer, section, window);
            for (sum, sample) in out.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
                // An unstable filter in a font must not reach the room, which would echo it for ever.
                let sample = if sample.abs() < WILD { *sample } else { 0.0 };
                *sum += (level * section.level) as f32 * sample;
            }
        }
    }
}

/// Sets each channel as it stands at `window`, and starts the notes that sound then. A voice cannot
/// begin in its middle, so one that dies away begins as softly as it has become.
fn catch_up(synthesizer: &mut Synthesizer, section: &Section, window: &Window) {
    let is_past = |time: f64| window.frame_of(time) < window.first as f64;
    let mut settings = [None; 16];
    for (_, cue) in section.cues.iter().take_while(|(time, _)| is_past(*time)) {
        match *cue {
            Cue::Set { channel, .. } => settings[usize::from(channel)] = Some(cue),
            Cue::Start(note) if !note.drums && !is_past(note.end) => {
                let age = -window.offset_of(note.start) / RATE;
                let lost = if dies_away(note.program) { DYING * age } else { 0.0 };
                // The synthesizer squares the velocity.
                let velocity = (f64::from(note.velocity) * 10.0_f64.powf(-lost / 40.0)) as u8;
                send(synthesizer, &Cue::Start(Sounding { velocity, ..note }));
            }
            _ => {}
        }
    }
    settings.into_iter().flatten().for_each(|cue| send(synthesizer, cue));
}

/// Whether a General MIDI program is struck or plucked.
fn dies_away(program: u8) -> bool {
    matches!(program, 0..16 | 24..38 | 45..48 | 104..109 | 112..119)
}

fn render(synthesizer: &mut Synthesizer, section: &Section, window: &Window) -> Block {
    let mut due = window.due(&section.cues, |(time, _)| *time, 0).peekable();
    let [mut left, mut right] = SILENCE;
    for start in (0..BLOCK).step_by(STEP) {
        let end = start + STEP;
        let is_due = |(time, _): &&(f64, Cue)| end == BLOCK || window.offset_of(*time) < end as f64;
        while let Some((_, cue)) = due.next_if(is_due) {
            send(synthesizer, cue);
        }
        // A note pitched so high that it steps over its whole loop runs off the font's samples.
        let render = || synthesizer.render(&mut left[start..end], &mut right[start..end]);
        if catch_unwind(AssertUnwindSafe(render)).is_err() {
            synthesizer.note_off_all(true);
        }
    }
    [left, right]
}

fn send(synthesizer: &mut Synthesizer, cue: &Cue) {
    let mut message = |channel: u8, kind: u8, first: u8, second: i32| {
        synthesizer.process_midi_message(channel.into(), kind.into(), first.into(), second);
    };
    match *cue {
        Cue::Start(Sounding { channel, key, velocity, drums, bank, program, .. }) => {
            // The synthesizer takes any number for a bank, and adds that of the kits on channel 10.
            let added = if channel + 1 == DRUMS { KITS } else { 0 };
            message(channel, CONTROLLER, BANK, if drums { KITS } else { bank.into() } - added);
            message(channel, PROGRAM, program, 0);
            message(channel, NOTE_ON, key, velocity.into());
        }
        Cue::Stop { channel, key } => message(channel, NOTE_OFF, key, 0),
        Cue::Set { channel, setting } => {
            for (controller, value) in controllers(setting) {
                message(channel, CONTROLLER, controller, value);
            }
        }
    }
}

/// The controllers that bring a channel to a setting. All its tuning and bend go into the
/// registered parameters for coarse and fine tuning.
fn controllers(Setting { level, shift, pan, modulation, .. }: Setting) -> [(u8, i32); 10] {
    let volume = (level * 16_383.0).round() as i32;
    let semitones = shift.round().clamp(-64.0, 63.0);
    let fine = ((1.0 + (shift - semitones).clamp(-0.5, 0.5)) * 8_192.0) as i32;
    [
        (VOLUME, volume >> 7),
        (VOLUME_FINE, volume & 0x7F),
        (PAN, pan.into()),
        (MODULATION, modulation.into()),
        (PARAMETER, 0),
        (PARAMETER_FINE, 2),
        (DATA, 64 + semitones as i32),
        (PARAMETER_FINE, 1),
        (DATA, fine >> 7),
        (DATA_FINE, fine & 0x7F),
    ]
}
