//! The planned camera by itself, for a program that draws a take in its own way.

use retrograde_core::{Take, Vec2};
use retrograde_show::look::Look;
use retrograde_show::{Show, Subject};

use super::marbles::{Moment, Stage};
use crate::draw::Size;

/// What the camera of a show sees at any time, in a frame of the show's own shape.
pub struct CameraPath<'a> {
    take: &'a Take,
    look: &'a Look,
    stage: Stage,
    frame: Size,
}

/// The part of the board's plane that fills the frame, in the take's units with y pointing up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldOfView {
    /// The point in the middle of the frame.
    pub centre: Vec2,
    /// The width and the height.
    pub size: Vec2,
}

impl<'a> CameraPath<'a> {
    /// Plans the camera of a show. The blocks have none.
    pub fn of(Show { subject, presentation }: &'a Show) -> Option<Self> {
        let Subject::Marbles(take) = subject else { return None };
        let (width, height) = presentation.export.size;
        let (stage, frame) =
            (Stage::new(take, presentation), Size::new(width.into(), height.into()));
        Some(Self { take, look: &presentation.look, stage, frame })
    }

    /// What it sees at a take time.
    pub fn at(&self, time: f64) -> FieldOfView {
        let view = Moment::new(self.take, &self.stage, self.look, self.frame, time).view;
        let seen = view.seen(self.frame);
        let centre = Vec2::new(seen.center().x, seen.center().y);
        FieldOfView { centre, size: Vec2::new(seen.width(), seen.height()) }
    }
}
