//! A marble's flights, with what it touches between them: all that a refinement needs to know.

use retrograde_core::{Flight, Physics, Vec2, Wall};

use crate::trace::tangent::Touch;

/// Newton's steps towards the time of a contact. Each doubles its digits.
const CONTACT_STEPS: usize = 12;

/// The gap at which a contact has been found, as a share of the distance between centres.
const CLOSED_GAP: f64 = 1e-8;

/// What starts a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start {
    Release,
    /// `reach` is the distance between the peg's centre and the marble's.
    Peg {
        centre: Vec2,
        reach: f64,
    },
    Wall(Wall),
    /// A collision, which also starts this flight of the other path.
    Marble {
        other: usize,
        flight: usize,
    },
}

/// A line on which a marble's centre must be at one instant, such as the level of its key as it strikes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    /// The index of the flight that it is then on.
    pub flight: usize,
    pub time: f64,
    /// A point of the line, and the unit vector across it.
    pub point: Vec2,
    pub across: Vec2,
}

/// One marble, forwards in time.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContactPath {
    pub flights: Vec<Flight>,
    /// One for each flight.
    pub starts: Vec<Start>,
    pub pins: [Option<Pin>; 2],
}

/// The bounce that the law gives, from the flights that lead to it.
pub(crate) struct Bounce {
    pub touch: Touch,
    /// The marble's state just after it.
    pub after: Flight,
}

/// The lawful bounce near the start of `paths[marble].flights[index]`. `None` for a release, and
/// if the flight before no longer runs into what it should.
pub(crate) fn lawful_bounce(
    paths: &[ContactPath],
    (marble, index): (usize, usize),
    physics: &Physics,
) -> Option<Bounce> {
    let Physics { gravity, marble_radius: radius, restitution, .. } = *physics;
    let path = &paths[marble];
    let before = path.flights[index.checked_sub(1)?];
    let touch_at = |time: f64| {
        let own = before.at(time, gravity);
        let fixed = |point: Vec2, reach: f64, curvature: f64, e: f64| {
            let normal = (own.position - point) / reach;
            (Touch::fixed(normal, own.velocity, curvature, e, gravity), reach)
        };
        Some(match path.starts[index] {
            Start::Release => return None,
            Start::Peg { centre, reach } => fixed(centre, reach, reach.recip(), restitution.peg),
            Start::Wall(wall) => {
                let run = wall.to - wall.from;
                let along = (own.position - wall.from).dot(&run) / run.norm_squared();
                let curvature = if 0.0 < along && along < 1.0 { 0.0 } else { radius.recip() };
                let nearest = wall.from + run * along.clamp(0.0, 1.0);
                fixed(nearest, radius, curvature, restitution.wall)
            }
            Start::Marble { other, flight } => {
                let other = paths[other].flights[flight - 1].at(time, gravity);
                (Touch::between(&own, &other, physics), 2.0 * radius)
            }
        })
    };
    let mut time = path.flights[index].time;
    for _ in 0..CONTACT_STEPS {
        // Until the gap has closed, the normal is longer or shorter than 1 by as much.
        let (touch, reach) = touch_at(time)?;
        let gap = 0.5 * (touch.normal.norm_squared() - 1.0);
        // To second order the gap is `gap + slope·h + curve·h²/2`, and the contact is its first root.
        // Newton's method would find the second, if the flight has moved on past the middle of a peg.
        let slope = touch.closing() / reach;
        let curve = match touch.curvature > 0.0 {
            true => touch.velocity.norm_squared() / (reach * reach),
            false => slope * slope,
        };
        let root = (slope * slope - 2.0 * curve * gap).max(0.0).sqrt();
        time += if slope < 0.0 && root > 0.0 {
            2.0 * gap / (root - slope)
        } else {
            -(slope + root) / curve
        };
        if gap.abs() < CLOSED_GAP {
            let (touch, _) = touch_at(time)?;
            let touch = Touch { normal: touch.normal.normalize(), ..touch };
            let own = before.at(time, gravity);
            let after = Flight { velocity: own.velocity + touch.kick(), ..own };
            return (touch.closing() < 0.0).then_some(Bounce { touch, after });
        }
    }
    None
}

/// The indexes of the paths, in groups that collisions join. Each group is in order. A path with no
/// flights is in none.
pub(crate) fn groups(paths: &[ContactPath]) -> Vec<Vec<usize>> {
    let (mut groups, mut is_grouped) = (Vec::new(), vec![false; paths.len()]);
    for first in (0..paths.len()).filter(|&path| !paths[path].flights.is_empty()) {
        let (mut group, mut waiting) = (Vec::new(), vec![first]);
        while let Some(marble) = waiting.pop() {
            if !std::mem::replace(&mut is_grouped[marble], true) {
                group.push(marble);
                waiting.extend(paths[marble].starts.iter().filter_map(|start| match *start {
                    Start::Marble { other, .. } => Some(other),
                    _ => None,
                }));
            }
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// The paths of one of the [`groups`], numbered among themselves.
pub(crate) fn picked(paths: &[ContactPath], group: &[usize]) -> Vec<ContactPath> {
    let mut own: Vec<_> = group.iter().map(|&marble| paths[marble].clone()).collect();
    for start in own.iter_mut().flat_map(|path| &mut path.starts) {
        if let Start::Marble { other, .. } = start {
            *other = group.partition_point(|marble| marble < other);
        }
    }
    own
}
