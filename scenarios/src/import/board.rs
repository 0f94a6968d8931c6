//! A board that someone has drawn, in a scenario or in a drawing program.

use retrograde_core::Vec2;
use retrograde_core::design::Plan;
use retrograde_show::look::Colour;

/// The pegs, walls and spouts of a drawing, in its own units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawnBoard {
    pub plan: Plan,
    /// The colour of each peg and of each wall. `None` leaves it to the theme.
    pub peg_colours: Vec<Option<Colour>>,
    pub wall_colours: Vec<Option<Colour>>,
    pub axes: Axes,
}

impl DrawnBoard {
    /// Colours a plan, given the colour that a part has at a place on the page.
    pub fn new(plan: Plan, axes: Axes, colour: impl Fn(usize, Vec2) -> Option<Colour>) -> Self {
        let pegs = plan.pegs().iter().zip(plan.peg_parts());
        let walls = plan.walls().iter().zip(plan.wall_parts());
        Self {
            peg_colours: pegs.map(|(peg, &part)| colour(part, peg.centre)).collect(),
            wall_colours: walls
                .map(|(wall, &part)| colour(part, 0.5 * (wall.from + wall.to)))
                .collect(),
            plan,
            axes,
        }
    }

    pub fn page(&self) -> Page {
        Page { width: self.plan.size().x, axes: self.axes }
    }
}

/// The page that a board was drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Page {
    pub width: f64,
    pub axes: Axes,
}

/// How the author of a drawing counts places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes {
    /// What they call the lower left corner of the page.
    pub corner: Vec2,
    pub is_y_down: bool,
}

impl Axes {
    /// A design's own axes.
    pub const UPWARDS: Self = Self { corner: Vec2::new(0.0, 0.0), is_y_down: false };

    /// A place on the page, as its author would write it.
    pub fn describe(self, place: Vec2) -> String {
        let y = if self.is_y_down { -place.y } else { place.y };
        format!("({:.1}, {:.1})", self.corner.x + place.x, self.corner.y + y)
    }
}

/// The colour at `share` along a gradient, whose stops are in order of their own shares.
pub(crate) fn blend(stops: &[(f64, Colour)], share: f64) -> Option<Colour> {
    let next = stops.partition_point(|&(offset, _)| offset <= share);
    match (stops[..next].last(), stops.get(next)) {
        (Some(&(from, first)), Some(&(to, second))) => {
            Some(first.towards(second, (share - from) / (to - from)))
        }
        (before, after) => before.or(after).map(|&(_, colour)| colour),
    }
}
