//! The wall and the blocks, and a close-up of the gap that the small block rattles in.
//!
//! The model's blocks are points, so the sizes are symbols: the gaps between them are to scale.

use retrograde_core::blocks::{Contact, Pair};

use super::ruler::Ruler;
use super::{Bench, words};
use crate::draw::{Align, Canvas, Face, Offset, Point, Rect, Rgba, TextStyle};

/// How long a contact glows, in seconds, and in how many steps it fades.
const FLASH_SECONDS: f64 = 0.2;
const FLASH_STEPS: u32 = 8;
/// The small block is a blur when it crosses its gap several times in this many seconds.
const SHUTTER: f64 = 1.0 / 30.0;
/// How much of the large block the close-up shows, in the layout's units.
const CLOSE_UP_BLOCK: f64 = 15.0;

pub(super) fn draw(canvas: &mut Canvas, bench: &Bench, area: Rect, unit: f64) {
    let stage = Rect { x0: area.x0 + 1.6 * unit, y1: area.y1 - 10.5 * unit, ..area };
    let sides = sides(bench, (stage.height() - 3.5 * unit).min(0.22 * stage.width()));
    let positions = bench.moment.state.positions.map(|position| position.to_f64());
    let scale = (stage.width() - sides.small - sides.large - unit) / span(bench, positions.large);
    let stand = |left: f64, side: f64| Rect::new(left, stage.y1 - side, left + side, stage.y1);
    let small = stand(stage.x0 + positions.small * scale, sides.small);
    let large = stand(stage.x0 + sides.small + positions.large * scale, sides.large);

    draw_wall_and_floor(canvas, bench, stage, unit);
    // The scale reads the large block's face, which is drawn one small block further out.
    let origin = Point::new(stage.x0 + sides.small, stage.y1);
    let ruler = Ruler { origin, length: stage.x1 - origin.x - 2.0 * unit, scale };
    ruler.draw(canvas, &bench.inks, unit);
    draw_blocks(canvas, bench, Pair::new(small, large), stage.x0, unit);
    let lane = Rect { x0: stage.x0, y0: area.y1 - 6.2 * unit, y1: area.y1 - 2.8 * unit, ..area };
    draw_close_up(canvas, bench, lane, scale, unit);
}

fn draw_blocks(canvas: &mut Canvas, bench: &Bench, areas: Pair<Rect>, wall: f64, unit: f64) {
    let (inks, Pair { small, large }) = (&bench.inks, areas);
    let smear = inks.warm.faded(0.45 * blur(bench) * inks.glow);
    canvas.rounded(Rect { x0: wall, x1: large.x0, ..small }, 0.5 * unit, smear);
    let (masses, velocities) = (bench.film.run().setup().masses(), bench.velocities());
    let usual = usual_speed(bench);
    for (area, mass, velocity, colour) in [
        (small, masses.small, velocities.small, inks.warm),
        (large, masses.large, velocities.large, inks.accent),
    ] {
        draw_block(canvas, area, &words::figure(mass.reading(), 6), colour, unit);
        draw_arrow(canvas, area, velocity.to_f64() / usual, colour, unit);
    }
    let side = small.height().min(large.height());
    for (contact, x) in [(Contact::Wall, wall), (Contact::Block, large.x0)] {
        let colour = Rgba::WHITE.faded(0.9 * flash(bench, contact) * inks.glow);
        canvas.oval_glow(
            Point::new(x, small.y1 - 0.5 * side),
            side * Offset::new(0.3, 0.9),
            colour,
        );
    }
}

/// The sides of the blocks. The heavier grows with the logarithm of the ratio, towards `most`.
pub(super) fn sides(bench: &Bench, most: f64) -> Pair<f64> {
    let decades = bench.film.run().setup().mass_ratio().to_f64().log10();
    let light = 0.42 * most;
    let heavy = light + (most - light) * (decades.abs() / 6.0).tanh();
    if decades < 0.0 { Pair::new(heavy, light) } else { Pair::new(light, heavy) }
}

/// The distance that the stage shows. It widens smoothly rather than lose the large block.
pub(super) fn span(bench: &Bench, furthest: f64) -> f64 {
    let usual = 1.15 * bench.film.run().setup().positions().large.reading().to_f64();
    let wider = usual.max(furthest);
    wider * ((usual / wider).powi(12) + (furthest / wider).powi(12)).powf(1.0 / 12.0)
}

/// The large block's speed at the start or at the end, whichever is greater.
fn usual_speed(bench: &Bench) -> f64 {
    let run = bench.film.run();
    run.setup().velocities().large.reading().to_f64().abs().max(run.end().velocities.large.to_f64())
}

/// The collisions shown in the last so many seconds.
fn lately(bench: &Bench, seconds: f64) -> f64 {
    let from = if bench.backwards { bench.time } else { bench.time - seconds };
    bench.film.collisions_between(from, from + seconds)
}

