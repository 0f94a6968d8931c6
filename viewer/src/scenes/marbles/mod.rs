//! The one description of the picture: a pure function of a show, a time and a view.
//!
//! Shapes of one kind are drawn together, which the window paints in one call.
//!
//! Between the ground and the logo it comes in layers: the backdrop, the action and the title.
//! The exporter paints the backdrop again only when the camera moves.

mod bins;
mod board;
mod bodies;
mod camera;
mod flashes;
mod hoppers;
#[cfg(feature = "window")]
mod inspection;
mod keys;
mod stage;
mod title;

use retrograde_core::Take;
use retrograde_show::look::Look;

use super::style::Style;
use crate::draw::{Canvas, Inks, Rect, Size};
#[cfg(feature = "window")]
pub(crate) use bodies::source_colour;
use camera::Placement;
pub(crate) use camera::View;
use stage::Base;
pub(crate) use stage::Stage;

/// The least and the greatest size of effects, as shares of the frame's shorter side.
const ACCENTS: (f64, f64) = (0.008, 0.017);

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
    /// How the scene lies in the frame while the camera is at rest.
    pub placement: Placement,
}

impl<'a> Moment<'a> {
    /// The scene at a take time, framed for `size` pixels.
    pub fn new(take: &'a Take, stage: &'a Stage, look: &'a Look, size: Size, time: f64) -> Self {
        let placement = stage.framing.place(size, look);
        let view = stage.camera.view(take, &placement, time);
        Self { take, stage, look, view, time, placement }
    }

    /// Where it shows what would fill the frame if the camera had not moved.
    pub fn unmoved(&self) -> Rect {
        self.view.pixels(self.placement.whole.seen(self.placement.frame))
    }

    /// Draws what depends on the view but not on the time, apart from the ground.
    pub fn draw_backdrop(&self, canvas: &mut Canvas) {
        board::draw_squares(canvas, self);
        self.runs().for_each(|run| board::draw(canvas, &run));
    }

    /// Draws all that moves.
    pub fn draw_action(&self, canvas: &mut Canvas) {
        self.runs().for_each(|run| run.draw_run(canvas));
    }

    fn draw_run(&self, canvas: &mut Canvas) {
        let (base, flashes) = (&self.stage.base, self.look.flashes);
        keys::draw_beams(canvas, self);
        if flashes {
            flashes::draw_pegs(canvas, self);
        }
        if let Base::Finale(keyboard, _) = base {
            keyboard.draw(canvas, self);
        }
        bodies::draw(canvas, self);
        if flashes {
            flashes::draw_sparks(canvas, self);
        }
        match base {
            Base::Keyboard(keyboard) => keyboard.draw(canvas, self),
            Base::Bins(bins) => bins.draw_curve(canvas, self),
            Base::Pads => keys::draw_pads(canvas, self),
            Base::Air => self.draw_turn(canvas),
            Base::Finale(..) => {}
        }
        keys::draw_bursts(canvas, self);
        hoppers::draw(canvas, self);
    }

    /// This run, and then the one that stands beside it, if one does.
    fn runs(&self) -> impl Iterator<Item = Self> {
        let beside = self.stage.beside.as_deref().map(|(take, stage)| {
            let origin = self.view.origin + self.placement.beside * self.view.scale;
            Self { take, stage, view: View { origin, ..self.view }, ..*self }
        });
        std::iter::once(*self).chain(beside)
    }

    /// A marble's radius in pixels.
    pub fn radius(&self) -> f64 {
        self.take.marble_radius * self.view.scale
    }

    /// How many times larger things are than while the camera is at rest.
    fn zoom(&self) -> f64 {
        self.view.scale / self.placement.whole.scale
    }

    /// The length by which effects are sized, in pixels: a marble's radius, unless that would make
    /// them too small to see on a phone, or too large for the frame.
    fn accent(&self) -> f64 {
        let side = self.placement.frame.min_side() * self.zoom();
        self.radius().max(ACCENTS.0 * side).min(ACCENTS.1 * side)
    }

    fn style(&self) -> &'a Style {
        &self.stage.style
    }

    pub fn inks(&self) -> Inks {
        self.style().inks
    }
}
