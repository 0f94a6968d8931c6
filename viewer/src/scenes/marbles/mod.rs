//! The one description of the picture: a pure function of a show, a time and a view.
//!
//! Shapes of one kind are drawn together, which the window paints in one call.
//!
//! It comes in layers: the ground, the backdrop, the action and the title.
//! The exporter paints the backdrop again only when the camera moves.

mod bins;
mod board;
mod bodies;
mod flashes;
mod framing;
#[cfg(feature = "window")]
mod inspection;
mod keyboard;
mod stage;
mod strikes;
mod title;
mod view;

use retrograde_core::Take;
use retrograde_show::look::Look;

use crate::draw::{Canvas, Inks, Size};
#[cfg(feature = "window")]
pub(crate) use bodies::source_colour;
pub(crate) use stage::Stage;
pub(crate) use view::View;

/// A take at one time, from one point of view.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub take: &'a Take,
    /// What was worked out from `take`.
    pub stage: &'a Stage,
    pub look: &'a Look,
    pub view: View,
    /// The take time.
    pub time: f64,
}

impl<'a> Moment<'a> {
    /// The scene at a take time, framed for `size` pixels.
    pub fn new(take: &'a Take, stage: &'a Stage, look: &'a Look, size: Size, time: f64) -> Self {
        Self { take, stage, look, view: stage.framing.view(size, time), time }
    }

    /// Draws what depends on the view but not on the time, apart from the ground.
    pub fn draw_backdrop(&self, canvas: &mut Canvas) {
        board::draw(canvas, self);
    }

    /// Draws all that moves.
    pub fn draw_action(&self, canvas: &mut Canvas) {
        board::draw_target_lights(canvas, self);
        if self.look.flashes {
            flashes::draw_pegs(canvas, self);
        }
        bodies::draw(canvas, self);
        if self.look.flashes {
            flashes::draw_sparks(canvas, self);
        }
        match &self.stage.base {
            stage::Base::Keyboard(keyboard) => keyboard.draw(canvas, self),
            stage::Base::Bins(bins) => bins.draw_curve(canvas, self),
            stage::Base::Pads => board::draw_pads(canvas, self),
            stage::Base::Air => self.draw_turn(canvas),
        }
    }

    /// A marble's radius in pixels.
    pub fn radius(&self) -> f64 {
        self.take.marble_radius * self.view.scale
    }

    pub fn inks(&self) -> Inks {
        Inks::of(self.look.theme)
    }
}

/// Fills the frame with the theme's ground.
pub(crate) fn draw_ground(canvas: &mut Canvas, inks: &Inks) {
    canvas.slab(canvas.area(), 0.0, inks.sky, inks.horizon);
}

/// 1 until `age` is 0, then falling quickly and easing into 0 at `life`.
fn dying(age: f64, life: f64) -> f64 {
    (1.0 - age / life).clamp(0.0, 1.0).powi(2)
}

/// 0 until `share` is 0, then easing up to 1 as it reaches 1.
fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
