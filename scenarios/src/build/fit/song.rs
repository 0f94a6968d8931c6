//! Fits a song's board for the eye: large marbles, few pegs, and falls as slow as the crowd allows.
//!
//! What the scenario gives is kept, and the rest is sized to go with it.

use retrograde_core::{BoardSpec, Ending, EndingError, Goal, ROW_HEIGHT, Target, goal_densities};
use retrograde_show::layout::Layout;

use super::pace::{self, QUICKEST_FALL, SLOWEST_FALL};
use crate::build::draft::Draft;
use crate::build::drawn::LEGIBLE_ON_ARTWORK;
use crate::build::song::KeyboardShape;
use crate::format::{Fault, OCTAVE};

/// The widest marble, in keys, with which any run of neighbouring keys can be struck at once.
const WIDEST_MARBLE: f64 = 0.96;
/// How much more room than that the marbles on a run may take up between them, in keys, where they would
/// be too small to see. The outer two then land towards its ends.
const OVERHANG: f64 = 0.4;
/// The seconds within which two strikes are at once: about as long as a marble is in the way of the next.
const AT_ONCE: f64 = 0.05;
/// The least height of a board, in marble diameters. Any less, and it holds too few pegs.
const LEAST_HEIGHT: f64 = 26.0;
/// The widest key, in marble diameters. A tune with fewer notes than that needs gets spare keys.
const WIDEST_KEY: f64 = 2.0;

/// The least distance between pegs, in marble radii.
const CLOSEST_PEGS: f64 = 6.5;
/// A peg's radius as a share of that distance. Under a spout pegs are stouter: they scatter less, so
/// a way back to the spout is easier to find.
const PEG_SHARE: f64 = 0.11;
const SPOUT_PEG_SHARE: f64 = 0.15;
/// The most rows. A taller board has its pegs further apart.
pub(super) const MOST_ROWS: f64 = 13.0;
/// The fewest, however far apart the pegs are asked to be.
const FEWEST_ROWS: f64 = 6.0;

/// The least height under a spout, as a share of the width that it serves. Marbles spread as they
/// fall, and under a lower one hardly any would get to the outer keys.
pub(in crate::build) const SPOUT_HEIGHT: f64 = 0.8;

/// The seconds and the keys over which a crowd is measured: about one fall, and as far as marbles
/// stray in it.
const PASSAGE: (f64, f64) = (3.0, 24.0);
/// A crowd is the marbles in the air over one radius of the board's width. Chance gives each of them
/// about eight hits for each marble of it. These are the most that one can still follow on average,
/// and that all find a way in the busiest passage.
const ROOMY: f64 = 0.3;
const FULL: f64 = 1.0;
/// The share of that fullness up to which marbles can still collide as freely as chance has them. They
/// shrink for that too, but only to this share of the frame's shorter side, which shows on a phone.
const EASE: f64 = 0.65;
const LEGIBLE: f64 = 1.0 / 80.0;
/// The least share of their size to which a crowd shrinks marbles.
const SMALLEST: f64 = 0.2;
/// Pegs stay as they are while marbles shrink, until they would suit marbles this many times larger.
/// Any further apart, and marbles would bounce too seldom to be steered.
const LOOSEST: f64 = 1.8;

/// The most neighbouring keys of so many that some `goals`, which are in order of time, strike at once. A run at
/// an end counts twice, since the wall crowds it as its mirror image would.
fn longest_run(keys: usize, goals: &[Goal]) -> u32 {
    let run_from = |(first, goal): (usize, &Goal)| {
        let together = goals[first..].iter().take_while(|it| it.time - goal.time < AT_ONCE);
        let struck = together.fold(0, |all, it| all | 1_u128.unbounded_shl(it.target as u32));
        // Each step takes one key off every run.
        let steps = std::iter::successors(Some(struck), |left| Some(left & left >> 1));
        let at_top = struck.unbounded_shl(u128::BITS.saturating_sub(keys as u32)).leading_ones();
        (steps.take_while(|&left| left > 0).count() as u32)
            .max(2 * struck.trailing_ones().max(at_top))
    };
    goals.iter().enumerate().map(run_from).max().unwrap_or(0)
}

