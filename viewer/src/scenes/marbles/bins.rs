//! The bins' floor, and the bell curve over it.

use super::base::Bins;
use super::moment::Moment;
use super::title::caption;
use crate::draw::{Canvas, Point};

pub(super) fn draw_floor(canvas: &mut Canvas, moment: &Moment, bins: &Bins) {
    let (radius, [left, right]) = (moment.take.marble_radius, bins.sides);
    let sides = [left - radius, right + radius];
    let area = moment.view.area(sides, [bins.floor - 1.2 * radius, bins.floor]);
    canvas.rounded(area, 0.4 * moment.radius(), moment.inks().line);
}

pub(super) fn draw_curve(canvas: &mut Canvas, moment: &Moment, bins: &Bins) {
    let points: Vec<Point> = bins.curve().map(|point| moment.view.pixel(point)).collect();
    let Some(&peak) = points.iter().min_by(|one, other| one.y.total_cmp(&other.y)) else {
        return;
    };
    let (inks, unit) = (moment.inks(), canvas.area().size().min_side() / 100.0);
    let (first, last) = (points[0], points[points.len() - 1]);
    canvas.path(points.iter().copied(), 0.7 * unit, inks.horizon.faded(0.55 * inks.glow));
    canvas.path(points, 0.28 * unit, inks.text);

    // It stands over the curve's peak, clear of the finished piles, or else beside a few bins.
    let place = |width: f64| {
        if 1.5 * width > last.x - first.x {
            return Point::new(last.x + 0.5 * width + unit, last.y);
        }
        let x = peak.x.max(first.x + 0.5 * width).min(last.x - 0.5 * width);
        let tops = bins.resting.iter().map(|&top| moment.view.pixel(top));
        let under = tops.filter(|top| (top.x - x).abs() < 0.5 * width + moment.radius());
        Point::new(x, under.map(|top| top.y).fold(peak.y, f64::min) - 3.0 * unit)
    };
    caption(canvas, "what chance expects", place, &inks, 1.0);
}
