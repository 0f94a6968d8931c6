//! A take at one time, from one point of view: all that drawing needs.

use retrograde_core::Take;
use retrograde_show::look::{Layer, Look};

use super::camera::{Placement, View};
use super::stage::Stage;
use crate::draw::{Inks, Rect, Rgba, Size};
use crate::scenes::style::Style;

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
    /// Whether it is to be laid over another picture, and so has no floor, backboard or ruled lines.
    pub is_overlay: bool,
}

impl<'a> Moment<'a> {
    /// The scene at a take time, framed for `size` pixels.
    pub fn new(take: &'a Take, stage: &'a Stage, look: &'a Look, size: Size, time: f64) -> Self {
        let placement =
            stage.camera.place(take, stage.framing.place(size, look, &stage.style), time);
        let view = stage.camera.view(take, &placement, time);
        let is_overlay = stage.style.is_keyed() || !look.shows(Layer::Ground);
        Self { take, stage, look, view, time, placement, is_overlay }
    }

    /// Where it shows what would fill the frame if the camera had not moved.
    pub fn unmoved(&self) -> Rect {
        self.view.pixels(self.placement.whole.seen(self.placement.frame))
    }

    /// This run, and then the one that stands beside it, if one does.
    pub(super) fn runs(&self) -> impl Iterator<Item = Self> {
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
    pub(super) fn zoom(&self) -> f64 {
        self.view.scale / self.placement.whole.scale
    }

    /// The length by which effects are sized, in pixels: a marble's radius, unless that would make
    /// them too small to see on a phone, or too large for the frame.
    pub(super) fn accent(&self) -> f64 {
        let side = self.placement.frame.min_side() * self.zoom();
        self.radius().max(ACCENTS.0 * side).min(ACCENTS.1 * side)
    }

    /// How far the marbles' colours are washed out. A picture's must be its own, whatever the theme.
    pub(super) fn pallor(&self) -> f64 {
        if self.stage.mosaic { 0.0 } else { self.style().pallor }
    }

    /// The colour of a marble's trail, glow and strike. Only a picture's differs from its own.
    pub(super) fn light_of(&self, colour: Rgba) -> Rgba {
        if self.stage.mosaic { self.style().light_of(colour) } else { colour }
    }

    /// Whether the scene reaches from one side of the frame to the other, while the camera is at rest.
    pub(super) fn fills_width(&self) -> bool {
        let width = self.stage.framing.scene.width() * self.placement.whole.scale;
        width >= 0.98 * self.placement.frame.width
    }

    pub(super) fn style(&self) -> &'a Style {
        &self.stage.style
    }

    pub fn inks(&self) -> Inks {
        self.style().inks
    }
}
