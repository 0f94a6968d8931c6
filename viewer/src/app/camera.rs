//! Zoom and pan, on top of the view that shows the whole scene.

use retrograde_core::Vec2;

use crate::draw::{Offset, Rect};
use crate::scenes::marbles::View;

/// Far enough out to see `naive` marbles leave.
const LEAST_ZOOM: f64 = 0.1;
/// Near enough to see one contact.
const MOST_ZOOM: f64 = 60.0;
/// The seconds in which the camera closes most of the gap to a followed marble.
const CHASE: f64 = 0.25;

/// How the user has moved the view. It holds no pixels, so it outlasts a change of window size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    zoom: f64,
    /// How far the middle of the frame has moved, in the board's units with y pointing down.
    shift: Offset,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, shift: Offset::ZERO }
    }
}

impl Camera {
    /// What it sees, where `whole` shows the whole scene in `frame`.
    pub fn view(&self, whole: View, frame: Rect) -> View {
        let from_middle = whole.origin - frame.center() - self.shift * whole.scale;
        View { origin: frame.center() + from_middle * self.zoom, scale: whole.scale * self.zoom }
    }

    /// Drags the picture by some pixels.
    pub fn pan(&mut self, drag: Offset, whole: View) {
        self.shift -= drag / (whole.scale * self.zoom);
    }

    /// Zooms, keeping still the point that is `from_middle` pixels from the middle of the frame.
    pub fn zoom(&mut self, factor: f64, from_middle: Offset, whole: View) {
        self.pan(-from_middle, whole);
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.pan(from_middle, whole);
    }

    /// Moves for `elapsed` seconds towards having `place` in the middle, if it is zoomed in. If not,
    /// it settles on the whole scene, where all of a path can be seen.
    pub fn chase(&mut self, place: Vec2, elapsed: f64, whole: View, frame: Rect) {
        let share = 1.0 - (-elapsed / CHASE).exp();
        if self.zoom <= 1.0 {
            self.shift *= 1.0 - share;
            return;
        }
        let pixel = self.view(whole, frame).pixel(place);
        self.pan((frame.center() - pixel) * share, whole);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Point;

    const FRAME: Rect = Rect::new(0.0, 0.0, 800.0, 600.0);
    const WHOLE: View = View { origin: Point::new(100.0, 500.0), scale: 10.0 };

    #[test]
    fn the_point_under_the_pointer_stays_there_through_zoom_and_drag() {
        let (mut camera, place) = (Camera::default(), Vec2::new(7.0, 31.0));
        let pointer = WHOLE.pixel(place);
        camera.zoom(3.0, pointer - FRAME.center(), WHOLE);
        camera.pan(Offset::new(40.0, -9.0), WHOLE);
        let view = camera.view(WHOLE, FRAME);
        assert_eq!(view.scale, 30.0);
        assert!(view.pixel(place).distance(pointer + Offset::new(40.0, -9.0)) < 1e-9);
    }

    #[test]
    fn a_chase_leaves_the_whole_scene_alone_but_centres_a_zoomed_one() {
        let (mut camera, place) = (Camera::default(), Vec2::new(-3.0, 8.0));
        camera.chase(place, 1.0, WHOLE, FRAME);
        assert_eq!(camera, Camera::default());
        camera.zoom(2.0, Offset::ZERO, WHOLE);
        (0..300).for_each(|_| camera.chase(place, 1.0 / 60.0, WHOLE, FRAME));
        assert!(camera.view(WHOLE, FRAME).pixel(place).distance(FRAME.center()) < 0.01);
    }
}
