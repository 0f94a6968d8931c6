//! Places one marble's bars, by a beam search.
//!
//! At each beat the marble is wherever its last hop took it, and a bar is put there. The bar's angle is
//! the one real choice. The search keeps the best few runs so far, and tries many angles for each. If
//! every run is hemmed in, it goes back some beats and keeps more runs, with shorter bars if need be.

use std::ops::RangeInclusive;

use rand::RngExt;
use retrograde_core::{Flight, Physics, Progress, Vec2, marble_contact, rebound};

use super::bar::{Bar, Hop};
use super::beats::{Beat, CRUISE};
use super::lane::Lane;
use crate::error::{SolveError, go_on};
use crate::random::Random;

/// The runs that are kept, until the search meets a dead end. Each dead end doubles them.
const WIDTH: usize = 48;
const MOST_DOUBLINGS: usize = 5;

/// The angles that are tried for each run, and the most that are kept of them, so that the runs differ.
const ANGLES: usize = 16;
const MOST_CHILDREN: usize = 4;

/// The most radians between a bar's normal and the way that the marble comes from.
const MOST_GLANCING: f64 = 1.25;

/// How far from a bar's middle it may be struck, as a share of its length.
const OFF_CENTRE: RangeInclusive<f64> = -0.18..=0.18;

/// The beats by which the search goes back from a dead end, and as many more for each further one.
const RETREAT: usize = 6;

/// The length to which bars may shrink in a tight place, in radii. After so many dead ends there, they
/// may be as short as they are thick.
const TIGHT_BAR: f64 = 2.6;
const DESPERATE: usize = 5;
const STUB: f64 = 1.0;

/// The dead ends in one place after which the laws must be at fault. No song has needed more than a few.
const MOST_DEAD_ENDS: usize = 16;

/// What costs 1 in a bounce, which is the sum of the squares of these faults:
/// a speed that is so many radii a second from the cruise,
const HASTY: f64 = 8.0;
/// a next bar that is the second number of radii more than the first above the lowest so far,
const BEHIND: (f64, f64) = (3.0, 4.0);
/// a hit whose cosine is this much short of square,
const GLANCING: f64 = 0.67;
/// a normal whose upward part is 1 less than this,
const FACING_UP: f64 = 0.5;
/// and a next bar that is the second number of radii less than the first from an earlier one.
const ROOM: (f64, f64) = (4.0, 0.77);

/// One bounce of a run, and the hop that follows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// `None` for the fall from the release.
    pub bar: Option<Bar>,
    pub hop: Hop,
    /// Its place among the links of the beat before.
    parent: usize,
    /// How poor the run is so far, and the least height that it has come down to.
    cost: f64,
    pub lowest: f64,
}

/// A bar's angle that has been scored, and not yet tested for room.
struct Candidate {
    parent: usize,
    normal: Vec2,
    leaving: Flight,
    cost: f64,
}

pub(super) struct Beam<'a> {
    pub physics: Physics,
    pub beats: &'a [Beat],
    /// When the last hop ends.
    pub end: f64,
    pub lane: &'a Lane,
    /// The runs of the marbles that have been placed already.
    pub others: &'a [Vec<Link>],
}

