//! What marbles strike: a row of keys or bars a semitone apart, a solo's bars, or plain pads.

mod bars;
mod bursts;
mod piano;
mod row;
mod solo;

use retrograde_show::look::{Keys, Layer};

use super::base::{Base, Keyboard};
use super::moment::Moment;
use crate::draw::Canvas;
pub(super) use bursts::{draw_beams, draw_bursts};
pub(super) use piano::front;
use row::Row;
pub(super) use row::is_black;
pub(super) use solo::{draw_solo_bars, draw_solo_wall};

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment, keyboard: &Keyboard) {
    let sides = [keyboard.left, keyboard.left + keyboard.slot * keyboard.keys() as f64];
    let row = Row {
        moment,
        lowest: keyboard.lowest.into(),
        keys: keyboard.keys() as i32,
        area: moment
            .view
            .area(sides, [keyboard.top() - moment.placement.key_length, keyboard.top()]),
        slot: keyboard.slot * moment.view.scale,
    };
    if matches!(moment.stage.base, Base::Keyboard(_)) && !moment.stage.is_pair {
        canvas.on(Layer::Ground, |canvas| row.draw_apron(canvas));
    }
    canvas.rect(row.area, moment.style().case);
    match moment.style().keys {
        Keys::Bars => bars::draw(canvas, &row),
        _ => piano::draw(canvas, &row),
    }
    row.draw_pedal(canvas);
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
        canvas.slab(area, 0.5 * moment.radius(), colour, colour.darker(0.3));
    }
}
