//! The camera and the lights.

use nalgebra::{Quaternion, UnitQuaternion};
use serde_json::{Value, json};

use super::gltf::{Gltf, Node};
use super::mesh::Vec3;
use super::track::Track;
use crate::draw::Rect;

/// The angle that the camera sees along the frame's longer side, in radians: about a 50 mm lens.
const FIELD: f64 = 0.7;
/// How far it looks down, so that the tops of the keys are seen, in radians.
const TILT: f64 = 0.26;
/// How far it drifts to either side, in radians, and the seconds of one swing there and back.
const DRIFT: f64 = 0.09;
const SWING: f64 = 26.0;
/// How much further back it stands than would just fit the flat picture, since near things loom.
const ROOM: f64 = 1.1;

/// Lux to one watt on a square metre, which is the strength of a sun in Blender.
const LUX: f64 = 683.0;

/// Each light's name, colour, strength, and the angles round and above the front that it comes from.
const LIGHTS: [(&str, [f64; 3], f64, [f64; 2]); 2] = [
    ("Key light", [1.0, 0.93, 0.84], 3.2, [-0.65, 0.7]),
    ("Side light", [0.62, 0.74, 1.0], 1.0, [1.15, 0.3]),
];

/// The turn that makes a node look back at the origin, from `round` to the right and `above` it.
fn looking_from(round: f64, above: f64) -> UnitQuaternion<f64> {
    let ((y, round), (x, above)) = (libm::sincos(0.5 * round), libm::sincos(-0.5 * above));
    UnitQuaternion::new_unchecked(
        Quaternion::new(round, 0.0, y, 0.0) * Quaternion::new(above, x, 0.0, 0.0),
    )
}

/// The camera that sees, at each time, about that part of the board. It stands `round` radians to
/// the right of the front, and drifts. If the film `loops`, the drift comes round in that many seconds.
pub(crate) fn camera(
    file: &mut Gltf,
    views: impl Iterator<Item = (f64, Rect)>,
    aspect: f64,
    round: f64,
    loops: Option<f64>,
) -> Node {
    let half_height = libm::tan(0.5 * FIELD) / aspect.max(1.0);
    let mut node = Node::named("Camera");
    let (mut nearest, mut furthest) = (f64::INFINITY, 0.0_f64);
    for (time, seen) in views {
        let drift = DRIFT * libm::sin(std::f64::consts::TAU * time / loops.unwrap_or(SWING));
        let turn = looking_from(round + drift, TILT);
        let distance = ROOM * 0.5 * seen.height() / half_height;
        let middle = Vec3::new(seen.center().x, seen.center().y, 0.0);
        node.place.push(time, middle + turn * Vec3::z() * distance);
        node.turn.push(time, turn.coords);
        (nearest, furthest) = (nearest.min(distance), furthest.max(distance));
    }
    let lens = json!({
        "yfov": 2.0 * libm::atan(half_height), "aspectRatio": aspect,
        "znear": file.metres(0.05 * nearest), "zfar": file.metres(20.0 * furthest),
    });
    let camera = file
        .list("cameras", json!({ "name": "Camera", "type": "perspective", "perspective": lens }));
    node.holding("camera", camera.into())
}

/// The group of the lights' nodes, and the lights that those name.
pub(crate) fn lights() -> (Node, Value) {
    let node = |(index, (name, _, _, [round, above])): (usize, (&str, _, _, [f64; 2]))| Node {
        turn: Track::still(looking_from(round, above).coords),
        ..Node::named(name)
            .holding("extensions", json!({ "KHR_lights_punctual": { "light": index } }))
    };
    let light = |(name, colour, strength, _): (&str, [f64; 3], f64, _)| json!({ "name": name, "type": "directional", "color": colour, "intensity": LUX * strength });
    (
        Node::group("Lights", LIGHTS.into_iter().enumerate().map(node).collect()),
        json!(LIGHTS.map(light)),
    )
}