/// From 0 while the eye can follow the small block, to 1 when it cannot.
fn blur(bench: &Bench) -> f64 {
    if bench.held { 0.0 } else { ((lately(bench, SHUTTER) - 1.0) / 4.0).clamp(0.0, 1.0) }
}

/// How brightly a contact glows, from 0 to 1.
fn flash(bench: &Bench, contact: Contact) -> f64 {
    let odd = &bench.count % 2u8 == 1;
    if bench.held {
        return f64::from(contact == bench.contact(odd));
    }
    // On the way back, the latest collision is the one above the count.
    let needed = if contact == bench.contact(odd != bench.is_reversed()) { 1.0 } else { 2.0 };
    let ages =
        (1..=FLASH_STEPS).map(|step| FLASH_SECONDS * f64::from(step) / f64::from(FLASH_STEPS));
    let lit = ages.filter(|&age| lately(bench, age) >= needed).count();
    (lit as f64 / f64::from(FLASH_STEPS)).powi(2)
}

fn draw_wall_and_floor(canvas: &mut Canvas, bench: &Bench, stage: Rect, unit: f64) {
    let (face, ink) = (stage.x0 - 0.15 * unit, bench.inks.muted);
    let top = stage.y0 + unit;
    for hatch in 0..((stage.y1 - top) / (1.4 * unit)) as u32 {
        let y = top + 1.4 * unit * f64::from(hatch);
        canvas.line((face, y), (face - 1.4 * unit, y + 1.4 * unit), 0.15 * unit, bench.inks.line);
    }
    let floor = stage.y1 + 0.15 * unit;
    canvas.path([(face, top), (face, floor), (stage.x1, floor)].map(Point::from), 0.3 * unit, ink);
}

fn draw_block(canvas: &mut Canvas, area: Rect, mass: &str, colour: Rgba, unit: f64) {
    canvas.slab(area, 0.5 * unit, colour.mix(Rgba::WHITE, 0.22), colour.mix(Rgba::BLACK, 0.12));
    let style =
        TextStyle::new(2.4 * unit, Rgba::BLACK.faded(0.8)).face(Face::Bold).align(Align::Centre);
    let style = style.fitted(mass, 0.84 * area.width());
    canvas.text(mass, area.center() + Offset::new(0.0, 0.36 * style.size), style);
}

/// An arrow over a block. Its length levels off, since speeds differ by many decades.
fn draw_arrow(canvas: &mut Canvas, block: Rect, velocity: f64, colour: Rgba, unit: f64) {
    let reach = 0.45 * block.width() * (1.2 * velocity).tanh();
    let barb = reach.clamp(-0.7 * unit, 0.7 * unit);
    let tip = Point::new(block.center().x + reach, block.y0 - 1.5 * unit);
    let colour = colour.faded(barb.abs() / (0.2 * unit) - 1.0);
    canvas.line((tip.x - 2.0 * reach, tip.y), tip, 0.28 * unit, colour);
    canvas.path(
        [tip - Offset::new(barb, barb), tip, tip - Offset::new(barb, -barb)],
        0.28 * unit,
        colour,
    );
}

/// The gap between the wall and the large block, always magnified to the same length.
fn draw_close_up(canvas: &mut Canvas, bench: &Bench, lane: Rect, stage_scale: f64, unit: f64) {
    let (inks, positions) = (&bench.inks, bench.moment.state.positions);
    let gap = Rect { x1: lane.x1 - CLOSE_UP_BLOCK * unit, ..lane };
    canvas.rect(gap, inks.panel);
    let scale = gap.width() / positions.large.to_f64();
    Ruler { origin: Point::new(lane.x0, lane.y1), length: gap.width(), scale }
        .draw(canvas, inks, unit);
    let blur = blur(bench);
    canvas.rect(gap, inks.warm.faded(0.22 * blur));
    canvas.rect(Rect { x0: gap.x1, ..lane }, inks.accent);
    canvas.rect(Rect { x0: lane.x0 - 0.3 * unit, x1: lane.x0, ..lane }, inks.muted);
    let label = format!("zoom × {}", words::figure(scale / stage_scale, 2));
    let style =
        TextStyle::new(1.35 * unit, Rgba::BLACK.faded(0.8)).face(Face::Bold).align(Align::Centre);
    let style = style.fitted(&label, lane.x1 - gap.x1 - unit);
    canvas.text(&label, (0.5 * (gap.x1 + lane.x1), lane.center().y + 0.36 * style.size), style);
    let x = lane.x0 + (positions.small / positions.large).to_f64() * (gap.width() - unit);
    canvas.rect(Rect { x0: x, x1: x + unit, ..lane }, inks.warm.faded(1.0 - 0.8 * blur));
}
