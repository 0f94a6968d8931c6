//! A song that ends in a picture: under the keys, a second field of pegs and a row of bins.

use super::bins::{BIN_WIDTH, mouths};
use super::{Ending, EndingError, Finale, MOST_PEGS};
use crate::board::lattice::ROW_HEIGHT;
use crate::{Board, BoardSpec, Finish, Goal, Peg, Target, Vec2, Wall};

/// The distance between the lower field's pegs, and their radius, in marble radii.
pub(super) const SPACING: f64 = 7.0;
pub(super) const PEG_RADIUS: f64 = 0.8;

/// The open air under the keys, in rows. A marble's first bounce leaves it well short of the keys.
const GAP_ABOVE: f64 = 2.0;

/// The open air over the bins, in rows.
pub(super) const GAP_BELOW: f64 = 1.2;

/// The fewest rows, and the most bins that a marble has to cross for each row.
const LEAST_ROWS: f64 = 7.0;
const BINS_A_ROW: f64 = 5.0;

/// The drop of a funnel's wall for each unit that it comes in. On a gentler one marbles would roll.
pub(super) const FUNNEL_SLOPE: f64 = 1.1;

/// The least gap between a peg and a wall, in marble diameters.
pub(super) const WALL_GAP: f64 = 1.4;

/// The bins of a finale, and the walls that lead to them from the keys.
pub(super) struct Funnel {
    /// The x of its middle, and half of its width at the keys and at the bins.
    pub middle: f64,
    pub half_keys: f64,
    pub half_bins: f64,
    /// The heights of the keys, of the two ends of its slope, and of the bins' mouths.
    pub keys_y: f64,
    pub top: f64,
    pub bottom: f64,
    pub mouths_y: f64,
}

impl Funnel {
    /// For piles of so many marbles: the bins' mouths, the walls with the dividers first, and the
    /// height of the floor.
    pub fn build(&self, columns: usize, rows: usize, radius: f64) -> (Vec<Target>, Vec<Wall>, f64) {
        let Self { middle, half_keys, half_bins, keys_y, top, bottom, mouths_y } = *self;
        let floor = mouths_y - 2.0 * radius * (rows as f64 + 0.5);
        let (bins, mut walls) =
            mouths(Vec2::new(middle - half_bins, mouths_y), columns, radius, floor);
        let corners =
            [(half_bins, floor), (half_bins, bottom), (half_keys, top), (half_keys, keys_y)];
        for side in [-1.0, 1.0] {
            let corners = corners.map(|(half, y)| Vec2::new(middle + side * half, y));
            let pieces = corners.windows(2).map(|ends| Wall { from: ends[0], to: ends[1] });
            walls.extend(pieces.filter(|wall| wall.from != wall.to));
        }
        (bins, walls, floor)
    }
}

impl Ending {
    /// Keys that marbles fall through, on their way to pile up in `columns` bins. The piles grow
    /// evenly, and no two differ by more than a marble. `rows` is the height of the tallest.
    pub fn finale(
        spec: &BoardSpec,
        targets: Vec<Target>,
        goals: Vec<Goal>,
        columns: usize,
        rows: usize,
    ) -> Result<Self, EndingError> {
        let count = goals.len();
        if columns == 0 || count.div_ceil(columns) > rows || columns > count {
            return Err(EndingError::PilesDoNotFit { count, columns, rows });
        }
        let ending = Self::keys(spec, targets, goals)?;
        let radius = spec.physics.marble_radius;
        let (spacing, keys_y) = (SPACING * radius, ending.lowest());
        let row_height = ROW_HEIGHT * spacing;
        let (left, right) = ending.board.sides();
        let (middle, half_keys) = (0.5 * (left + right), 0.5 * (right - left));
        let half_bins = columns as f64 * radius * BIN_WIDTH;

        // The walls come in from the keys' width to the bins', and then stand upright.
        let funnel_top = keys_y - (GAP_ABOVE - 0.5) * row_height;
        let funnel_bottom = funnel_top - FUNNEL_SLOPE * (half_keys - half_bins).abs();
        let funnel_rows = (funnel_top - funnel_bottom) / row_height;
        let peg_rows = (funnel_rows + 3.0).max(LEAST_ROWS).max(columns as f64 / BINS_A_ROW).ceil();
        let mouths_y = keys_y - (GAP_ABOVE + peg_rows - 1.0 + GAP_BELOW) * row_height;
        let (top, bottom) = (funnel_top, funnel_bottom);
        let funnel = Funnel { middle, half_keys, half_bins, keys_y, top, bottom, mouths_y };
        let (bins, walls, floor) = funnel.build(columns, rows, radius);

        let half_widest = half_keys.max(half_bins);
        let pegs = peg_rows * 2.0 * half_widest / spacing;
        if pegs > MOST_PEGS as f64 {
            return Err(EndingError::TooManyPegs { count: pegs });
        }
        let outline = &walls[columns - 1..];
        let is_inside = |centre: &Vec2| {
            let narrowed = (funnel_top - centre.y) / (funnel_top - funnel_bottom);
            let half = half_keys + (half_bins - half_keys) * narrowed.clamp(0.0, 1.0);
            let room = radius * (PEG_RADIUS + 2.0 * WALL_GAP);
            (centre.x - middle).abs() < half
                && outline.iter().all(|wall| (wall.nearest(*centre) - centre).norm() > room)
        };
        let across = (half_widest / spacing) as i32 + 1;
        let places = (0..peg_rows as i32).flat_map(|row| {
            let (shift, y) =
                (0.5 * f64::from(row & 1), keys_y - (GAP_ABOVE + f64::from(row)) * row_height);
            (-across..=across)
                .map(move |column| Vec2::new(middle + (f64::from(column) + shift) * spacing, y))
        });
        let peg = |centre| Peg { centre, radius: PEG_RADIUS * radius };
        let pegs: Vec<_> = places.filter(is_inside).map(peg).collect();
        let sides = (middle - half_widest, middle + half_widest);
        let board = Board::of_fixtures(spec.physics, &pegs, &walls, sides).listed();
        Ok(Self {
            finale: Some(Finale { board, bins, filled_rows: None }),
            finish: Finish::Finale { floor },
            ..ending
        })
    }

    /// What lies under the keys, if marbles fall through them.
    pub fn under_the_keys(&self) -> Option<&Finale> {
        self.finale.as_ref()
    }
}