impl Draft<'_> {
    /// The width of the board's part of the frame over its height, above so many `keys`.
    fn board_aspect(&self, keys: usize) -> f64 {
        Layout::new(self.presentation.export.shape(), keys, self.spouts().is_some()).board_aspect()
    }

    /// What the board asks of a song's keyboard.
    pub(in crate::build) fn keyboard_shape(&self) -> KeyboardShape {
        let radius = self.physics.marble_radius;
        let by_pegs = self.board.peg_spacing.map(|spacing| spacing / CLOSEST_PEGS);
        let narrowest = |radius: f64| 2.0 * radius / WIDEST_MARBLE;
        let asked = self.board.key_width;
        let key_width = asked.or(radius.or(by_pegs).map(narrowest)).unwrap_or(1.0);
        let key_width = key_width.max(radius.map_or(0.0, narrowest));
        // Marbles of a given size need a given height, and the keys must be wide enough for that.
        let diameter = radius.or(by_pegs).map_or(key_width / WIDEST_KEY, |radius| 2.0 * radius);
        let keys = self.board_aspect(OCTAVE.into()) * LEAST_HEIGHT * diameter / key_width;
        KeyboardShape { key_width, least_keys: (keys as u8).max(OCTAVE + 1), spare_keys: 0 }
    }

    /// Builds the ending of a song. A crowd is thinned by quicker falls, and only when they are as
    /// quick as can be followed, by smaller marbles.
    pub(in crate::build) fn fit_keys(
        &self,
        targets: &[Target],
        goals: &[Goal],
    ) -> Result<Ending, Fault> {
        let ending = self.fit_keys_under(self.spouts(), targets, goals)?;
        pace::check_spouts(&ending, |count| match self.spouts() {
            Some(_) => self.fit_keys_under(Some(count), targets, goals).ok(),
            None => ending.clone().with_spouts(count).ok(),
        })?;
        Ok(ending)
    }

    /// The same under so many `spouts`, whether or not they can keep up.
    fn fit_keys_under(
        &self,
        spouts: Option<usize>,
        targets: &[Target],
        goals: &[Goal],
    ) -> Result<Ending, EndingError> {
        let key_width = targets.first().map_or(1.0, |key| key.right - key.left);
        let width = key_width * targets.len() as f64;
        let framed = width / self.board_aspect(targets.len());
        let height = spouts.map_or(framed, |count| framed.max(SPOUT_HEIGHT * width / count as f64));

        let (seconds, keys) = PASSAGE;
        let across = if spouts.is_some() { width } else { keys * key_width };
        let densities = goal_densities(targets, goals, (seconds, across));
        let mean = densities.iter().sum::<f64>() / densities.len().max(1) as f64;
        let peak = densities.into_iter().fold(0.0, f64::max);
        let room = (ROOMY / mean).min(FULL / peak);
        let fullest = (FULL / peak).min(0.5 * FULL / mean) / QUICKEST_FALL;

        let mut spec = self.spec;
        let by_pegs = self.board.peg_spacing.map(|spacing| spacing / CLOSEST_PEGS);
        let (across, down) = self.presentation.export.shape();
        let legible = if self.has_artwork() { LEGIBLE_ON_ARTWORK } else { LEGIBLE };
        let legible = 0.5 * legible * width * f64::from(across.min(down)) / f64::from(across);
        let overhang = OVERHANG / f64::from(longest_run(targets.len(), goals).max(2) - 1);
        let [usual, utmost] = [0.0, overhang].map(|more| 0.5 * (WIDEST_MARBLE + more) * key_width);
        let largest =
            by_pegs.unwrap_or(0.5 * height / LEAST_HEIGHT).min(legible.clamp(usual, utmost));
        let asked = self.physics.marble_radius;
        let easy = (EASE * fullest).max(legible).min(fullest);
        let radius = asked.unwrap_or(easy.clamp(SMALLEST * largest, largest));
        spec.physics.marble_radius = radius;
        self.fit_pegs(&mut spec, height, largest.min(LOOSEST * radius).max(radius));

        let build = |spec: &BoardSpec| {
            self.whole_board(spec, spouts, |spec| self.on_keys(spec, targets, goals))
        };
        let ending = build(&spec)?;
        // A drawn board may have made the marbles smaller.
        let wanted = room / ending.board().physics().marble_radius;
        // Artwork gathers marbles into a few lanes, which quicker falls keep clear.
        let wanted = match (self.has_artwork(), ending.board().spouts().is_empty()) {
            (false, _) => wanted,
            (true, true) => wanted.min(QUICKEST_FALL.midpoint(SLOWEST_FALL)),
            (true, false) => QUICKEST_FALL,
        };
        let fitted = || pace::gravity(&ending, wanted.clamp(QUICKEST_FALL, SLOWEST_FALL));
        if let (None, Some(gravity)) = (self.physics.gravity, fitted()) {
            spec.physics.gravity = gravity;
        }
        if asked.is_none() && !ending.board().spouts().is_empty() {
            spec.physics.marble_radius = pace::radius(&ending, spec.physics.gravity);
        }
        build(&spec)
    }

    /// Spreads whole rows of pegs over `height`, for marbles of this `radius`.
    pub(super) fn fit_pegs(&self, spec: &mut BoardSpec, height: f64, radius: f64) {
        let open = BoardSpec::open_rows(self.spouts().is_some());
        let peg_radius = self.board.peg_radius;
        let closest = (CLOSEST_PEGS * radius).max(2.0 * peg_radius.unwrap_or(0.0) + 4.0 * radius);
        let rows_at = |spacing: f64| height / (ROW_HEIGHT * spacing) - open;
        let spacing = self.board.peg_spacing;
        let fitted = spacing.map_or(rows_at(closest).min(MOST_ROWS), rows_at).round();
        let rows = spec.rows.unwrap_or(fitted.clamp(FEWEST_ROWS, 200.0) as u32);
        let filling = height / (ROW_HEIGHT * (f64::from(rows) + open));
        spec.rows = Some(rows);
        spec.peg_spacing = spacing.unwrap_or(filling.max(0.9 * closest));
        let share = if self.spouts().is_some() { SPOUT_PEG_SHARE } else { PEG_SHARE };
        spec.peg_radius = peg_radius.unwrap_or(share * spec.peg_spacing);
    }
}
