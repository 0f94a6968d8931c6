//! What makes every move of the camera smooth, and lets it set out before the music does.
//!
//! A move says what it would like to see at each instant: its wish. The camera shows a weighted mean
//! of the wishes over the seconds around, which is a function of the time alone.
//!
//! The mean is taken of the edges of what is seen. So a point that is in all those wishes is in their
//! mean too, and a move that has each strike in every wish within its reach never loses one.

use super::view::View;
use crate::draw::Point;
use crate::scenes::curves::eased;

/// The instants on each side of a time that count towards its mean.
const INSTANTS: i32 = 24;

/// The instants within `reach` seconds of `time`, each with its weight. They lie on a fixed grid and
/// their weights ease in and out, so a mean over them is smooth even where its values jump.
pub(super) fn instants_around(time: f64, reach: f64) -> impl Iterator<Item = (f64, f64)> {
    let step = reach / f64::from(INSTANTS);
    (-INSTANTS..=INSTANTS).filter_map(move |offset| {
        let instant = ((time / step).round() + f64::from(offset)) * step;
        let weight = eased(1.0 - (instant - time).abs() / reach);
        (weight > 0.0).then_some((instant, weight))
    })
}

/// The mean of the wishes within `reach` seconds of `time`. Where they are all one view it is exactly
/// that view, so that a camera at rest is seen to be.
pub(super) fn mean_view(time: f64, reach: f64, wish: impl Fn(f64) -> View) -> View {
    let edges = |view: View| [view.origin.x, view.origin.y, 1.0].map(|part| part / view.scale);
    let mut wishes = instants_around(time, reach).map(|(instant, weight)| (wish(instant), weight));
    let Some((first, mut total)) = wishes.next() else { return wish(time) };
    let (from, mut shift) = (edges(first), [0.0; 3]);
    for (to, weight) in wishes.map(|(view, weight)| (edges(view), weight)) {
        shift = std::array::from_fn(|part| shift[part] + weight * (to[part] - from[part]));
        total += weight;
    }
    if shift == [0.0; 3] {
        return first;
    }
    let [x, y, length] = std::array::from_fn(|part| from[part] + shift[part] / total);
    View { origin: Point::new(x / length, y / length), scale: length.recip() }
}
