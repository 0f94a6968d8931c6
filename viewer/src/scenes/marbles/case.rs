//! The case of a closed box: a frame round a pane, standing on the keyboard.

use super::moment::Moment;
use crate::draw::{Canvas, Rect, Rgba};

/// The thickness of the frame, and the room that it takes with the space round it, in marble radii.
const THICKNESS: f64 = 0.6;
pub(super) const MARGIN: f64 = 1.1;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let (style, radius) = (moment.style(), moment.take.marble_radius);
    let scene = moment.stage.framing.scene;
    let inside = Rect { y0: scene.y0, ..scene.inflate(-MARGIN * radius, -MARGIN * radius) };
    let (pane, width) = (moment.view.pixels(inside), THICKNESS * moment.radius());
    if !moment.is_overlay {
        let tint = style.inks.line;
        canvas.slab(pane, 0.0, tint.faded(0.05), tint.faded(0.2));
    }
    // The sides go on down beside the keys, as a piano's cheeks do.
    let foot = pane.y1 + moment.placement.key_length * moment.view.scale;
    let (light, dark) = (style.hopper.lighter(0.15), style.hopper.darker(0.4));
    let keys = moment.take.targets.first().zip(moment.take.targets.last());
    let cheeks = keys.map(|(low, high)| [low.left, high.right].map(|x| moment.view.at(x, 0.0).x));
    if let Some([left, right]) = cheeks {
        for (from, to) in [(pane.x0 - width, left), (right, pane.x1 + width)] {
            canvas.slab(Rect::new(from, pane.y1, to, foot), 0.0, dark, dark.mix(Rgba::BLACK, 0.4));
        }
    }
    for left in [pane.x0 - width, pane.x1] {
        canvas.slab(
            Rect::new(left, pane.y0 - 0.5 * width, left + width, pane.y1),
            0.0,
            light,
            dark,
        );
    }
    let lid = Rect::new(pane.x0 - width, pane.y0 - width, pane.x1 + width, pane.y0);
    canvas.slab(lid, 0.4 * width, light.lighter(0.2), light);
}
