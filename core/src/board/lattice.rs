//! The hexagonal lattice of pegs, and the fast trace of a flight through it.

use crate::physics::contact::disc_contact_to;
use crate::{Flight, Peg, Vec2};

/// The distance between rows, as a share of the distance between pegs: `√3/2`.
pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// Rows of pegs, symmetric about a centre line. Odd rows are shifted by half a spacing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lattice {
    /// The middle peg of the lowest row.
    pub origin: Vec2,
    pub spacing: f64,
    pub peg_radius: f64,
    pub rows: i32,
    /// The furthest that a peg's centre lies from the centre line.
    pub half_width: f64,
}

/// Rounds down by way of an integer, which unlike `f64::floor` needs no call on any processor.
#[inline]
fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(f64::from(whole) > value))
}

impl Lattice {
    #[inline]
    pub fn row_height(&self) -> f64 {
        self.spacing * ROW_HEIGHT
    }

    #[inline]
    pub fn row_y(&self, row: i32) -> f64 {
        self.origin.y + f64::from(row) * self.row_height()
    }

    /// Every peg, row by row from the bottom.
    pub fn pegs(&self) -> impl Iterator<Item = Peg> {
        let row = |row| self.pegs_between(row, f64::NEG_INFINITY, f64::INFINITY);
        (0..self.rows).flat_map(row).map(|centre| Peg { centre, radius: self.peg_radius })
    }

    /// The centres of the pegs of `row` whose x lies in `left..=right`.
    #[inline]
    pub fn pegs_between(&self, row: i32, left: f64, right: f64) -> impl Iterator<Item = Vec2> {
        let shift = f64::from(row & 1) * 0.5;
        let per_unit = self.spacing.recip();
        let first = -floor(shift - (left - self.origin.x).max(-self.half_width) * per_unit);
        let last = floor((right - self.origin.x).min(self.half_width) * per_unit - shift);
        let (x, y, spacing) = (self.origin.x, self.row_y(row), self.spacing);
        (first..last + 1).map(move |column| Vec2::new(x + (f64::from(column) + shift) * spacing, y))
    }

    /// The first peg that the flight's centre comes within `reach` of before `until`, and when,
    /// as nearly as `settled` asks of [`disc_contact_to`].
    ///
    /// A peg can only be touched while the centre is inside its row's band, `reach` either side of
    /// the row. The flight meets the bands in order, up and then down, and the stretch of x that it
    /// covers inside one holds few pegs, most often one or none.
    #[inline]
    pub fn first_peg(
        &self,
        flight: &Flight,
        gravity: f64,
        (reach, settled): (f64, f64),
        mut until: f64,
    ) -> Option<(f64, Vec2)> {
        let (y, rise) = (flight.position.y, flight.velocity.y);
        let (per_gravity, per_row) = (gravity.recip(), self.row_height().recip());
        let apex_time = rise * per_gravity;
        let apex = y + 0.5 * rise * apex_time;
        let from_apex = |height: f64| (2.0 * per_gravity * (apex - height).max(0.0)).sqrt();
        let mut first = None;
        let mut search = |row: i32, enter: f64, leave: f64| {
            let (enter, leave) = (enter.max(0.0), leave.min(until));
            if enter <= leave {
                let (a, b) = (flight.velocity.x * enter, flight.velocity.x * leave);
                let x = flight.position.x;
                for peg in self.pegs_between(row, x + a.min(b) - reach, x + a.max(b) + reach) {
                    let during = (enter, leave.min(until));
                    if let Some(time) =
                        disc_contact_to(settled, flight, gravity, (peg, reach), during)
                    {
                        (until, first) = (time, Some(peg));
                    }
                }
            }
            enter <= until
        };

        let row_below = |height: f64| floor((height - self.origin.y) * per_row);
        let mut falling_from = row_below(y + reach).min(self.rows - 1);
        if rise > 0.0 {
            let highest = row_below(apex + reach).min(self.rows - 1);
            falling_from = row_below(apex - reach).min(self.rows - 1);
            for row in row_below(y - reach).saturating_add(1).max(0)..highest + 1 {
                let outer = from_apex(self.row_y(row) - reach);
                // A band that holds the apex is crossed up and down in one stretch.
                let holds_apex = row > falling_from;
                let leave = if holds_apex { outer } else { -from_apex(self.row_y(row) + reach) };
                if !search(row, apex_time - outer, apex_time + leave) {
                    break;
                }
            }
        }
        for row in (0..falling_from + 1).rev() {
            let enter = apex_time + from_apex(self.row_y(row) + reach);
            if !search(row, enter, apex_time + from_apex(self.row_y(row) - reach)) {
                break;
            }
        }
        first.map(|peg| (until, peg))
    }
}
