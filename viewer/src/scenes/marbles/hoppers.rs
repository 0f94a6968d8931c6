//! The hopper over each spout. Marbles are released inside its neck, and drop out of the mouth.

use retrograde_core::Spout;

use super::hopper_shape::{BOWL, FLARE, HEAP, bounds, leaves_from};
use super::moment::Moment;
use crate::draw::{Canvas, Offset, Point, Rect, Rgba};
use crate::scenes::curves::{dying, eased};

/// Its round side is shaded in upright strips of about this many pixels, up to this many of them.
const FACET_WIDTH: f64 = 1.5;
const MOST_FACETS: f64 = 160.0;
/// The share of that shading which a spout of someone's artwork gets: just enough to look round.
const FLAT_RELIEF: f64 = 0.2;
/// How long the mouth glows with a marble that has been released, in seconds.
const GLOW_LIFE: f64 = 0.7;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let (style, radius) = (moment.style(), moment.radius());
    for (spout, heap) in moment.take.spouts.iter().zip(&moment.stage.heaps) {
        let whole = moment.view.pixels(bounds(spout, moment.take.marble_radius));
        let bowl = Rect { y0: whole.y0 + HEAP * radius, ..whole };
        draw_heap(canvas, moment, bowl, heap);
        let neck = Rect { y0: bowl.y0 + BOWL * radius, ..bowl.inflate(-FLARE * radius, 0.0) };
        let drawn = moment.stage.artwork.colour_of(spout, style.inks.horizon);
        let metal = drawn.unwrap_or(style.hopper);
        if style.is_outlined() {
            draw_outline(canvas, moment, bowl, neck, metal);
        } else {
            // A spout of someone's artwork keeps to its colour, as the flat shapes beside it do.
            let relief = if drawn.is_some() { FLAT_RELIEF } else { 1.0 };
            draw_solid(canvas, moment, [bowl, neck], (metal, relief));
        }
        if let Some((colour, strength)) = latest_release(moment, spout) {
            let (mouth, reach) = (Point::new(neck.center().x, neck.y1), 0.5 * neck.width());
            canvas.blended(style.light, |canvas| {
                let radii = Offset::new(reach + 2.0 * radius, 2.2 * radius);
                canvas.oval_glow(mouth, radii, colour.faded(0.8 * strength * style.bloom));
            });
        }
    }
}

/// Two rows of waiting marbles show over the rim, and sink out of sight as the hopper runs out.
fn draw_heap(canvas: &mut Canvas, moment: &Moment, bowl: Rect, heap: &[usize]) {
    /// From the rim's ends to the nearest marbles' centres, in radii, so that the bowl hides them.
    const INSET: f64 = 1.7;
    let (style, radius, marbles) = (moment.style(), moment.radius(), &moment.take.marbles);
    let across = (0.5 * (bowl.width() / radius) - INSET + 1.0).min(heap.len() as f64) as usize;
    let rows = [(across, HEAP - 1.0 - 3.0_f64.sqrt()), (across.saturating_sub(3), HEAP - 1.0)];
    let seen = &heap[..heap.len().min(rows[0].0 + rows[1].0)];
    let (Some(&last), Some(&first)) = (seen.first(), seen.last()) else { return };
    let (begins, ends) = (marbles[first].release() - GLOW_LIFE, marbles[last].release());
    let sunk = HEAP * eased((moment.time - begins) / (ends - begins));
    let places = rows.into_iter().flat_map(|(count, height)| {
        (0..count).map(move |place| (2.0 * place as f64 + 1.0 - count as f64, height - sunk))
    });
    for ((aside, height), &index) in places.zip(seen).filter(|((_, height), _)| *height > -1.0) {
        // The bowl narrows, and gathers them as they sink.
        let gathered = 1.0 - sunk * radius / bowl.width() * 2.0;
        let centre =
            Point::new(bowl.center().x + aside * gathered * radius, bowl.y0 - height * radius);
        let colour = Rgba::opaque(marbles[index].colour).lighter(moment.pallor());
        canvas.sphere(centre, radius, colour.darker(0.2), style.marbles);
        moment.stage.worn.draw(canvas, index, centre, radius, Rgba::WHITE.darker(0.2));
    }
}

