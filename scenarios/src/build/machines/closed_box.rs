//! Fits a closed box to the frame, and shares a song out among its marbles.
//!
//! Its marbles are sized by the frame, as far as the keys allow, and cross every box in about as long.

use retrograde_core::{BoardSpec, Ending, Goal, ROW_HEIGHT, Target};
use retrograde_reverse::share_notes;
use retrograde_show::Note;
use retrograde_show::layout::Layout;
use retrograde_show::output::{LONGEST_HOLD, TAIL};

use super::{onsets, share_out};
use crate::build::draft::Draft;
use crate::build::song::KeyboardShape;
use crate::format::Fault;
use crate::import::melody;

/// The keys that are never struck at each end, since a marble is hard to aim beside a wall.
const SPARE_KEYS: u8 = 2;
/// The fewest keys. On fewer, a small step of the tune would be a long way to go.
const LEAST_KEYS: u8 = 32;

/// The least width over height of the part of the frame that sizes the marbles.
const TALLEST: f64 = 1.2;
/// The side of a square of the box's area, in marble radii.
const ROOM: f64 = 54.0;
/// The largest radius of a marble, in keys. Larger ones get in each other's way in a chord or a run.
const LARGEST_MARBLE: f64 = 0.7;
/// The distance between pegs and their radius, in marble radii. Many thin pegs give more ways to a key
/// than a few thick ones.
const PEG_SPACING: f64 = 5.0;
const PEG_RADIUS: f64 = 0.22;
/// The fewest rows of pegs that turn back enough marbles, and the most that they have time to climb.
const ROWS: (f64, f64) = (4.0, 6.0);
/// A marble's speed at the floor, in widths of the box a second, and at least in its own radii.
const SPEED: f64 = 0.7;
const LEAST_SPEED: f64 = 50.0;

/// The seconds for which the marbles stay in the air after the film's usual end.
const TO_SPARE: f64 = 0.5;
/// The least and the most seconds from the last note to the turn.
const BEFORE_THE_TURN: (f64, f64) = (0.1, 1.0);

impl Draft<'_> {
    /// What a box asks of a song's keyboard.
    pub(in crate::build) fn keyboard_of_box(&self) -> KeyboardShape {
        let key_width = self.board.key_width.unwrap_or(1.0);
        KeyboardShape { key_width, least_keys: LEAST_KEYS, spare_keys: SPARE_KEYS }
    }

    pub(super) fn closed_box(
        &mut self,
        keys: Vec<Target>,
        goals: Vec<Goal>,
        names: &[String],
    ) -> Result<Ending, Fault> {
        let (spec, turns) = (self.spec_of_box(&keys), self.machine.turns);
        let score = &mut self.presentation.score;
        let (first, last) = onsets(&score.notes);
        let end = if turns {
            // The last note's mirror image then follows it in time.
            let lengths = score.notes.iter().filter(|it| it.time == last).map(|it| it.length);
            last + (0.5 * lengths.fold(f64::MAX, f64::min))
                .clamp(BEFORE_THE_TURN.0, BEFORE_THE_TURN.1)
        } else {
            let released = |note: &Note| note.time + note.length.min(LONGEST_HOLD);
            score.notes.iter().map(released).fold(last, f64::max) + TAIL + TO_SPARE
        };
        let build = |goals| Ending::closed_box(&spec, keys.clone(), goals, first..end, turns);

        let mut is_tune = vec![false; goals.len()];
        let tune = melody::tune(score.notes.iter().enumerate(), names, &score.lyrics);
        tune.into_iter().for_each(|note| is_tune[note] = true);
        let marbles = share_notes(&build(goals.clone())?, &is_tune, self.machine.marbles);
        let mut goals = share_out(score, goals, &marbles);

        let (used, backing) =
            (marbles.iter().flatten().max().map_or(0, |it| it + 1), score.unstruck.len());
        if backing > 0 {
            let of_tune = is_tune.iter().zip(&marbles).filter(|it| *it.0 && it.1.is_none()).count();
            let all = backing + goals.len();
            self.warnings.push(format!(
                "a box of {used} keeps to the tune: {backing} of {all} notes are played as backing, \
                 {of_tune} of them in the tune; more `marbles` strike more, unless the notes are too \
                 close together"
            ));
        }
        if turns {
            score.turn_round(end);
            let mirrored = |&goal: &Goal| {
                let mut goal = goal;
                goal.time = 2.0 * end - goal.time;
                goal
            };
            goals.extend(goals.iter().rev().map(mirrored).collect::<Vec<_>>());
        }
        Ok(build(goals)?)
    }

    /// What the scenario gives is kept, and the rest is sized to go with it.
    fn spec_of_box(&self, keys: &[Target]) -> BoardSpec {
        let key_width = keys.first().map_or(1.0, |key| key.right - key.left);
        let width = key_width * keys.len() as f64;
        let layout = Layout::new(self.presentation.export.shape(), keys.len(), false);
        let height = width / layout.board_aspect().max(TALLEST);
        let suited = ((width * height).sqrt() / ROOM).min(LARGEST_MARBLE * key_width);
        let by_pegs = self.board.peg_spacing.map(|spacing| spacing / PEG_SPACING);
        let radius = self.physics.marble_radius.or(by_pegs).unwrap_or(suited);

        let mut spec = self.spec;
        let (open, spacing) = (BoardSpec::open_rows(false), PEG_SPACING * radius);
        let rows = height / (ROW_HEIGHT * self.board.peg_spacing.unwrap_or(spacing)) - open;
        let rows = *spec.rows.get_or_insert(rows.floor().max(ROWS.0).min(ROWS.1) as u32);
        spec.physics.marble_radius = radius;
        spec.peg_spacing = self.board.peg_spacing.unwrap_or(spacing);
        spec.peg_radius = self.board.peg_radius.unwrap_or(PEG_RADIUS * radius);
        let drop = (f64::from(rows) + BoardSpec::open_rows(true)) * ROW_HEIGHT * spec.peg_spacing;
        let speed = (SPEED * width).max(LEAST_SPEED * radius);
        spec.physics.gravity = self.physics.gravity.unwrap_or(speed * speed / (2.0 * drop));
        spec
    }
}
