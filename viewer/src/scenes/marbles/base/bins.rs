//! A row of bins, and the bell curve that chance would pile in them.

use std::f64::consts::TAU;

use retrograde_core::{Flight, Marble, Run, Take, Target, Vec2, Wall};

/// How many points the curve is drawn through.
const SAMPLES: u32 = 160;
/// The marbles that are dropped from the spouts to see where chance takes them.
const TRIALS: usize = 3000;
/// How far each trial's release is moved from the last of the same marble, in radii.
const NUDGE: f64 = 1e-3;
/// A trial that has not landed after this many times the take's longest fall is stuck.
const PATIENCE: f64 = 4.0;

pub(in crate::scenes::marbles) struct Bins {
    pub floor: f64,
    mouths: f64,
    pub sides: [f64; 2],
    /// The height to which chance would pile the marbles, at even steps from side to side.
    expected: Vec<f64>,
}

impl Bins {
    pub fn new(take: &Take, mouths: &[Target], floor: f64, has_curve: bool) -> Self {
        let left = mouths.iter().map(|bin| bin.left).fold(f64::MAX, f64::min);
        let right = mouths.iter().map(|bin| bin.right).fold(f64::MIN, f64::max);
        let height = mouths.first().map_or(floor, |bin| bin.y);
        let mut bins = Self { floor, mouths: height, sides: [left, right], expected: Vec::new() };
        if has_curve && left < right {
            let bin = (right - left) / mouths.len() as f64;
            let area = take.marbles.len() as f64 * bin * 2.0 * take.marble_radius;
            let (centres, spread) = bins.chance(take);
            let density = |step| bins.density(bins.across(step), &centres, spread);
            bins.expected = (0..=SAMPLES).map(|step| area * density(step)).collect();
        }
        bins
    }

    /// Where chance takes a marble, as the centres of equal normal curves and their deviation.
    fn chance(&self, take: &Take) -> (Vec<f64>, f64) {
        let [left, right] = self.sides;
        let deviation = |offsets: &[f64]| {
            (offsets.iter().map(|it| it * it).sum::<f64>() / offsets.len() as f64).sqrt()
        };
        if take.spouts.is_empty() {
            // Marbles that rain are compared with marbles dropped at the middle. A solved marble
            // wanders as far as a dropped one, so the take itself says how far.
            let travels: Vec<_> =
                take.marbles.iter().map(|it| unfolded_travel(take, it, self.sides)).collect();
            return (vec![left.midpoint(right)], deviation(&travels));
        }
        // Each landing is smoothed by Silverman's rule for a kernel's width.
        let landings = self.trial_landings(take);
        let mean = landings.iter().sum::<f64>() / landings.len() as f64;
        let offsets: Vec<_> = landings.iter().map(|x| x - mean).collect();
        (landings, 1.06 * deviation(&offsets) * (offsets.len() as f64).powf(-0.2))
    }

    /// Where the take's own releases land when each is nudged and left to fall alone.
    fn trial_landings(&self, take: &Take) -> Vec<f64> {
        let board = take.board();
        let longest = take.marbles.iter().map(|it| it.arrival - it.release()).fold(0.0, f64::max);
        let releases: Vec<&Flight> =
            take.marbles.iter().filter_map(|it| it.flights.first()).collect();
        let land = |(trial, release): (usize, &&Flight)| {
            let nudge = NUDGE * take.marble_radius * (1 + trial / releases.len()) as f64;
            let mut run = Run::new(&board, self.mouths);
            run.release(Flight::new(0.0, release.position + Vec2::x() * nudge, release.velocity));
            run.advance(PATIENCE * longest);
            let path = run.into_paths().pop()?;
            Some(path.flights.last()?.at(path.exit?.0, take.gravity).position.x)
        };
        releases.iter().cycle().take(TRIALS).enumerate().filter_map(land).collect()
    }

    /// The mean of the normal curves at `x`, each folded back at the side walls.
    fn density(&self, x: f64, centres: &[f64], spread: f64) -> f64 {
        let [left, right] = self.sides;
        let folds = (4.0 * spread / (right - left)).ceil().min(6.0) as i32;
        let image = |centre: f64, fold: i32| {
            let within = if fold % 2 == 0 { centre } else { left + right - centre };
            let away = (x - within - f64::from(fold) * (right - left)) / spread;
            if away.abs() < 5.0 { (-0.5 * away * away).exp() } else { 0.0 }
        };
        let folded = |&centre: &f64| (-folds..=folds).map(|fold| image(centre, fold)).sum::<f64>();
        centres.iter().map(folded).sum::<f64>() / (centres.len() as f64 * spread * TAU.sqrt())
    }

    fn across(&self, step: u32) -> f64 {
        self.sides[0] + (self.sides[1] - self.sides[0]) * f64::from(step) / f64::from(SAMPLES)
    }

    /// Points on the top of the pile that chance would make. None if it is not to be shown.
    pub fn curve(&self) -> impl Iterator<Item = Vec2> {
        let point = |(step, height)| Vec2::new(self.across(step), self.floor + height);
        (0..).zip(self.expected.iter().copied()).map(point)
    }

    /// Whether a wall stands between two bins.
    pub fn is_divider(&self, wall: &Wall) -> bool {
        wall.from.y.max(wall.to.y) <= self.mouths + 0.01 * (self.mouths - self.floor)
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
