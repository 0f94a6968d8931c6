//! Gives marbles the colours of a picture, which they wear from their release.

use retrograde_core::{Finish, Take};

use crate::import::picture::Mosaic;

/// Gives each marble the colour of its goal. Marbles that were left to chance have no goal, and
/// share out the same colours.
pub(crate) fn by_goal(take: &mut Take, colours: &[[u8; 3]]) {
    for (index, marble) in take.marbles.iter_mut().enumerate() {
        marble.colour = *colours.get(marble.goal.unwrap_or(index)).unwrap_or(&marble.colour);
    }
}

/// Gives each marble the colour of its pixel.
///
/// The goals of a pour are its pixels. Those of a finale are notes, and the order in which marbles
/// reach a bin is known only once they have fallen, so there it goes by where each comes to rest.
pub(crate) fn from_mosaic(take: &mut Take, mosaic: &Mosaic) {
    if !take.is_left_to_chance() {
        take.pixels = mosaic.piles.clone();
    }
    if !matches!(take.finish, Finish::Finale { .. }) {
        return by_goal(take, &mosaic.piles.concat());
    }
    let bins = &take.targets[take.targets.len().saturating_sub(mosaic.piles.len())..];
    let mut resting: Vec<_> =
        take.marbles.iter_mut().filter_map(|it| Some((it.rest?, it))).collect();
    resting.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut piles: Vec<_> = mosaic.piles.iter().map(|pile| pile.iter()).collect();
    for (rest, marble) in resting {
        let bin = bins.partition_point(|bin| bin.right < rest.x);
        marble.colour = *piles.get_mut(bin).and_then(Iterator::next).unwrap_or(&marble.colour);
    }
}
