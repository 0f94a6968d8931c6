//! The fixed parts: pegs, walls and pads, and the light that struck targets throw.

use super::stage::Base;
use super::strikes::Light;
use super::{Moment, eased};
use crate::draw::{Canvas, Offset, Rgba};

/// Pegs are flat dots under this radius in pixels, where shading would be lost.
const SHADED_FROM: f64 = 3.0;
/// The share of the scene's height, from its top, over which the board fades into the sky.
const HAZE: f64 = 0.4;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    draw_walls(canvas, moment);
    let (view, inks, scene) = (&moment.view, moment.inks(), moment.stage.framing.scene);
    for peg in &moment.take.pegs {
        let clear = eased((scene.y1 - peg.centre.y) / (HAZE * scene.height()));
        let colour = inks.peg.faded(1.0 - 0.55 * (1.0 - clear) * inks.glow);
        let radius = peg.radius * view.scale;
        let gloss = 0.3 * eased(radius / SHADED_FROM - 0.5);
        canvas.ball(view.pixel(peg.centre), radius, colour, gloss);
    }
}

fn draw_walls(canvas: &mut Canvas, moment: &Moment) {
    let (view, inks) = (&moment.view, moment.inks());
    let width = (0.22 * moment.radius()).max(0.6);
    let frame = canvas.area().inflate(-1.0, -1.0);
    for wall in &moment.take.walls {
        let (from, to) = (view.pixel(wall.from), view.pixel(wall.to));
        // Where the frame's edge is the wall, a line would be half lost and only look like dirt.
        if from.x.max(to.x) > frame.x0 && from.x.min(to.x) < frame.x1 {
            canvas.line(from, to, width, inks.line);
        }
    }
    if let Base::Bins(bins) = &moment.stage.base {
        bins.draw_floor(canvas, moment);
    }
}

/// The beam and the flare above each struck key or pad.
pub(super) fn draw_target_lights(canvas: &mut Canvas, moment: &Moment) {
    let is_keyboard = match moment.stage.base {
        Base::Keyboard(_) => true,
        Base::Pads => false,
        Base::Bins(_) | Base::Air => return,
    };
    let (radius, glow) = (moment.radius(), moment.inks().glow);
    for (index, target) in moment.take.targets.iter().enumerate() {
        let Some(Light { colour, held, flare }) = moment.stage.strikes.light(index, moment.time)
        else {
            continue;
        };
        let centre = moment.view.at(target.left.midpoint(target.right), target.y);
        let pool = Offset::new(15.0 + 9.0 * flare, 13.0 + 7.0 * flare) * radius;
        canvas.oval_glow(centre, pool, colour.faded(glow * (0.24 * held + 0.36 * flare)));
        // A keyboard hides the lower half of a beam. Under a pad it would show.
        let height = if is_keyboard { 26.0 + 10.0 * flare } else { 3.4 };
        let beam = Offset::new(3.4, height) * radius;
        canvas.oval_glow(centre, beam, colour.faded(glow * (0.6 * held + 0.4 * flare)));
        let core = Offset::new(7.0, 2.6) * radius;
        canvas.oval_glow(centre, core, colour.mix(Rgba::WHITE, 0.6).faded(1.4 * glow * flare));
    }
}

/// Targets that are not a keyboard, each as a bar that dips and lights up.
pub(super) fn draw_pads(canvas: &mut Canvas, moment: &Moment) {
    let (radius, inks) = (moment.take.marble_radius, moment.inks());
    for (index, target) in moment.take.targets.iter().enumerate() {
        let light = moment.stage.strikes.light(index, moment.time);
        let colour = light.map_or(inks.muted, |light| inks.muted.mix(light.colour, light.held));
        let top = target.y - light.map_or(0.0, |light| 0.6 * radius * light.held);
        let middle = target.left.midpoint(target.right);
        let half = (0.5 * (target.right - target.left) - 0.1 * radius).max(radius);
        let area = moment.view.area([middle - half, middle + half], [top - 1.6 * radius, top]);
        canvas.slab(area, 0.5 * moment.radius(), colour, colour.mix(Rgba::BLACK, 0.3));
    }
}
