//! A board that someone has drawn, in a scenario or in a drawing program.

use retrograde_core::Vec2;
use retrograde_core::design::Plan;
use retrograde_show::look::{BoardPicture, Colour};

/// The pegs, walls and spouts of a drawing, in its own units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawnBoard {
    pub plan: Plan,
    /// How each peg and each wall looks.
    pub peg_looks: Vec<PartLook>,
    pub wall_looks: Vec<PartLook>,
    /// Its artwork, each picture with the index of the scenario's part that it belongs to.
    pub pictures: Vec<(Option<usize>, BoardPicture)>,
    /// For each part of the plan, the index of the scenario's part that it comes from.
    pub origins: Vec<Option<usize>>,
    pub axes: Axes,
}

/// How a peg or a wall looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PartLook {
    /// `None` leaves it to the theme.
    pub colour: Option<Colour>,
    /// Whether a picture shows it, so that nothing more need be drawn.
    pub is_pictured: bool,
}

impl DrawnBoard {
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Axes {
    /// What they call the lower left corner of the page.
    pub corner: Vec2,
    pub is_y_down: bool,
}

impl Axes {
    /// A design's own axes.
    pub const UPWARDS: Self = Self { corner: Vec2::new(0.0, 0.0), is_y_down: false };

    /// The same axes on another page, on which all that was drawn lies further by `offset`.
    pub fn shifted(self, offset: Vec2) -> Self {
        let y = if self.is_y_down { -offset.y } else { offset.y };
        Self { corner: self.corner - Vec2::new(offset.x, y), ..self }
    }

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
