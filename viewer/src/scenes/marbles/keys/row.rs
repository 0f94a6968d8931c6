//! A keyboard in the frame, and the parts that keys and bars have in common.

use crate::draw::{Align, Canvas, Offset, Point, Rect, Rgba, TextStyle};
use crate::scenes::marbles::moment::Moment;
use crate::scenes::marbles::strikes::Light;

/// A keyboard as it lies in the frame at one moment.
pub(super) struct Row<'a> {
    pub moment: &'a Moment<'a>,
    pub lowest: i32,
    pub keys: i32,
    pub area: Rect,
    /// The pixels to a semitone.
    pub slot: f64,
}

impl Row<'_> {
    pub fn pitch(&self, index: i32) -> i32 {
        self.lowest + index
    }

    pub fn light(&self, index: i32) -> Option<Light> {
        let target = usize::try_from(index).ok().filter(|_| index < self.keys)?;
        self.moment.stage.strikes.light(target, self.moment.time)
    }

    /// The pixels between two places along the row, in slots, and two depths down it, in pixels.
    pub fn part(&self, [left, right]: [f64; 2], [near, far]: [f64; 2]) -> Rect {
        let Rect { x0, y0, .. } = self.area;
        Rect::new(x0 + left * self.slot, y0 + near, x0 + right * self.slot, y0 + far)
    }

    /// Writes a key's name with its baseline at `foot`: every key's if the look asks, else each C's.
    pub fn label(&self, canvas: &mut Canvas, index: i32, foot: Point, width: f64, colour: Rgba) {
        let pitch = self.pitch(index);
        let name = match pitch.rem_euclid(12) {
            0 => format!("C{}", pitch / 12 - 1),
            _ if self.moment.look.note_names => note_name(pitch).into(),
            _ => return,
        };
        let size = (0.46 * width).min(0.14 * self.area.height());
        canvas.text(&name, foot, TextStyle::new(size, colour).align(Align::Centre).gliding());
    }

    /// The polished floor, from side to side and down to the foot of the frame, which mirrors the keys.
    pub fn draw_apron(&self, canvas: &mut Canvas) {
        let (style, placement) = (self.moment.style(), &self.moment.placement);
        let foot = self
            .moment
            .unmoved()
            .y1
            .max(canvas.area().y1.min(self.area.y1 + placement.frame.height));
        let apron = Rect { y0: self.area.y1 - 1.0, y1: foot, ..canvas.area() };
        if self.moment.is_overlay {
            return;
        }
        let floor =
            if style.is_outlined() { style.case } else { style.inks.sky.mix(style.case, 0.3) };
        canvas.slab(apron, 0.0, style.case.mix(floor, 0.5), floor);
        let depth = self.area.height();
        let sheen = if style.is_outlined() { 0.0 } else { 0.1 };
        let mirrored =
            Rect { y0: self.area.y1 + 0.03 * depth, y1: self.area.y1 + 0.6 * depth, ..self.area };
        canvas.slab(mirrored, 0.0, style.ivory.faded(sheen), style.ivory.faded(0.0));
        canvas.blended(style.light, |canvas| {
            for (index, light) in (0..self.keys).filter_map(|it| Some((it, self.light(it)?))) {
                let centre =
                    Point::new(self.area.x0 + (f64::from(index) + 0.5) * self.slot, self.area.y1);
                let strength = style.bloom.min(1.0) * (0.45 * light.held + 0.3 * light.flare);
                canvas.oval_glow(
                    centre,
                    Offset::new(2.2 * self.slot, depth),
                    light.colour.faded(strength),
                );
            }
        });
    }

    /// A strip along the keys' far ends, which shines while the sustain pedal is down.
    pub fn draw_pedal(&self, canvas: &mut Canvas) {
        let (style, accent) = (self.moment.style(), self.moment.accent());
        let (down, warm) = (self.moment.stage.strikes.pedal(self.moment.time), style.inks.warm);
        let strip = Rect { y1: self.area.y0 + 0.26 * accent, ..self.area };
        canvas.rect(strip, style.inks.line.mix(warm.lighter(0.25), down));
        canvas.blended(style.light, |canvas| {
            let haze = Rect { y0: strip.y0 - 1.6 * accent, y1: strip.y0, ..strip };
            canvas.slab(haze, 0.0, warm.faded(0.0), warm.faded(0.2 * down * style.bloom));
        });
    }
}

pub(in crate::scenes::marbles) fn is_black(pitch: i32) -> bool {
    matches!(pitch.rem_euclid(12), 1 | 3 | 6 | 8 | 10)
}

pub(super) fn note_name(pitch: i32) -> &'static str {
    ["C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "G♯", "A", "B♭", "B"][pitch.rem_euclid(12) as usize]
}

/// Black or white, whichever reads on `ground`.
pub(super) fn ink_on(ground: Rgba) -> Rgba {
    if ground.luma() > 0.42 { Rgba::BLACK.faded(0.5) } else { Rgba::WHITE.faded(0.6) }
}
