//! A piano's keys.

use super::row::{Row, ink_on, is_black};
use crate::draw::{Canvas, Point, Rect, Rgba};
use crate::scenes::marbles::strikes::Light;

/// The length of a black key, as a share of a white one's: 95 mm to 150.
const BLACK_LENGTH: f64 = 0.63;
/// The dark line between two white keys, in slots.
const GAP: f64 = 0.075;
/// The front edge of a key, which is hidden as the key sinks, as a share of a white key's length.
const LIP: f64 = 0.05;

pub(super) fn draw(canvas: &mut Canvas, row: &Row) {
    let (style, length) = (row.moment.style(), row.area.height());
    // A black key at either end lies over a part of the white key beyond it.
    let whites = || (-1..=row.keys).filter(|&index| !is_black(row.pitch(index)));
    let blacks = || (0..row.keys).filter(|&index| is_black(row.pitch(index)));
    let faces: Vec<_> =
        whites().filter_map(|index| Some((index, white_key(canvas, row, index)?))).collect();
    if !style.is_outlined() {
        for index in blacks() {
            let (left, raised) =
                (f64::from(index), 1.0 - row.light(index).map_or(0.0, |it| it.held));
            let sides = [left + 0.15, (left + 1.05 + 0.2 * raised).min(f64::from(row.keys) - 0.2)];
            let shadow =
                row.part(sides, [0.3 * row.slot, (BLACK_LENGTH + 0.025 * raised) * length]);
            canvas.blurred(shadow, 0.2 * row.slot, 0.4 * row.slot, Rgba::BLACK.faded(0.36));
        }
    }
    let tops: Vec<_> = blacks().map(|index| (index, black_key(canvas, row, index))).collect();
    for (index, (face, colour)) in faces.into_iter().chain(tops) {
        if face.width() > 0.6 * row.slot && (0..row.keys).contains(&index) {
            let width = face.width().max(1.1 * row.slot);
            let foot = Point::new(face.center().x, face.y1 - (0.3 * width).min(0.07 * length));
            row.label(canvas, index, foot, width, ink_on(colour));
        }
    }
}

/// Draws a white key, if any of it is in the row, and gives its face and the colour of its front.
fn white_key(canvas: &mut Canvas, row: &Row, index: i32) -> Option<(Rect, Rgba)> {
    let (style, length, light) = (row.moment.style(), row.area.height(), row.light(index));
    let [left, right] =
        front(row.pitch(index)).map(|edge| (f64::from(index) + edge).clamp(0.0, row.keys.into()));
    let sides = Some([left + 0.5 * GAP, right - 0.5 * GAP]).filter(|[left, right]| left < right)?;
    let (corner, lip) = (0.16 * row.slot, LIP * length);
    let sunk = 0.8 * lip * light.map_or(0.0, |light| light.held);
    let face = row.part(sides, [sunk, length - lip + sunk]);
    if style.is_outlined() {
        return Some((face, outlined(canvas, row, face, style.ivory, light)));
    }
    let [back, near] = lit([style.ivory.mix(style.case, 0.42), style.ivory], light);
    canvas.rounded(
        row.part(sides, [length - 2.0 * lip, length - 0.1 * lip]),
        corner,
        near.darker(0.4),
    );
    canvas.slab(face, corner, back, near);
    Some((face, near))
}

fn black_key(canvas: &mut Canvas, row: &Row, index: i32) -> (Rect, Rgba) {
    let (style, length, light) = (row.moment.style(), row.area.height(), row.light(index));
    let (left, corner, lip) = (f64::from(index), 0.13 * row.slot, 1.3 * LIP * length);
    let sunk = 0.65 * lip * light.map_or(0.0, |light| light.held);
    let body = row.part([left, left + 1.0], [0.0, BLACK_LENGTH * length]);
    if style.is_outlined() {
        let face = Rect { y0: body.y0 + sunk, y1: body.y1 + sunk, ..body };
        return (face, outlined(canvas, row, face, style.ebony, light));
    }
    let [back, near] = lit([style.ebony.darker(0.5), style.ebony.lighter(0.05)], light);
    let face = row.part([left + 0.13, left + 0.87], [sunk, BLACK_LENGTH * length - lip + sunk]);
    canvas.rounded(body, corner, near.darker(0.62));
    let slope = Rect { y0: face.y1 - corner, y1: body.y1 - 0.1 * lip, ..face };
    canvas.slab(slope, corner, near.lighter(0.16), near.darker(0.55));
    canvas.slab(face, corner, back, near);
    (face, near)
}

/// Draws a key as a line round the case's colour, and gives the colour inside it.
pub(super) fn outlined(
    canvas: &mut Canvas,
    row: &Row,
    face: Rect,
    line: Rgba,
    light: Option<Light>,
) -> Rgba {
    let (case, width) =
        (row.moment.style().case, (0.07 * row.slot).min(0.012 * row.area.height()).max(1.0));
    let [back, near] = lit([case, case.mix(line, 0.1)], light);
    let [dim, bright] = lit([case.mix(line, 0.4), case.mix(line, 0.8)], light);
    canvas.slab(face, 0.2 * row.slot, dim, bright);
    canvas.slab(face.inflate(-width, -width), (0.2 * row.slot - width).max(0.0), back, near);
    near
}

/// The sides of a white key's front, from the left of its own slot.
///
/// As on a real piano, C to E share five slots equally, and F to B share seven.
pub(in crate::scenes::marbles) fn front(pitch: i32) -> [f64; 2] {
    let (into_group, width) = match pitch.rem_euclid(12) {
        class @ 0..5 => (class, 5.0 / 3.0),
        class => (class - 5, 7.0 / 4.0),
    };
    let left = f64::from(into_group / 2) * width - f64::from(into_group);
    [left, left + width]
}

/// The colours of a key's far end and its near one under `light`. The far end flashes at the
/// strike, and keeps a tint for as long as the pedal holds the note.
pub(super) fn lit([back, near]: [Rgba; 2], light: Option<Light>) -> [Rgba; 2] {
    let Some(Light { colour, held, sounding, flare, loudness, .. }) = light else {
        return [back, near];
    };
    let hot = colour.lighter((0.3 + 0.45 * loudness) * flare);
    [back.mix(hot, held.max(0.7 * sounding)), near.mix(colour.darker(0.14 * (1.0 - flare)), held)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_fronts_tile_the_keyboard_and_each_covers_its_own_slot() {
        let mut edge = 0.0;
        for pitch in (0..36).filter(|&pitch| !is_black(pitch)) {
            let [left, right] = front(pitch);
            assert!((f64::from(pitch) + left - edge).abs() < 1e-12, "pitch {pitch}");
            assert!(left <= 0.0 && right >= 1.0 - 1e-12, "pitch {pitch}");
            edge = f64::from(pitch) + right;
        }
        assert_eq!(edge, 36.0);
    }
}
