//! Plays the bars in order, as MIDI messages. Each part has a channel, and each staff a track.

use std::collections::{BTreeMap, BTreeSet};

use retrograde_show::midi_message::{CONTROLLER, DRUMS, NOTE_OFF, NOTE_ON, PAN, PROGRAM, VOLUME};
use retrograde_show::performance::{Body, Lyric, Message};

use super::ScoreError;
use super::directions::Mark;
use super::dynamics::Dynamics;
use super::note::{Grace, WrittenNote};
use super::sheet::{Bar, Measure, Part, Sheet};
use super::tempo::TempoMap;
use crate::import::Piece;
use crate::limits;

/// Seconds that a grace note lasts, and the most that a whole run of them does.
const GRACE: f64 = 0.065;
const GRACE_RUN: f64 = 0.5;
/// The longest gap, in seconds, that a tie crosses. Ties from a broken chord cross its other notes.
const TIE_GAP: f64 = 2.0;
/// Seconds by which a key comes up early, so that rounding never holds it over its next note.
const RELEASE: f64 = 1e-6;
/// The channels of a port that are not the drums'.
const CHANNELS: usize = 15;

/// One playing of a bar.
struct PlayedBar<'a> {
    bar: &'a Bar,
    index: usize,
    /// How often it has been played before.
    visit: usize,
    /// Seconds from where it is written to where it is played.
    delay: f64,
    tempo: &'a TempoMap,
}

impl PlayedBar<'_> {
    fn seconds(&self, place: f64) -> f64 {
        (self.tempo.seconds(self.bar.start + place) + self.delay).max(0.0)
    }
}

pub(super) fn play(sheet: &Sheet, order: &[usize]) -> Result<Piece, ScoreError> {
    check_size(sheet, order)?;
    let marks = sheet.parts.iter().flat_map(|part| marks_of(part, sheet));
    let tempo = TempoMap::new(marks, pick_up(sheet));
    let (mut now, mut visits) = (0.0, vec![0; sheet.bars.len()]);
    let played = order.iter().map(|&index| {
        let bar = &sheet.bars[index];
        let delay = now - tempo.seconds(bar.start);
        let played = PlayedBar { bar, index, visit: visits[index], delay, tempo: &tempo };
        (now, visits[index]) = (played.seconds(bar.length), played.visit + 1);
        played
    });
    let played: Vec<PlayedBar> = played.collect();

    let (mut messages, mut names, mut lyrics) = (Vec::new(), Vec::new(), Vec::new());
    for (index, part) in sheet.parts.iter().enumerate() {
        let mut player = Player::new(part, index, names.len() as u16, sheet);
        for bar in &played {
            part.measures.get(bar.index).into_iter().for_each(|measure| player.play(measure, bar));
        }
        lyrics.append(&mut player.lyrics);
        messages.extend(player.finish(now));
        names.extend((0..part.staves).map(|staff| name_of_staff(part, staff)));
    }
    lyrics.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(Piece { lyrics, ..Piece::new(messages, names) })
}

fn check_size(sheet: &Sheet, order: &[usize]) -> Result<(), ScoreError> {
    let mut sizes = vec![0; sheet.bars.len()];
    for (index, measure) in sheet.parts.iter().flat_map(|part| part.measures.iter().enumerate()) {
        let syllables: usize = measure.notes.iter().map(|note| note.syllables.len()).sum();
        sizes[index] += (measure.notes.len() + measure.marks.len() + syllables) as u64;
    }
    let size: u64 = order.iter().map(|&index| sizes[index]).sum();
    if size > limits::PLAYED_NOTES { Err(ScoreError::TooManyNotes) } else { Ok(()) }
}

/// The length of the first bar if it is short of its time signature, or else 0.
fn pick_up(sheet: &Sheet) -> f64 {
    let metre = sheet.parts.iter().find_map(|part| part.measures.first()?.metre);
    let length = sheet.bars.first().map(|bar| bar.length);
    length.filter(|&length| metre.is_some_and(|metre| length < metre)).unwrap_or(0.0)
}

/// A part's marks in order, with places that count from the start of the score.
fn marks_of(part: &Part, sheet: &Sheet) -> Vec<(f64, Mark)> {
    let placed = part.measures.iter().zip(&sheet.bars).flat_map(|(measure, bar)| {
        measure.marks.iter().map(|&(place, mark)| (bar.start + place.min(bar.length), mark))
    });
    let mut marks: Vec<_> = placed.collect();
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    marks
}

fn name_of_staff(part: &Part, staff: usize) -> String {
    let which = match (part.staves, staff) {
        (1, _) => return part.instrument.name.clone(),
        (_, 0) => "upper staff".to_owned(),
        (2, _) => "lower staff".to_owned(),
        _ => format!("staff {}", staff + 1),
    };
    format!("{}, {which}", part.instrument.name).trim_start_matches(", ").to_owned()
}

/// A key that is struck once, however many tied notes it is written as.
struct Stroke<'a> {
    note: &'a WrittenNote,
    start: f64,
    end: f64,
    velocity: u8,
}

/// Plays one part.
struct Player<'a> {
    part: &'a Part,
    port: u8,
    /// From 0.
    channel: u8,
    /// That of its top staff.
    track: u16,
    dynamics: Dynamics,
    strokes: Vec<Stroke<'a>>,
    /// For each key, the strokes from which a tie leads on.
    ties: BTreeMap<u8, Vec<usize>>,
    /// When each pedal moves, its controller, and whether it goes down.
    pedalling: Vec<(f64, u8, bool)>,
    lyrics: Vec<Lyric>,
}

