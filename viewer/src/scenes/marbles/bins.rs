//! The bins' floor, and the bell curve that chance would have piled on it.

use std::f64::consts::TAU;

use retrograde_core::{Marble, Take};

use super::Moment;
use super::title::caption;
use crate::draw::{Canvas, Point};

/// How many points the curve is drawn through.
const SAMPLES: u32 = 160;

pub(super) struct Bins {
    pub floor: f64,
    sides: [f64; 2],
    /// The standard deviation of where a marble dropped at the middle lands, with no side walls.
    /// It is measured from the take: a solved marble wanders as far as a dropped one.
    spread: f64,
    /// The area that all the marbles take up when piled.
    area: f64,
}

impl Bins {
    pub fn new(take: &Take, floor: f64) -> Self {
        let left = take.targets.iter().map(|bin| bin.left).fold(f64::MAX, f64::min);
        let right = take.targets.iter().map(|bin| bin.right).fold(f64::MIN, f64::max);
        let (count, bin) = (take.marbles.len() as f64, (right - left) / take.targets.len() as f64);
        let travel = take.marbles.iter().map(|marble| unfolded_travel(take, marble, [left, right]));
        let spread = (travel.map(|travel| travel * travel).sum::<f64>() / count).sqrt();
        Self { floor, sides: [left, right], spread, area: count * bin * 2.0 * take.marble_radius }
    }

    /// The expected height of the piles at `x`: a normal curve, folded back at each side wall.
    pub fn expected(&self, x: f64) -> f64 {
        let [left, right] = self.sides;
        let image = |fold: i32| {
            let centre = left.midpoint(right) + f64::from(fold) * (right - left);
            (-0.5 * ((x - centre) / self.spread).powi(2)).exp()
        };
        self.area * (-6..=6).map(image).sum::<f64>() / (self.spread * TAU.sqrt())
    }

    pub fn draw_floor(&self, canvas: &mut Canvas, moment: &Moment) {
        let (radius, [left, right]) = (moment.take.marble_radius, self.sides);
        let sides = [left - radius, right + radius];
        let area = moment.view.area(sides, [self.floor - 1.2 * radius, self.floor]);
        canvas.rounded(area, 0.4 * moment.radius(), moment.inks().line);
    }

    pub fn draw_curve(&self, canvas: &mut Canvas, moment: &Moment) {
        if !moment.look.bell_curve || moment.stage.mosaic {
            return;
        }
        let (inks, [left, right]) = (moment.inks(), self.sides);
        let point = |x: f64| moment.view.at(x, self.floor + self.expected(x));
        let across = |step| left + (right - left) * f64::from(step) / f64::from(SAMPLES);
        let points: Vec<Point> = (0..=SAMPLES).map(across).map(point).collect();
        let unit = canvas.area().size().min_side() / 100.0;
        canvas.path(points.iter().copied(), 0.7 * unit, inks.horizon.faded(0.55 * inks.glow));
        canvas.path(points, 0.28 * unit, inks.text);

        // Over a few bins it would hide the piles, so there it stands beside them.
        let (peak, [first, last]) = (point(left.midpoint(right)), [left, right].map(point));
        let place = |width: f64| match 1.5 * width > last.x - first.x {
            true => Point::new(last.x + 0.5 * width + unit, last.y),
            false => Point::new(peak.x, peak.y - 3.0 * unit),
        };
        caption(canvas, "what chance expects", place, &inks, 1.0);
    }
}

/// How far a marble went sideways, counted as if each side wall were a mirror that it passed through.
fn unfolded_travel(take: &Take, marble: &Marble, [left, right]: [f64; 2]) -> f64 {
    /// A flight that starts within this many radii of a wall has bounced off it.
    const TOUCHING: f64 = 1.001;
    let (mut travel, mut way) = (0.0, 1.0);
    for (flight, end) in marble.spans() {
        let x = flight.position.x;
        if (x - left).min(right - x) < TOUCHING * take.marble_radius {
            way = -way;
        }
        travel += way * flight.velocity.x * (end - flight.time);
    }
    travel
}
