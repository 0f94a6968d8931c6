//! The hopper over each spout. Marbles are released inside its neck, and drop out of the mouth.

use retrograde_core::Spout;

use super::hopper_shape::{BOWL, FLARE, bounds};
use super::moment::Moment;
use crate::draw::{Canvas, Offset, Point, Rect, Rgba};
use crate::scenes::curves::dying;

/// The upright strips in which its round side is shaded.
const FACETS: u32 = 28;
/// How long the mouth glows with a marble that has been released, in seconds.
const GLOW_LIFE: f64 = 0.7;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let (style, radius) = (moment.style(), moment.radius());
    for spout in &moment.take.spouts {
        let bowl = moment.view.pixels(bounds(spout, moment.take.marble_radius));
        let neck = Rect { y0: bowl.y0 + BOWL * radius, ..bowl.inflate(-FLARE * radius, 0.0) };
        if style.is_outlined() {
            draw_outline(canvas, moment, bowl, neck);
        } else {
            draw_solid(canvas, moment, bowl, neck);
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

fn draw_solid(canvas: &mut Canvas, moment: &Moment, bowl: Rect, neck: Rect) {
    let (metal, radius) = (moment.style().hopper, moment.radius());
    let rim = Rect { y1: bowl.y0 + 0.55 * radius, ..bowl };
    let lip = Rect { y0: neck.y1 - 0.6 * radius, ..neck.inflate(0.2 * radius, 0.0) };
    let cone = Rect { y0: rim.y1 - 1.0, ..bowl.inflate(-0.3 * radius, 0.0) };
    let throat = Rect { y0: neck.y0 + 0.5, ..neck };
    draw_turned(canvas, [neck, Rect { y0: neck.y1, ..neck }], metal.darker(0.22));
    draw_turned(canvas, [cone, throat], metal.darker(0.08));
    for band in [rim, lip] {
        draw_turned(canvas, [band, Rect { y0: band.y1, ..band }], metal.lighter(0.12));
    }
}

/// A round part, from the upper edge of `top` down to the upper edge of `bottom`, lit from the left.
fn draw_turned(canvas: &mut Canvas, [top, bottom]: [Rect; 2], metal: Rgba) {
    let at = |edge: Rect, facet: u32| {
        Point::new(
            edge.x0 + edge.width() * f64::from(facet.min(FACETS)) / f64::from(FACETS),
            edge.y0,
        )
    };
    for facet in 0..FACETS {
        let across = (f64::from(facet) + 0.5) / f64::from(FACETS);
        let band = |middle: f64, width: f64| (-((across - middle) / width).powi(2)).exp();
        let lit = 0.3 + 0.7 * band(0.32, 0.3) + 0.22 * band(0.92, 0.08);
        let colour = metal.darker(1.0 - lit).lighter(0.32 * band(0.27, 0.09));
        // Each strip runs under the next, so that no seam shows between them.
        canvas.polygon(
            [at(top, facet), at(top, facet + 3), at(bottom, facet + 3), at(bottom, facet)],
            colour,
        );
    }
}

fn draw_outline(canvas: &mut Canvas, moment: &Moment, bowl: Rect, neck: Rect) {
    let style = moment.style();
    let cone = [(bowl.x0, bowl.y0), (bowl.x1, bowl.y0), (neck.x1, neck.y0), (neck.x0, neck.y0)]
        .map(Point::from);
    let (left, right) = (Point::new(neck.x0, neck.y1), Point::new(neck.x1, neck.y1));
    canvas.polygon(cone, style.case);
    canvas.rect(Rect { y0: neck.y0 - 1.0, ..neck }, style.case);
    let outline = [cone[0], cone[1], cone[2], right, left, cone[3], cone[0]];
    canvas.path(outline, 0.16 * moment.accent(), style.hopper);
    canvas.line(cone[2], cone[3], 0.08 * moment.accent(), style.hopper);
}

/// The colour of the marble that a spout last released, and how much of its glow is left.
fn latest_release(moment: &Moment, spout: &Spout) -> Option<(Rgba, f64)> {
    let marbles = moment.stage.in_sight(moment.time).map(|index| &moment.take.marbles[index]);
    let is_own =
        |flight: &retrograde_core::Flight| (flight.position.x - spout.x).abs() <= spout.width;
    let own = marbles.filter(|marble| marble.flights.first().is_some_and(is_own));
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
