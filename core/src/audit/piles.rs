//! Marbles at rest: each in its bin, on the floor or on another, overlapping nothing, and showing
//! the pixel that was asked for.

use super::figures::Audit;
use super::laws::{CONTACT, foot_on};
use crate::board::boxes::{grown_box, tree_of};
use crate::board::fixtures::{Fixture, Fixtures};
use crate::{Finish, Marble, Take, Vec2};

/// The widest gap across which a marble counts as lying on something, in radii. No pixel shows it.
const SUPPORT: f64 = 1e-3;

/// The most neighbours of a resting marble that are looked at. Only marbles that overlap have more.
const MOST_NEIGHBOURS: usize = 16;

impl Audit {
    pub(super) fn judge_piles(&mut self, take: &Take, fixtures: &Fixtures) {
        let resting: Vec<_> = take.marbles.iter().filter_map(seat).collect();
        let floor = match take.finish {
            Finish::Bins { floor } | Finish::Finale { floor } => floor,
            Finish::Swarm { .. } | Finish::Box { turns: true } => return,
            Finish::Rebound | Finish::Formation | Finish::Box { .. } | Finish::Solo => {
                self.bad_rests = resting.len();
                return;
            }
        };
        self.bad_rests = take.marbles.len() - resting.len() - self.taken_off;
        let radius = take.marble_radius;
        let room = |centre: Vec2| grown_box((centre, centre), radius * (1.0 + SUPPORT));
        let tree = tree_of(&resting.iter().map(|&(_, centre)| room(centre)).collect::<Vec<_>>());
        for (index, &(marble, centre)) in resting.iter().enumerate() {
            let room = room(centre);
            let mut least_gap = centre.y - radius - floor;
            let mut supported = least_gap <= SUPPORT * radius;
            for other in tree.intersect_aabb(&room).take(MOST_NEIGHBOURS) {
                if other as usize != index {
                    let offset = centre - resting[other as usize].1;
                    let gap = offset.norm() - 2.0 * radius;
                    supported |= gap <= SUPPORT * radius && offset.y > CONTACT * radius;
                    least_gap = least_gap.min(gap);
                }
            }
            let gaps = fixtures.within(&room).map(|fixture| match fixture {
                Fixture::Peg(_, peg) => (centre - peg.centre).norm() - peg.radius - radius,
                Fixture::Wall(_, wall) => (centre - foot_on(wall, centre)).norm() - radius,
            });
            self.deepest_overlap =
                self.deepest_overlap.max(-gaps.fold(least_gap, f64::min) / radius);
            let bin = take.targets.get(bin_of(marble));
            let in_its_bin = bin.is_some_and(|bin| (bin.left..=bin.right).contains(&centre.x));
            self.bad_rests += usize::from(!(supported && in_its_bin));
        }
        if !take.pixels.is_empty() && !self.left_to_chance {
            self.wrong_pixels = wrong_pixels(take, &piles(take, resting));
            // No goal asks for a silent marble, so only the picture shows that one is missing.
            if take.is_filled() {
                let pixels: usize = take.pixels.iter().map(Vec::len).sum();
                self.wrong_pixels += pixels.saturating_sub(take.marbles.len());
            }
        }
    }
}

fn seat(marble: &Marble) -> Option<(&Marble, Vec2)> {
    marble.rest.map(|rest| (marble, Vec2::new(rest.x, rest.y)))
}

fn bin_of(marble: &Marble) -> usize {
    marble.bin.unwrap_or(marble.target)
}

/// The colours of each column of the picture, from the bottom up.
fn piles(take: &Take, mut resting: Vec<(&Marble, Vec2)>) -> Vec<Vec<[u8; 3]>> {
    resting.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
    let mut piles = vec![Vec::new(); take.targets.len().max(take.pixels.len())];
    for (marble, _) in resting {
        if let Some(pile) = piles.get_mut(bin_of(marble)) {
            pile.push(marble.colour);
        }
    }
    piles.split_off(piles.len() - take.pixels.len())
}

/// A pile that is short of marbles, which the goals account for, may skip as many pixels.
fn wrong_pixels(take: &Take, piles: &[Vec<[u8; 3]>]) -> usize {
    let wrong_in = |(index, pile): (usize, &Vec<[u8; 3]>)| {
        let column = take.pixels.get(index).map_or(&[][..], Vec::as_slice);
        let mut spare = column.len().saturating_sub(pile.len());
        let mut pixels = column.iter();
        let is_wrong = |colour: &&[u8; 3]| {
            let skipped = pixels.clone().take(spare + 1).position(|pixel| pixel == *colour);
            spare -= skipped.unwrap_or(0);
            pixels.nth(skipped.unwrap_or(0)) != Some(*colour)
        };
        pile.iter().filter(is_wrong).count()
    };
    piles.iter().enumerate().map(wrong_in).sum()
}
