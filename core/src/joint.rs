//! The joints between a take's flights, and what the marble touched at each.

use rayon::prelude::*;

use crate::fixtures::{Fixture, Fixtures, grown_box};
use crate::{Flight, Marble, Physics, Struck, Vec2, collide, rebound};

/// The largest gap, overlap or jump that counts as none, in marble radii.
pub(crate) const CONTACT: f64 = 1e-6;

/// Seconds within which two marbles' joints are one collision.
const SAME_INSTANT: f64 = 1e-9;

/// What a marble touched at a joint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub struck: Struck,
    /// The unit normal, pointing at the marble.
    pub normal: Vec2,
    pub closing_speed: f64,
}

/// One flight's end and the next one's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub marble: usize,
    pub before: Flight,
    pub after: Flight,
    /// The touch that best explains the change of velocity, if any does better than none.
    pub touch: Option<Touch>,
    /// The distance from the velocity that the law gives, over the marble's speed.
    pub error: f64,
}

/// Every joint of `marbles`, in order of time.
pub(crate) fn joints(marbles: &[Marble], fixtures: &Fixtures, physics: &Physics) -> Vec<Joint> {
    let mut joints = Vec::new();
    for (marble, Marble { flights, .. }) in marbles.iter().enumerate() {
        joints.extend(flights.windows(2).map(|pair| {
            let before = pair[0].at(pair[1].time, physics.gravity);
            Joint { marble, before, after: pair[1], touch: None, error: 0.0 }
        }));
    }
    joints.par_sort_by(|a, b| a.after.time.total_cmp(&b.after.time));
    let explained: Vec<_> =
        joints.par_iter().map(|joint| explain(joint, &joints, fixtures, physics)).collect();
    for (joint, (touch, error)) in joints.iter_mut().zip(explained) {
        (joint.touch, joint.error) = (touch, error);
    }
    joints
}

fn explain(
    joint: &Joint,
    joints: &[Joint],
    fixtures: &Fixtures,
    physics: &Physics,
) -> (Option<Touch>, f64) {
    let Physics { marble_radius: radius, restitution, .. } = *physics;
    let Flight { time, position, velocity, .. } = joint.before;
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
    let first = joints.partition_point(|other| other.after.time < time - SAME_INSTANT);
    let at_once =
        joints[first..].iter().take_while(|other| other.after.time <= time + SAME_INSTANT);
    let moving = at_once.filter(|other| other.marble != joint.marble).filter_map(|other| {
        let normal = normal_from(other.before.position, 2.0 * radius)?;
        let closing_speed = (other.before.velocity - velocity).dot(&normal);
        let touch = Touch { struck: Struck::Marble(other.marble), normal, closing_speed };
        Some((Some(touch), collide(velocity, other.before.velocity, normal, restitution.marble).0))
    });
    let miss = |lawful: Vec2| (joint.after.velocity - lawful).norm();
    let (touch, miss) =
        fixed.chain(moving).fold((None, miss(velocity)), |best, (touch, lawful)| {
            if miss(lawful) <= best.1 { (touch, miss(lawful)) } else { best }
        });
    (touch, miss / velocity.norm().max(joint.after.velocity.norm()).max(physics.unit_speed()))
}
