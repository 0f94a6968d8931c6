//! The ending of a song that a box or a solo plays. Their few marbles strike the notes that they have
//! time for, the tune first, and the rest of the song is backing.

mod closed_box;
mod solo;

use retrograde_core::{Ending, Goal, Method};
use retrograde_show::{Note, Score};

use super::draft::Draft;
use super::song::{Arrangement, Song};
use crate::format::{Fault, Machine, Scenario};
use crate::import::Piece;

/// What a scenario says of its machine.
#[derive(Clone, Copy, Debug)]
pub(super) struct MachineSettings {
    pub kind: Machine,
    pub marbles: Option<usize>,
    pub turns: bool,
}

impl MachineSettings {
    /// Those of a scenario. What its machine has no use for is cleared, having had its warning.
    pub fn taken_from(scenario: &mut Scenario) -> Self {
        let kind = scenario.machine();
        if kind != Machine::Board {
            let board = &mut scenario.board;
            (board.file, board.text, board.parts, scenario.finale) = (None, None, None, None);
            let solver = &mut scenario.solver;
            (solver.method, solver.collisions, solver.rewind) = (Method::Splice, None, false);
        }
        if kind == Machine::Solo {
            scenario.physics = Default::default();
        }
        let marbles = scenario.marbles.map(|count| count as usize);
        Self { kind, marbles, turns: scenario.turn_round && kind == Machine::Box }
    }
}

impl Draft<'_> {
    /// The ending in which a box or a solo plays a `song`.
    pub(super) fn machine(&mut self, song: Song, piece: &Piece) -> Result<Ending, Fault> {
        let Song { targets, goals, score, .. } = song;
        self.presentation.score = score;
        match self.machine.kind {
            Machine::Solo => self.solo(&piece.names),
            _ => self.closed_box(targets, goals, &piece.names),
        }
    }

    /// The part of a piece that is played. A box that turns round plays on past the end of a clip, so
    /// the clip is cut out of the song, and is the whole of what is shown.
    pub(super) fn part_to_play(&mut self, arrangement: &Arrangement) -> Arrangement {
        let whole = arrangement.clone();
        match self.presentation.clip.take_if(|_| self.machine.turns) {
            Some(clip) => {
                let in_piece = |time: f64| (whole.from + time * whole.speed).min(whole.to);
                Arrangement {
                    from: in_piece(clip.from),
                    to: in_piece(clip.to),
                    clip: None,
                    ..whole
                }
            }
            None => whole,
        }
    }
}

/// Keeps in `score.notes` only the notes that have one of `marbles`, and gives their goals.
fn share_out(score: &mut Score, goals: Vec<Goal>, marbles: &[Option<usize>]) -> Vec<Goal> {
    let mut has_marble = marbles.iter().map(Option::is_some);
    let notes = std::mem::take(&mut score.notes).into_iter();
    let backing: Vec<_>;
    (score.notes, backing) = notes.partition(|_| has_marble.next() == Some(true));
    score.unstruck.extend(backing);
    score.unstruck.sort_by(|a, b| a.time.total_cmp(&b.time));
    let shared = |(mut goal, &marble): (Goal, &Option<usize>)| {
        goal.marble = marble;
        marble.map(|_| goal)
    };
    goals.into_iter().zip(marbles).filter_map(shared).collect()
}

/// When the first of some notes starts, and the last.
fn onsets(notes: &[Note]) -> (f64, f64) {
    notes.first().zip(notes.last()).map_or((0.0, 0.0), |(first, last)| (first.time, last.time))
}