/// `relief` is how strongly its round side is shaded, from 0 to 1.
fn draw_solid(
    canvas: &mut Canvas,
    moment: &Moment,
    [bowl, neck]: [Rect; 2],
    (metal, relief): (Rgba, f64),
) {
    let radius = moment.radius();
    let rim = Rect { y1: bowl.y0 + 0.55 * radius, ..bowl };
    let lip = Rect { y0: neck.y1 - 0.6 * radius, ..neck.inflate(0.2 * radius, 0.0) };
    let cone = Rect { y0: rim.y1 - 1.0, ..bowl.inflate(-0.3 * radius, 0.0) };
    let throat = Rect { y0: neck.y0 + 0.5, ..neck };
    draw_turned(canvas, [neck, Rect { y0: neck.y1, ..neck }], metal.darker(0.16), relief);
    let shaded = Rect { y1: neck.y0 + 1.2 * radius, ..neck };
    canvas.slab(shaded, 0.0, Rgba::BLACK.faded(0.35), Rgba::BLACK.faded(0.0));
    draw_turned(canvas, [cone, throat], metal.darker(0.08 * relief), relief);
    for band in [rim, lip] {
        draw_turned(canvas, [band, Rect { y0: band.y1, ..band }], metal.lighter(0.12), relief);
    }
}

/// A round part, from the upper edge of `top` down to the upper edge of `bottom`, lit from the left.
fn draw_turned(canvas: &mut Canvas, [top, bottom]: [Rect; 2], metal: Rgba, relief: f64) {
    let facets = (top.width() / FACET_WIDTH).clamp(2.0, MOST_FACETS) as u32;
    let at = |edge: Rect, facet: u32| {
        Point::new(
            edge.x0 + edge.width() * f64::from(facet.min(facets)) / f64::from(facets),
            edge.y0,
        )
    };
    for facet in 0..facets {
        let across = (f64::from(facet) + 0.5) / f64::from(facets);
        let band = |middle: f64, width: f64| (-((across - middle) / width).powi(2)).exp();
        let lit = 0.3 + 0.7 * band(0.32, 0.3) + 0.22 * band(0.92, 0.08);
        let colour = metal.darker(relief * (1.0 - lit)).lighter(relief * 0.32 * band(0.27, 0.09));
        // Each strip runs under the next, so that no seam shows between them.
        canvas.polygon(
            [at(top, facet), at(top, facet + 3), at(bottom, facet + 3), at(bottom, facet)],
            colour,
        );
    }
}

fn draw_outline(canvas: &mut Canvas, moment: &Moment, bowl: Rect, neck: Rect, metal: Rgba) {
    let style = moment.style();
    let cone = [(bowl.x0, bowl.y0), (bowl.x1, bowl.y0), (neck.x1, neck.y0), (neck.x0, neck.y0)]
        .map(Point::from);
    let (left, right) = (Point::new(neck.x0, neck.y1), Point::new(neck.x1, neck.y1));
    canvas.polygon(cone, style.case);
    canvas.rect(Rect { y0: neck.y0 - 1.0, ..neck }, style.case);
    let outline = [cone[0], cone[1], cone[2], right, left, cone[3], cone[0]];
    canvas.path(outline, 0.16 * moment.accent(), metal);
    canvas.line(cone[2], cone[3], 0.08 * moment.accent(), metal);
}

/// The colour of the marble that a spout last released, and how much of its glow is left.
fn latest_release(moment: &Moment, spout: &Spout) -> Option<(Rgba, f64)> {
    let marbles = moment.stage.in_sight(moment.time).map(|index| &moment.take.marbles[index]);
    let own = marbles.filter(|marble| leaves_from(marble, spout, moment.take.marble_radius));
    let recent = own.filter(|marble| moment.time - marble.release() < GLOW_LIFE);
    // Every recent marble has a say, so that a stream of them does not make the mouth flicker.
    let glows = recent.map(|marble| {
        let age = moment.time - marble.release();
        (Rgba::opaque(marble.colour), dying(age, GLOW_LIFE) * (1.0 - dying(age, GLOW_LIFE)))
    });
    let (colour, strength) = glows.reduce(|(mean, sum), (colour, strength)| {
        (mean.mix(colour, strength / (sum + strength).max(f64::MIN_POSITIVE)), sum + strength)
    })?;
    Some((colour, (2.0 * strength).min(1.0)))
}
