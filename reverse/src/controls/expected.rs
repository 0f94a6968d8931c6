//! The piles that chance would make of a take's marbles: the bell curve that a pour is shown against.

use std::f64::consts::TAU;

use retrograde_core::{Flight, Marble, Run, Take, Target, Vec2};

use super::nudged::HAIR;

/// The points of the curve, less one.
const STEPS: u32 = 160;

/// The lone marbles that are dropped from the spouts, to see where chance takes them.
const TRIALS: usize = 3000;

/// A trial is stuck if it has not landed after this many times the take's longest fall.
const PATIENCE: f64 = 4.0;

/// The top of the piles that chance would make in the bins whose `mouths` are given, from left to
/// right. Each point is an x, and a height above the floor. There are none if there are no bins.
pub fn expected_piles(take: &Take, mouths: &[Target]) -> Vec<Vec2> {
    let left = mouths.iter().map(|bin| bin.left).fold(f64::MAX, f64::min);
    let right = mouths.iter().map(|bin| bin.right).fold(f64::MIN, f64::max);
    if left >= right {
        return Vec::new();
    }
    let sides = [left, right];
    let (centres, deviation) = if take.spouts.is_empty() {
        // Marbles that rain are compared with marbles dropped at the middle. A solved marble
        // wanders as far as a dropped one, so the take itself says how far.
        let travels = take.marbles.iter().map(|marble| unfolded_travel(take, marble, sides));
        (vec![left.midpoint(right)], root_mean_square(travels))
    } else {
        // Each landing is smoothed into a normal curve, whose width is given by Silverman's rule.
        let landings = trial_landings(take, mouths[0].y);
        let count = landings.len() as f64;
        let mean = landings.iter().sum::<f64>() / count;
        let spread = root_mean_square(landings.iter().map(|x| x - mean));
        (landings, 1.06 * spread * libm::pow(count, -0.2))
    };
    let bin_width = (right - left) / mouths.len() as f64;
    let area = take.marbles.len() as f64 * bin_width * 2.0 * take.marble_radius;
    let point = |step: u32| {
        let x = left + (right - left) * f64::from(step) / f64::from(STEPS);
        Vec2::new(x, area * density(x, &centres, deviation, sides))
    };
    (0..=STEPS).map(point).collect()
}

fn root_mean_square(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(|value| value * value).sum::<f64>() / count).sqrt()
}

/// The x at which the take's releases come down to `height`, when each is nudged and falls alone.
fn trial_landings(take: &Take, height: f64) -> Vec<f64> {
    let board = take.board();
    let longest = take.marbles.iter().map(|it| it.arrival - it.release()).fold(0.0, f64::max);
    let releases: Vec<&Flight> = take.marbles.iter().filter_map(|it| it.flights.first()).collect();
    let land = |(trial, release): (usize, &&Flight)| {
        let nudge = HAIR * take.marble_radius * (1 + trial / releases.len()) as f64;
        let mut run = Run::new(&board, height);
        run.release(Flight::new(0.0, release.position + Vec2::x() * nudge, release.velocity));
        run.advance(PATIENCE * longest);
        let path = run.into_paths().pop()?;
        Some(path.flights.last()?.at(path.exit?.0, take.gravity).position.x)
    };
    releases.iter().cycle().take(TRIALS).enumerate().filter_map(land).collect()
}

/// The mean at `x` of normal curves round the `centres`, each folded back at the side walls.
fn density(x: f64, centres: &[f64], deviation: f64, [left, right]: [f64; 2]) -> f64 {
    let folds = (4.0 * deviation / (right - left)).ceil().min(6.0) as i32;
    let image = |centre: f64, fold: i32| {
        let within = if fold % 2 == 0 { centre } else { left + right - centre };
        let away = (x - within - f64::from(fold) * (right - left)) / deviation;
        if away.abs() < 5.0 { libm::exp(-0.5 * away * away) } else { 0.0 }
    };
    let folded = |&centre: &f64| (-folds..=folds).map(|fold| image(centre, fold)).sum::<f64>();
    centres.iter().map(folded).sum::<f64>() / (centres.len() as f64 * deviation * TAU.sqrt())
}

/// How far a marble went sideways, counted as if each side wall were a mirror that it passed through.
fn unfolded_travel(take: &Take, marble: &Marble, [left, right]: [f64; 2]) -> f64 {
    /// A flight that starts within this many radii of a wall has bounced off it.
    const TOUCHING: f64 = 1.001;
    let (mut travel, mut direction) = (0.0, 1.0);
    for (flight, end) in marble.spans() {
        let x = flight.position.x;
        if (x - left).min(right - x) < TOUCHING * take.marble_radius {
            direction = -direction;
        }
        travel += direction * flight.velocity.x * (end - flight.time);
    }
    travel
}
