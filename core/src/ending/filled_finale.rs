//! A finale whose picture has more pixels than its song has notes. Silent marbles make up the rest.
//!
//! They pour from a row of spouts that hangs under the keys. The field of pegs below those is shallow,
//! so that few marbles are in it at once, and the last to play are soon at rest.

use super::bins::BIN_WIDTH;
use super::finale::{FUNNEL_SLOPE, Funnel, GAP_BELOW, PEG_RADIUS, SPACING, WALL_GAP};
use super::{Ending, EndingError, Finale, MOST_GOALS, MOST_PEGS, MOST_SPOUTS, check_count};
use crate::board::lattice::ROW_HEIGHT;
use crate::{Board, BoardSpec, Finish, Goal, Peg, Spout, Target, Vec2};

/// The marbles that a bin takes in each `√(r/g)` seconds, at most, as silent ones fill it.
pub const FILLING_RATE: f64 = 0.06;

// Lengths in marble radii.
/// How far under the keys' tops the walls turn, which leaves room to draw the keys.
const KEY_ROOM: f64 = 8.0;
/// The room from there down to the spouts' mouths, in which their hoppers are drawn.
const HOPPER_ROOM: f64 = 8.0;
/// The room within which a spout releases marbles' centres.
const SPOUT_WIDTH: f64 = 3.0;
const SPOUT_HEIGHT: f64 = 2.0;

/// The fewest bins for each spout. Any closer, and the hoppers would touch.
const BINS_A_SPOUT: usize = 5;

/// The rows of pegs: enough to spread a spout's marbles over its bins, and to steer them into each other.
const PEG_ROWS: u32 = 4;

impl Ending {
    /// Keys that marbles fall through, over `columns` bins that each end with `rows` marbles. Those
    /// that the goals do not supply come from spouts under the keys, and strike nothing.
    pub fn filled_finale(
        spec: &BoardSpec,
        targets: Vec<Target>,
        goals: Vec<Goal>,
        columns: usize,
        rows: usize,
    ) -> Result<Self, EndingError> {
        let (count, pixels) = (goals.len(), columns.saturating_mul(rows));
        if pixels < count {
            return Err(EndingError::PilesDoNotFit { count, columns, rows });
        }
        check_count(pixels, MOST_GOALS)?;
        let ending = Self::keys(spec, targets, goals)?;
        let (radius, keys_y) = (spec.physics.marble_radius, ending.lowest());
        let (spacing, (left, right)) = (SPACING * radius, ending.board.sides());
        let (middle, half_keys) = (left.midpoint(right), 0.5 * (right - left));
        let half_bins = columns as f64 * radius * BIN_WIDTH;
        let pegs = f64::from(PEG_ROWS) * 2.0 * half_bins / spacing;
        if pegs > MOST_PEGS as f64 {
            return Err(EndingError::TooManyPegs { count: pegs });
        }

        // The walls slope in to a picture that is narrower than the keys, and step out to a wider one.
        let funnel_top = keys_y - KEY_ROOM * radius;
        let funnel_bottom = funnel_top - FUNNEL_SLOPE * (half_keys - half_bins).max(0.0);
        let spouts_y = funnel_bottom.min(funnel_top - HOPPER_ROOM * radius);
        let row_y = |row: f64| spouts_y - (row + 1.0) * ROW_HEIGHT * spacing;
        let mouths_y = row_y(f64::from(PEG_ROWS - 1) + GAP_BELOW);
        let (top, bottom) = (funnel_top, funnel_bottom);
        let funnel = Funnel { middle, half_keys, half_bins, keys_y, top, bottom, mouths_y };
        let (bins, walls, floor) = funnel.build(columns, rows, radius);

        let furthest = half_bins - radius * (PEG_RADIUS + 2.0 * WALL_GAP);
        let across = (half_bins / spacing) as i32 + 1;
        let pegs_of = |row: u32| {
            let offsets = (-across..=across)
                .map(move |column| (f64::from(column) + 0.5 * f64::from(row & 1)) * spacing);
            offsets.filter(move |offset| offset.abs() < furthest).map(move |offset| Peg {
                centre: Vec2::new(middle + offset, row_y(row.into())),
                radius: PEG_RADIUS * radius,
            })
        };
        let pegs: Vec<_> = (0..PEG_ROWS).flat_map(pegs_of).collect();
        if pegs.is_empty() {
            return Err(EndingError::NoPegs);
        }

        let spouts = (columns / BINS_A_SPOUT).clamp(1, MOST_SPOUTS);
        let spout = |index: usize| Spout {
            x: middle + half_bins * ((2 * index + 1) as f64 / spouts as f64 - 1.0),
            y: spouts_y,
            width: SPOUT_WIDTH * radius,
            height: SPOUT_HEIGHT * radius,
        };
        let half_widest = half_keys.max(half_bins);
        let sides = (middle - half_widest, middle + half_widest);
        let board = Board::of_fixtures(spec.physics, &pegs, &walls, sides)
            .listed()
            .with_spouts((0..spouts).map(spout).collect());
        Ok(Self {
            finale: Some(Finale { board, bins, filled_rows: Some(rows) }),
            finish: Finish::Finale { floor },
            ..ending
        })
    }
}
