//! Points that are spread evenly over a shape.
//!
//! Points are first laid wherever there is room, and then each moves, again and again, to the middle
//! of the ink that is nearest to it (Lloyd's algorithm). That lines them up along thin strokes and
//! round outlines, and packs thick parts like a honeycomb.

use image::GrayImage;
use retrograde_core::Vec2;

use super::OPAQUE;

/// The rounds in which the points move, and then the share of the least distance under which one of
/// a pair is dropped. The closest go first, so that their neighbours can spread into the room.
const STAGES: [(usize, f64); 7] =
    [(10, 0.6), (8, 0.7), (8, 0.8), (8, 0.87), (8, 0.94), (8, 1.0), (24, 1.0)];

/// How far from a point its ink is looked for, in pitches. No ink lies much further from every point.
const REACH: f64 = 1.25;

/// The least distance between points, in pitches. A formation is scaled by its closest pair.
const CLOSEST: f64 = 0.72;

/// Points about `pitch` pixels apart on the bright part of `ink`, in its pixels with y down.
pub(crate) fn evenly(ink: &GrayImage, pitch: f64) -> Vec<Vec2> {
    let mut points = laid(ink, pitch);
    for (rounds, share) in STAGES {
        (0..rounds).for_each(|_| centre(&mut points, ink, pitch));
        points = apart(points, share * CLOSEST * pitch);
    }
    points
}

/// A point on each inked pixel, in reading order, that is a `pitch` from all before it.
pub(super) fn laid(ink: &GrayImage, pitch: f64) -> Vec<Vec2> {
    let (mut free, mut points) = (ink.clone(), Vec::new());
    for (x, y, _) in ink.enumerate_pixels() {
        if free[(x, y)][0] >= OPAQUE {
            let point = Vec2::new(x.into(), y.into());
            around(ink, point, pitch).for_each(|(pixel, _)| free[pixel].0 = [0]);
            points.push(point);
        }
    }
    points
}

/// The inked pixels within `reach` of a point, each with the square of its distance.
fn around(ink: &GrayImage, point: Vec2, reach: f64) -> impl Iterator<Item = ((u32, u32), f64)> {
    let range = move |middle: f64, side: u32| {
        (middle - reach) as u32..((middle + reach) as u32 + 1).min(side)
    };
    let square = range(point.y, ink.height())
        .flat_map(move |y| range(point.x, ink.width()).map(move |x| (x, y)));
    let measured = square.filter(|&pixel| ink[pixel][0] >= OPAQUE).map(move |(x, y)| {
        let (across, down) = (f64::from(x) - point.x, f64::from(y) - point.y);
        ((x, y), across * across + down * down)
    });
    measured.filter(move |&(_, squared)| squared < reach * reach)
}

/// Moves each point to the middle of the ink that is nearer to it than to any other.
fn centre(points: &mut [Vec2], ink: &GrayImage, pitch: f64) {
    let width = ink.width() as usize;
    let mut nearest = vec![(f64::INFINITY, usize::MAX); ink.len()];
    for (index, &point) in points.iter().enumerate() {
        for ((x, y), squared) in around(ink, point, REACH * pitch) {
            let owner = &mut nearest[y as usize * width + x as usize];
            if squared < owner.0 {
                *owner = (squared, index);
            }
        }
    }
    let mut sums = vec![(Vec2::zeros(), 0.0); points.len()];
    for (pixel, &(_, owner)) in nearest.iter().enumerate() {
        if let Some((sum, count)) = sums.get_mut(owner) {
            *sum += Vec2::new((pixel % width) as f64, (pixel / width) as f64);
            *count += 1.0;
        }
    }
    for (point, (sum, count)) in points.iter_mut().zip(sums).filter(|(_, sum)| sum.1 > 0.0) {
        *point = sum / count;
    }
}

/// The same points, with each that is within `least` of an earlier one left out.
fn apart(points: Vec<Vec2>, least: f64) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::new();
    for point in points {
        let is_near = |other: &Vec2| {
            (other.y - point.y).abs() < least && (other - point).norm_squared() < least * least
        };
        if !kept.iter().any(is_near) {
            kept.push(point);
        }
    }
    kept
}