impl Beam<'_> {
    /// The best run from this release: its fall, and then a link for each beat.
    pub fn search(
        &self,
        release: Flight,
        random: &mut Random,
        progress: &Progress,
    ) -> Result<Vec<Link>, SolveError> {
        let hop = Hop::new(release, self.beats[0].time, &self.physics);
        let fall = Link { bar: None, hop, parent: 0, cost: 0.0, lowest: hop.bounds.low.y };
        let mut layers = vec![vec![fall]];
        if !self.has_room_for_hop(&hop, &layers, 0) {
            return Err(SolveError::Hemmed { time: release.time });
        }
        let (mut dead_ends, mut furthest) = (0, 0);
        while layers.len() <= self.beats.len() {
            go_on(progress, layers.len() as f64 / self.beats.len() as f64)?;
            let next = self.next_layer(&layers, dead_ends, random);
            if !next.is_empty() {
                layers.push(next);
                dead_ends = if layers.len() > furthest + RETREAT { 0 } else { dead_ends };
            } else if dead_ends < MOST_DEAD_ENDS {
                (dead_ends, furthest) = (dead_ends + 1, furthest.max(layers.len()));
                layers.truncate(layers.len().saturating_sub(RETREAT * dead_ends).max(1));
            } else {
                return Err(SolveError::Hemmed { time: self.beats[layers.len() - 1].time });
            }
        }
        let mut run: Vec<_> = ancestors(&layers, 0).copied().collect();
        run.reverse();
        Ok(run)
    }

    /// The best links for the next beat, best first.
    fn next_layer(&self, layers: &[Vec<Link>], dead_ends: usize, random: &mut Random) -> Vec<Link> {
        let (beat, parents) = (self.beats[layers.len() - 1], &layers[layers.len() - 1]);
        let until = self.beats.get(layers.len()).map_or(self.end, |next| next.time);
        let radius = self.physics.marble_radius;
        let mut candidates = Vec::with_capacity(parents.len() * ANGLES);
        for (parent, link) in parents.iter().enumerate() {
            let arriving = link.hop.flight.at(beat.time, self.physics.gravity);
            let back = -arriving.velocity.normalize();
            for angle in 0..ANGLES {
                let share = (angle as f64 + random.random::<f64>()) / ANGLES as f64;
                let (sin, cos) = libm::sincos(MOST_GLANCING * (2.0 * share - 1.0));
                let normal = back * cos + Vec2::new(-back.y, back.x) * sin;
                let velocity = rebound(arriving.velocity, normal, self.physics.restitution.wall);
                let leaving = Flight { velocity, ..arriving };
                let is_last = layers.len() == self.beats.len();
                let onward = if is_last { beat.time } else { until };
                let cost = link.cost + self.cost(link, (normal, cos), leaving, onward);
                candidates.push(Candidate { parent, normal, leaving, cost });
            }
        }
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));

        let shortest = if dead_ends < DESPERATE { TIGHT_BAR.min(beat.length) } else { STUB };
        let (mut layer, mut children) = (Vec::new(), vec![0; parents.len()]);
        for Candidate { parent, normal, leaving, cost } in candidates {
            if layer.len() >= WIDTH << dead_ends.min(MOST_DOUBLINGS) {
                break;
            } else if children[parent] >= MOST_CHILDREN {
                continue;
            }
            let hop = Hop::new(leaving, until, &self.physics);
            let touched = leaving.position - normal * radius;
            let aside = Vec2::new(normal.y, -normal.x) * random.random_range(OFF_CENTRE);
            // A bar of its own length is best, and best struck in its middle.
            let shapes = [(beat.length, 0.0, 0.0), (beat.length, 1.0, 0.1), (shortest, 1.0, 0.6)];
            let fitting = shapes.into_iter().find_map(|(length, shift, extra)| {
                let length = length * radius;
                let bar = Bar::new(touched + aside * (shift * length), normal, length, radius);
                self.has_room_for_bar(&bar, &hop, layers, parent).then_some((bar, extra))
            });
            if let Some((bar, extra)) =
                fitting.filter(|_| self.has_room_for_hop(&hop, layers, parent))
            {
                let lowest = parents[parent].lowest.min(bar.bounds.low.y).min(hop.bounds.low.y);
                layer.push(Link { bar: Some(bar), hop, parent, cost: cost + extra, lowest });
                children[parent] += 1;
            }
        }
        layer.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        layer
    }

    /// How poor a bounce is to watch, and the hop that follows it `until` the next. A good one is
    /// struck squarely on a bar that faces up, and keeps the marble at its speed, in its lane and
    /// below the bars that are done with.
    fn cost(
        &self,
        before: &Link,
        (normal, squareness): (Vec2, f64),
        leaving: Flight,
        until: f64,
    ) -> f64 {
        let radius = self.physics.marble_radius;
        let next = leaving.at(until, self.physics.gravity);
        let haste = (next.velocity.norm() / radius - CRUISE) / HASTY;
        let behind = ((next.position.y - before.lowest) / radius - BEHIND.0).max(0.0) / BEHIND.1;
        let (glancing, overhead) = ((1.0 - squareness) / GLANCING, (FACING_UP - normal.y).max(0.0));
        // The next bar needs room beside the one before this, and half as much beside this.
        let lack =
            |place: Vec2| (ROOM.0 - (next.position - place).norm() / radius).max(0.0) / ROOM.1;
        let cramped = lack(before.hop.flight.position) + 0.5 * lack(leaving.position);
        let cramped = if until > leaving.time { cramped } else { 0.0 };
        [haste, behind, glancing, overhead, cramped].iter().map(|it| it * it).sum::<f64>()
            + self.lane.cost(&next)
    }

    /// Whether a bar is clear of all that has been placed, and of the `hop` that leaves it.
    fn has_room_for_bar(&self, bar: &Bar, hop: &Hop, layers: &[Vec<Link>], parent: usize) -> bool {
        let (physics, top) = (&self.physics, bar.bounds.high.y);
        let crowds = |link: &Link| link.bar.is_some_and(|it| it.crowds(bar, physics.marble_radius));
        let is_clear = |link: &Link| !crowds(link) && !bar.blocks(&link.hop, physics);
        let mut own = ancestors(layers, parent).take_while(|link| link.lowest <= top);
        own.next().is_some_and(|last| !crowds(last) && !bar.blocks_its_own(&last.hop, physics))
            && !bar.blocks_its_own(hop, physics)
            && own.all(is_clear)
            && self.others_beside(bar.bounds.low.y, top).all(is_clear)
    }

    /// Whether a hop is clear of every earlier bar, and of the other marbles.
    fn has_room_for_hop(&self, hop: &Hop, layers: &[Vec<Link>], parent: usize) -> bool {
        let (physics, top) = (&self.physics, hop.bounds.high.y);
        let is_clear = |link: &Link| link.bar.is_none_or(|bar| !bar.blocks(hop, physics));
        ancestors(layers, parent).take_while(|link| link.lowest <= top).all(is_clear)
            && (self.others_beside(hop.bounds.low.y, top))
                .all(|link| is_clear(link) && !self.meet(hop, &link.hop))
    }

    /// The links of the other marbles that may lie between two heights.
    fn others_beside(&self, low: f64, high: f64) -> impl Iterator<Item = &Link> {
        /// No link reaches this many radii above the least height of its run so far, since it would
        /// have to climb there.
        const CLIMB: f64 = 120.0;
        let low = low - CLIMB * self.physics.marble_radius;
        self.others.iter().flat_map(move |run| {
            let from = run.partition_point(|link| link.lowest > high);
            // The first that reaches below is a long fall at most, and may begin above.
            &run[from..run.len().min(run.partition_point(|link| link.lowest > low) + 1)]
        })
    }

    /// Whether two marbles come within a radius of each other on these hops.
    fn meet(&self, one: &Hop, other: &Hop) -> bool {
        let from = one.flight.time.max(other.flight.time);
        let until = (one.flight.time + one.span).min(other.flight.time + other.span);
        let [a, b] = [one, other].map(|hop| hop.flight.at(from, self.physics.gravity));
        let reach = 3.0 * self.physics.marble_radius;
        marble_contact(a.position - b.position, a.velocity - b.velocity, reach)
            .is_some_and(|wait| from + wait <= until)
    }
}

/// A link of the latest beat, and then those that lead to it, back to the release.
fn ancestors(layers: &[Vec<Link>], index: usize) -> impl Iterator<Item = &Link> {
    layers.iter().rev().scan(index, |index, layer| {
        let link = &layer[*index];
        *index = link.parent;
        Some(link)
    })
}