impl<'a> Player<'a> {
    fn new(part: &'a Part, index: usize, track: u16, sheet: &Sheet) -> Self {
        let (port, place) = ((index / CHANNELS) as u8, (index % CHANNELS) as u8);
        let channel = place + u8::from(place + 1 >= DRUMS);
        let dynamics = Dynamics::new(&marks_of(part, sheet));
        let (strokes, ties, pedalling, lyrics) = Default::default();
        Self { part, port, channel, track, dynamics, strokes, ties, pedalling, lyrics }
    }

    fn play(&mut self, measure: &'a Measure, bar: &PlayedBar) {
        // Each time through has the next verse, for as long as there are more.
        let verses = measure.notes.iter().flat_map(|note| &note.syllables).map(|it| it.verse);
        let verse = verses.collect::<BTreeSet<_>>().into_iter().take(bar.visit + 1).next_back();
        // Voices are written one after the other, and a tie may lead from one to another.
        let mut notes: Vec<&WrittenNote> = measure.notes.iter().collect();
        notes.sort_by(|a, b| a.place.total_cmp(&b.place));
        for note in notes {
            let (start, end) = span(note, bar);
            let level = || self.dynamics.velocity(bar.bar.start + note.place) + note.accent;
            let velocity = note.velocity.unwrap_or_else(level).round().min(127.0) as u8;
            self.strike(Stroke { note, start, end, velocity });
            let sung = note.syllables.iter().find(|syllable| Some(syllable.verse) == verse);
            let track = self.track + note.staff as u16;
            self.lyrics.extend(sung.map(|it| Lyric {
                time: start,
                track,
                text: it.text.clone(),
                ends_line: false,
            }));
        }
        for &(place, mark) in &measure.marks {
            if let Mark::Pedal(pedal, is_down) = mark {
                self.pedalling.push((bar.seconds(place.min(bar.bar.length)), pedal, is_down));
            }
        }
    }

    /// Strikes a key, or holds it on if a tie leads here.
    fn strike(&mut self, stroke: Stroke<'a>) {
        /// The most voices that are tied on one key at once.
        const UNISONS: usize = 8;
        let (note, waiting) = (stroke.note, self.ties.entry(stroke.note.key).or_default());
        let gap = |place: &usize| (self.strokes[waiting[*place]].end - stroke.start).abs();
        let nearest = (0..waiting.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let index = match nearest.filter(|place| note.is_tied_back && gap(place) <= TIE_GAP) {
            Some(place) => {
                let index = waiting.remove(place);
                self.strokes[index].end = self.strokes[index].end.max(stroke.end);
                index
            }
            None => {
                self.strokes.push(stroke);
                self.strokes.len() - 1
            }
        };
        if note.is_tied_on {
            waiting.insert(0, index);
            waiting.truncate(UNISONS);
        }
    }

    /// All its messages. Any pedal that is still down comes up at the `end` of the piece.
    fn finish(mut self, end: f64) -> Vec<Message> {
        let message = |time, staff: usize, status: u8, first, second| {
            let (track, body) = (self.track + staff as u16, Body::Channel(status, first, second));
            Message { time, track, port: self.port, body }
        };
        let control = |time, it, value| message(time, 0, CONTROLLER | self.channel, it, value);
        let instrument = &self.part.instrument;
        let mut messages = vec![message(0.0, 0, PROGRAM | self.channel, instrument.program, 0)];
        messages.extend(instrument.volume.map(|volume| control(0.0, VOLUME, volume)));
        messages.extend(instrument.pan.map(|pan| control(0.0, PAN, pan)));

        self.pedalling.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.2.cmp(&b.2)));
        let mut held = BTreeSet::new();
        for &(time, pedal, is_down) in &self.pedalling {
            // Pressing a pedal that is down is a change of pedal, so it comes up first.
            messages.extend(held.take(&pedal).map(|pedal| control(time, pedal, 0)));
            if is_down {
                held.insert(pedal);
                messages.push(control(time, pedal, 127));
            }
        }
        messages.extend(held.into_iter().map(|pedal| control(end, pedal, 0)));

        // A note that the score gives no loudness is there only to be seen.
        for &Stroke { note, start, end, velocity } in
            self.strokes.iter().filter(|it| it.velocity > 0)
        {
            let channel = if note.is_drum { DRUMS - 1 } else { self.channel };
            messages.push(message(start, note.staff, NOTE_ON | channel, note.key, velocity));
            let end = (end - RELEASE).max(start);
            messages.push(message(end, note.staff, NOTE_OFF | channel, note.key, 0));
        }
        messages
    }
}

/// When a note starts and ends. Grace notes come before the beat, which they leave where it is,
/// but at the very start of the piece there is no room for that, and they come with it.
fn span(note: &WrittenNote, bar: &PlayedBar) -> (f64, f64) {
    let beat = bar.seconds(note.place);
    match note.grace {
        Some(Grace { countdown, run }) => {
            let each = GRACE.min(GRACE_RUN / run as f64);
            let start = beat.max(each * run as f64) - each * countdown as f64;
            (start, start + each)
        }
        None => {
            let held = if note.is_tied_on { 1.0 } else { note.held };
            (beat, bar.seconds(note.place + held * note.length))
        }
    }
}
