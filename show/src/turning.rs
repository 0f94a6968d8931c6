//! The score of a box that turns round: a song, and then its mirror image.

use std::collections::BTreeMap;

use crate::midi_message::{CONTROLLER, NOTE_OFF, NOTE_ON, SUSTAIN};
use crate::performance::{Body, Message};
use crate::{Note, Score};

/// Seconds within which notes are one chord.
const CHORD: f64 = 0.05;

impl Score {
    /// Ends the song at the time `turn`, and adds each earlier note again, as long after that as it
    /// was before. The way back has no pedal, since it would now hold the wrong notes together.
    pub fn turn_round(&mut self, turn: f64) {
        let performance = self.performance();
        let mut tones: Vec<_> = performance.tones.iter().filter(|it| it.note.time < turn).collect();
        let mut messages = self.messages();
        messages.retain(|message| message.time < turn || !starts_something(message));
        for channel in &performance.channels {
            let body = Body::Channel(CONTROLLER + channel.number - 1, SUSTAIN, 0);
            messages.push(Message { time: turn, track: 0, port: channel.port, body });
        }
        let back = mirrored(tones.iter().map(|tone| tone.note), turn);
        tones.reverse();
        for (Note { time, length, pitch, velocity, track, channel }, tone) in
            back.into_iter().zip(tones)
        {
            let port = performance.channels[tone.channel].port;
            for (time, status) in [(time, NOTE_ON), (time + length, NOTE_OFF)] {
                let body = Body::Channel(status + channel - 1, pitch, velocity);
                messages.push(Message { time, track, port, body });
            }
        }
        messages.sort_by(|a, b| a.time.total_cmp(&b.time));
        self.set_messages(messages);

        for notes in [&mut self.notes, &mut self.unstruck] {
            notes.extend(mirrored(notes.iter().copied(), turn));
        }
        self.pedal.retain(|&(_, down, _)| down < turn);
        self.pedal.iter_mut().for_each(|(_, _, up)| *up = up.min(turn));
    }
}

/// Whether it is anything but the end of a note.
fn starts_something(message: &Message) -> bool {
    !matches!(message.body, Body::Channel(status, _, velocity)
        if status & 0xF0 == NOTE_OFF || status & 0xF0 == NOTE_ON && velocity == 0)
}

/// The mirror images of notes that are in order of time, again in order of time. Each lasts no longer
/// than until its track's next chord.
fn mirrored(notes: impl Iterator<Item = Note>, turn: f64) -> Vec<Note> {
    // When each track's latest chord starts, and the one before it.
    let mut chords = BTreeMap::new();
    let mut images = Vec::new();
    for note in notes {
        let (latest, before) = chords.entry(note.track).or_insert((note.time, f64::NEG_INFINITY));
        if note.time - *latest > CHORD {
            (*latest, *before) = (note.time, *latest);
        }
        // It is let go just before the next is struck, which may be the same key.
        let length = note.length.min(note.time - *before - 0.1 * CHORD);
        images.push(Note { time: 2.0 * turn - note.time, length, ..note });
    }
    images.reverse();
    images
}
