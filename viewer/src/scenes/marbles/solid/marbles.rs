//! The marbles, with a key at each frame and at each bounce.

use retrograde_core::{Marble, Vec2};

use super::Coloured;
use crate::draw::Rgba;
use crate::model::{Finish, Frame, Gltf, Mesh, Node, Pool, Vec3};
use crate::scenes::curves::eased;
use crate::scenes::marbles::moment::Moment;

/// The seconds in which a marble grows as it is let go, and shrinks once it has done its work.
const GROWING: f64 = 0.06;
const SHRINKING: f64 = 0.2;

/// The sides of a marble, and of one among more than `CROWD` that are in sight together.
const SIDES: [u32; 2] = [32, 14];
const CROWD: usize = 1000;

pub(super) fn build(file: &mut Gltf, run: &Moment, frames: &[Frame]) -> Node {
    let Moment { take, stage, .. } = *run;
    let resting = take.marbles.iter().filter(|marble| marble.rest.is_some()).count();
    let sphere = Mesh::sphere(take.marble_radius, SIDES[usize::from(resting > CROWD)]);
    let finish = |colour: Rgba| match stage.mosaic {
        // A picture's colours must be seen as they are, whatever the light.
        true => Finish::paint(colour, 0.15).glowing(0.35),
        false => Finish::of(stage.style.marbles, colour.lighter(run.pallor())),
    };
    let (mut spheres, mut pool) = (Coloured::new(file, "Marble", &sphere, finish), Pool::default());
    let solid = |place: Vec2| Vec3::new(place.x, place.y, 0.0);
    let lasts = [frames[0]].into_iter().chain(frames.iter().copied());
    for (last, frame) in lasts.zip(frames) {
        for index in stage.in_sight(frame.take_time) {
            let (marble, life) = (&take.marbles[index], &stage.lives[index]);
            let Some(now) = marble.state_at(frame.take_time.max(marble.release()), take.gravity)
            else {
                continue;
            };
            let mesh = spheres.mesh(file, Rgba::opaque(marble.colour));
            if let Some(node) = pool.node_of(index, mesh) {
                let pace = (frame.time - last.time) / (frame.take_time - last.take_time);
                for (time, place) in bounces(marble, last.take_time, frame.take_time) {
                    node.place.push(last.time + pace * (time - last.take_time), solid(place));
                }
            }
            let fading = SHRINKING.min(life.end - marble.end).max(f64::MIN_POSITIVE);
            let size = eased((frame.take_time - life.start) / GROWING)
                * eased((life.end - frame.take_time) / fading);
            pool.show(index, mesh, frame.time, solid(now.position), Vec3::repeat(size));
        }
        pool.end_frame(frame.time);
    }
    Node::group("Marbles", pool.into_nodes("marble"))
}

/// When and where a marble bounces, between two take times.
fn bounces(marble: &Marble, from: f64, to: f64) -> impl Iterator<Item = (f64, Vec2)> {
    [&marble.flights, &marble.after].into_iter().flat_map(move |flights| {
        let later = &flights[flights.partition_point(|flight| flight.time <= from)..];
        later
            .iter()
            .take_while(move |flight| flight.time < to)
            .map(|flight| (flight.time, flight.position))
    })
}
