//! Chooses the voices of a solo, and the laws that suit their pace.

use retrograde_core::{Ending, Goal, Restitution};
use retrograde_reverse::solo_gravity;
use retrograde_show::Note;

use super::{onsets, share_out};
use crate::build::draft::Draft;
use crate::format::Fault;
use crate::import::melody;

/// The most marbles that fit side by side, and are still large enough to follow.
const MOST_VOICES: usize = 3;

/// The least seconds between two notes of one marble. In less it would not get clear of one bar before
/// it met the next.
const QUICKEST: f64 = 0.075;

/// A bar's restitution. A livelier marble comes down too slowly to leave room for its bars.
const RESTITUTION: f64 = 0.75;

/// The width within which the marbles keep, in radii, for each unit of the frame's width over its
/// height, and at least and at most. With the bars it about fills the frame.
const COLUMN: (f64, f64, f64) = (28.0, 28.0, 50.0);

impl Draft<'_> {
    pub(super) fn solo(&mut self, names: &[String]) -> Result<Ending, Fault> {
        let wanted = self.machine.marbles.unwrap_or(1);
        if wanted > MOST_VOICES {
            let why = format!("a solo has at most {MOST_VOICES} marbles: use fewer, or a box");
            return Err(Fault::new("marbles", why));
        }
        let score = &mut self.presentation.score;
        let (first, last) = onsets(&score.notes);
        let (mut marbles, mut gaps, mut hurried) = (vec![None; score.notes.len()], Vec::new(), 0);
        let mut parts = Vec::new();
        for marble in 0..wanted {
            // A part that has no marble yet comes before a second line of one that has.
            let free = || score.notes.iter().enumerate().filter(|it| marbles[it.0].is_none());
            let unplayed = free().filter(|(_, note)| !parts.contains(&(note.track, note.channel)));
            let line =
                Some(melody::tune(unplayed, names, &score.lyrics)).filter(|line| !line.is_empty());
            let line = line.unwrap_or_else(|| melody::tune(free(), names, &score.lyrics));
            let voice = playable(&line, &score.notes);
            let Some(&opening) = voice.first() else {
                let why =
                    format!("there are not {wanted} voices in this song, but {marble}: use fewer");
                return Err(Fault::new("marbles", why));
            };
            parts.push((score.notes[opening].track, score.notes[opening].channel));
            hurried += line.len() - voice.len();
            gaps.extend(
                voice.windows(2).map(|two| score.notes[two[1]].time - score.notes[two[0]].time),
            );
            voice.into_iter().for_each(|note| marbles[note] = Some(marble));
        }
        if hurried > 0 {
            self.warnings.push(format!(
                "{hurried} of the tune's notes are played as backing, since a marble needs {} ms from \
                 one bar to the next",
                QUICKEST * 1e3
            ));
        }
        let goals = score.notes.iter().map(|note| Goal::new(0, note.time)).collect();
        let mut goals = share_out(score, goals, &marbles);
        goals.iter_mut().enumerate().for_each(|(bar, goal)| goal.target = bar);
        let pitches: Vec<_> = score.notes.iter().map(|note| note.pitch).collect();

        let mut physics = self.spec.physics;
        physics.restitution = Restitution { wall: RESTITUTION, ..Restitution::ELASTIC };
        physics.gravity = solo_gravity(physics.marble_radius, gaps);
        let width = (COLUMN.0 * self.spec.aspect).clamp(COLUMN.1, COLUMN.2) * physics.marble_radius;
        Ok(Ending::solo((physics, width), &pitches, goals, first..last)?)
    }
}

/// The notes of a `line` that one marble has time for. Of two that are too close it keeps the longer,
/// since the other is most likely a grace note.
fn playable(line: &[usize], notes: &[Note]) -> Vec<usize> {
    let mut kept: Vec<usize> = Vec::new();
    for &index in line {
        match kept.last_mut().filter(|last| notes[index].time - notes[**last].time < QUICKEST) {
            Some(last) if notes[index].length > notes[*last].length + QUICKEST => *last = index,
            Some(_) => {}
            None => kept.push(index),
        }
    }
    kept
}
