//! Reads one voice into actions at beats, with its repeats written out.

use std::ops::Range;

use super::words::{self, Word};
use super::{Key, NotationError};
use crate::limits;

/// Beats by which sums of fractions may miss a bar line: far below the shortest note.
const BAR_SLACK: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Note { pitch: u8, beats: f64, velocity: u8 },
    Tempo(f64),
    Pedal { down: bool },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timed {
    pub beat: f64,
    pub action: Action,
}

/// A bracket that is open: its bytes, and the beat and the count of actions at which it opened.
struct Bracket {
    span: Range<usize>,
    beat: f64,
    actions: usize,
}

/// Reads a voice that may have `room` actions, and gives those and its length in beats. An error comes with the bytes of its word.
pub(super) fn read(
    text: &str,
    bar: Option<f64>,
    key: &Key,
    room: usize,
) -> Result<(Vec<Timed>, f64), (Range<usize>, NotationError)> {
    let mut voice = Voice { bar, room, octave: 4, length: 1.0, velocity: 80, ..Voice::default() };
    for span in words::split(text) {
        let word = Word::parse(&text[span.clone()], voice.octave, key);
        word.and_then(|word| voice.follow(word, &span)).map_err(|error| (span, error))?;
    }
    match (voice.chord, voice.repeats.pop()) {
        (Some(chord), _) => Err((chord.span, NotationError::Unclosed('['))),
        (_, Some(repeat)) => Err((repeat.span, NotationError::Unclosed('('))),
        _ => Ok((voice.actions, voice.beat)),
    }
}

#[derive(Default)]
struct Voice {
    bar: Option<f64>,
    room: usize,
    actions: Vec<Timed>,
    beat: f64,
    /// The octave, length and velocity last written, which hold until others are.
    octave: u8,
    length: f64,
    velocity: u8,
    chord: Option<Bracket>,
    repeats: Vec<Bracket>,
    /// The actions of the note or chord that `~` would hold.
    sounding: Range<usize>,
    /// The beat of the latest bar line.
    bar_line: Option<f64>,
}

impl Voice {
    fn follow(&mut self, word: Word, span: &Range<usize>) -> Result<(), NotationError> {
        let here = || Bracket { span: span.clone(), beat: self.beat, actions: self.actions.len() };
        match (word, self.chord.is_some()) {
            (Word::Loudness(velocity), _) => self.velocity = velocity,
            (Word::Note { pitch, octave, length: None }, true) => self.start_note(pitch, octave)?,
            (Word::ChordEnd(length), true) => self.end_chord(length)?,
            (_, true) => return Err(NotationError::Chord),

            (Word::Note { pitch, octave, length }, _) => {
                self.start_note(pitch, octave)?;
                self.sound(self.actions.len() - 1..self.actions.len(), length);
            }
            (Word::Rest(length), _) => self.sound(0..0, length),
            (Word::Hold(_), _) if self.sounding.is_empty() => {
                return Err(NotationError::NothingToHold);
            }
            (Word::Hold(length), _) => self.sound(self.sounding.clone(), length),
            (Word::ChordStart, _) => self.chord = Some(here()),
            (Word::ChordEnd(_), _) => return Err(NotationError::Unopened(']')),
            (Word::RepeatStart, _) if self.repeats.len() == limits::NESTING => {
                return Err(NotationError::TooDeep);
            }
            (Word::RepeatStart, _) => {
                self.repeats.push(here());
                self.sounding = 0..0;
            }
            (Word::RepeatEnd(count), _) => self.end_repeat(count)?,
            (Word::BarLine, _) => self.check_bar()?,
            (Word::Tempo(tempo), _) => self.act(Action::Tempo(tempo))?,
            (Word::Pedal { down }, _) => self.act(Action::Pedal { down })?,
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<(), NotationError> {
        if self.actions.len() == self.room {
            return Err(NotationError::TooManyNotes);
        }
        self.actions.push(Timed { beat: self.beat, action });
        Ok(())
    }

    fn start_note(&mut self, pitch: u8, octave: u8) -> Result<(), NotationError> {
        self.octave = octave;
        self.act(Action::Note { pitch, beats: 0.0, velocity: self.velocity })
    }

    /// Lets `length` beats pass while these notes sound.
    fn sound(&mut self, notes: Range<usize>, length: Option<f64>) {
        self.length = length.unwrap_or(self.length);
        for timed in &mut self.actions[notes.clone()] {
            if let Action::Note { beats, .. } = &mut timed.action {
                *beats += self.length;
            }
        }
        self.beat += self.length;
        self.sounding = notes;
    }

    fn end_chord(&mut self, length: Option<f64>) -> Result<(), NotationError> {
        let notes = self.chord.take().map_or(0..0, |chord| chord.actions..self.actions.len());
        if !(1..=limits::CHORD).contains(&notes.len()) {
            return Err(NotationError::Chord);
        }
        self.sound(notes, length);
        Ok(())
    }

    fn end_repeat(&mut self, count: u32) -> Result<(), NotationError> {
        let start = self.repeats.pop().ok_or(NotationError::Unopened(')'))?;
        let (passage, beats) = (start.actions..self.actions.len(), self.beat - start.beat);
        let copied = passage.len() * (count as usize - 1);
        if self.actions.len() + copied > self.room {
            return Err(NotationError::TooManyNotes);
        }
        for copy in 0..copied {
            let Timed { beat, action } = self.actions[passage.start + copy % passage.len()];
            let round = copy / passage.len() + 1;
            self.actions.push(Timed { beat: beat + beats * round as f64, action });
        }
        // A bar line inside the passage comes round again with it.
        let later = beats * f64::from(count - 1);
        self.bar_line = self.bar_line.map(|at| if at > start.beat { at + later } else { at });
        self.beat += later;
        self.sounding = self.sounding.start + copied..self.sounding.end + copied;
        Ok(())
    }

    /// The first bar may be short, as an upbeat is, and bar lines may be left out.
    fn check_bar(&mut self) -> Result<(), NotationError> {
        let previous = self.bar_line.replace(self.beat);
        let Some(wanted) = self.bar else { return Ok(()) };
        let found = self.beat - previous.unwrap_or(0.0);
        let whole = (found - (found / wanted).round() * wanted).abs() < BAR_SLACK;
        if whole || (previous.is_none() && found < wanted) {
            return Ok(());
        }
        Err(NotationError::BarLength { found: (found * 1000.0).round() / 1000.0, wanted })
    }
}
