//! The bounces between a take's flights, and what the marble touched at each.

use rayon::prelude::*;

use crate::board::fixtures::{Fixture, Fixtures, grown_box};
use crate::{Flight, Marble, Physics, Struck, Vec2, collide, rebound};

/// The largest gap, overlap or jump that counts as none, in marble radii.
pub(crate) const CONTACT: f64 = 1e-6;

/// Seconds within which two marbles' bounces are one collision.
const SAME_INSTANT: f64 = 1e-9;

/// What a marble touched at a bounce.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub struck: Struck,
    /// The unit normal, pointing at the marble.
    pub normal: Vec2,
    pub closing_speed: f64,
}

/// One flight's end and the next one's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BounceRecord {
    pub marble: usize,
    pub before: Flight,
    pub after: Flight,
    /// The touch that best explains the change of velocity, if any does better than none.
    pub touch: Option<Touch>,
    /// The distance from the velocity that the law gives, over the marble's speed.
    pub error: f64,
}

/// Every bounce of `marbles`, in order of time.
pub(crate) fn bounce_records(
    marbles: &[Marble],
    fixtures: &Fixtures,
    physics: &Physics,
) -> Vec<BounceRecord> {
    let mut records = Vec::new();
    for (marble, Marble { flights, .. }) in marbles.iter().enumerate() {
        records.extend(flights.windows(2).map(|pair| {
            let before = pair[0].at(pair[1].time, physics.gravity);
            BounceRecord { marble, before, after: pair[1], touch: None, error: 0.0 }
        }));
    }
    records.par_sort_by(|a, b| a.after.time.total_cmp(&b.after.time));
    let explained: Vec<_> =
        records.par_iter().map(|record| explain(record, &records, fixtures, physics)).collect();
    for (record, (touch, error)) in records.iter_mut().zip(explained) {
        (record.touch, record.error) = (touch, error);
    }
    records
}

fn explain(
    record: &BounceRecord,
    records: &[BounceRecord],
    fixtures: &Fixtures,
    physics: &Physics,
) -> (Option<Touch>, f64) {
    let Physics { marble_radius: radius, restitution, .. } = *physics;
    let Flight { time, position, velocity, .. } = record.before;
    let normal_from = |point: Vec2, reach: f64| {
        let gap = (position - point).norm();
        ((gap - reach).abs() <= CONTACT * radius).then(|| (position - point) / gap)
    };
    let region = grown_box((position, position), radius * (1.0 + CONTACT));
    let fixed = fixtures.within(&region).filter_map(|fixture| {
        let (struck, point, reach, restitution) = match fixture {
            Fixture::Peg(i, peg) => {
                (Struck::Peg(i), peg.centre, peg.radius + radius, restitution.peg)
            }
            Fixture::Wall(i, wall) => {
                (Struck::Wall(i), wall.nearest(position), radius, restitution.wall)
            }
        };
        let normal = normal_from(point, reach)?;
        let touch = Touch { struck, normal, closing_speed: -velocity.dot(&normal) };
        Some((Some(touch), rebound(velocity, normal, restitution)))
    });
    let first = records.partition_point(|other| other.after.time < time - SAME_INSTANT);
    let at_once =
        records[first..].iter().take_while(|other| other.after.time <= time + SAME_INSTANT);
    let moving = at_once.filter(|other| other.marble != record.marble).filter_map(|other| {
        let normal = normal_from(other.before.position, 2.0 * radius)?;
        let closing_speed = (other.before.velocity - velocity).dot(&normal);
        let touch = Touch { struck: Struck::Marble(other.marble), normal, closing_speed };
        Some((Some(touch), collide(velocity, other.before.velocity, normal, restitution.marble).0))
    });
    let miss = |lawful: Vec2| (record.after.velocity - lawful).norm();
    let (touch, miss) =
        fixed.chain(moving).fold((None, miss(velocity)), |best, (touch, lawful)| {
            if miss(lawful) <= best.1 { (touch, miss(lawful)) } else { best }
        });
    (touch, miss / velocity.norm().max(record.after.velocity.norm()).max(physics.unit_speed()))
}
