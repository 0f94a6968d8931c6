//! What marbles strike: keys, bars and pads. Each dips when it is struck.
//!
//! Plain glTF cannot animate a material, so a key is lit by a thin glowing skin that is laid on it.

use std::collections::BTreeMap;

use nalgebra::{Isometry3, UnitQuaternion};
use retrograde_core::{BAR_THICKNESS, Vec2, Wall};
use retrograde_show::Pitch;
use retrograde_show::look::Keys;

use super::board::along;
use super::{BACK, Coloured, FRONT};
use crate::draw::Rgba;
use crate::model::{Finish, Frame, Gltf, Mesh, Node, Pool, Track, Vec3};
use crate::scenes::marbles::base::{Base, Keyboard};
use crate::scenes::marbles::keys::{front, is_black};
use crate::scenes::marbles::moment::Moment;

// A keyboard's lengths, in slots. On a piano a slot is 13.7 mm.
const WHITE_LENGTH: f64 = 7.5;
const BLACK_LENGTH: f64 = 4.6;
const HEIGHT: f64 = 1.3;
const BLACK_RISE: f64 = 0.5;
const GAP: f64 = 0.04;
const BEVEL: f64 = 0.09;
const DIP: f64 = 0.38;
/// The longest white key, in lengths of one in the flat picture. Seen from above, it looks shorter.
const SEEN_LENGTH: f64 = 1.3;
/// The lengths of the lowest bar and of the highest.
const BARS: [f64; 2] = [7.5, 4.0];
const BAR_HEIGHT: f64 = 0.45;

/// How brightly a struck key shines, in multiples of its colour.
const GLOW: f64 = 0.8;
/// How far its skin stands off it, as a share of the dip.
const SKIN: f64 = 0.04;

/// One thing to be struck.
struct Key {
    /// Where it is at rest. Its top faces along its own y axis.
    placing: Isometry3<f64>,
    /// The corners of the blocks that it is made of. The last is the one that lights up.
    blocks: Vec<(Vec3, Vec3)>,
    is_dark: bool,
}

/// The height of the floor that a keyboard stands on.
pub(super) fn underside(keyboard: &Keyboard) -> f64 {
    keyboard.top() - (HEIGHT + DIP) * keyboard.slot
}

pub(super) fn build(file: &mut Gltf, run: &Moment, frames: &[Frame]) -> Option<Node> {
    let Moment { take, stage, .. } = *run;
    let (radius, style) = (take.marble_radius, run.style());
    let (keys, unit): (Vec<_>, _) = match &stage.base {
        Base::Keyboard(row) | Base::Finale(row, _) => {
            ((0..row.keys()).map(|index| key(run, row, index)).collect(), row.slot)
        }
        Base::Bars(_) => (take.walls.iter().map(|&wall| bar(wall, radius)).collect(), radius),
        Base::Pads => {
            let ends =
                take.targets.iter().map(|it| [it.left, it.right].map(|x| Vec2::new(x, it.y)));
            (ends.map(|[from, to]| bar(Wall { from, to }, radius)).collect(), radius)
        }
        Base::Bins(_) | Base::Air => return None,
    };
    let is_solo = matches!(stage.base, Base::Bars(_));
    let finish = |colour| match style.keys == Keys::Bars && !is_solo {
        true => Finish::metal(colour, 0.42),
        false => Finish::paint(colour, 0.3),
    };
    let materials = [("Light keys", style.ivory), ("Dark keys", style.ebony.darker(0.3))]
        .map(|(name, colour)| file.material(name, finish(colour)));
    let cube = Mesh::block(Vec3::repeat(-0.5), Vec3::repeat(0.5), 0.02);
    let mut skins = Coloured::new(file, "Light", &cube, |colour: Rgba| {
        Finish::paint(colour, 0.3).glowing(GLOW)
    });

    let (mut nodes, mut meshes) = (Vec::new(), BTreeMap::new());
    for (index, key) in keys.iter().enumerate() {
        let name = match take.targets.get(index).and_then(|target| target.pitch) {
            Some(pitch) => format!("Key {} ({})", index + 1, Pitch(pitch)),
            None => format!("Key {}", index + 1),
        };
        // Keys that no eye could tell apart share a mesh.
        let corners = key.blocks.iter().flat_map(|(low, high)| low.iter().chain(high));
        let likeness =
            (key.is_dark, Vec::from_iter(corners.map(|part| (100.0 * part / unit).round() as i64)));
        let mesh = *meshes.entry(likeness).or_insert_with(|| {
            let mut mesh = Mesh::default();
            for &(low, high) in &key.blocks {
                mesh.add(&Mesh::block(low, high, BEVEL * unit), Isometry3::identity());
            }
            let shape = file.shape(&mesh);
            file.mesh("Key", &shape, materials[usize::from(key.is_dark)])
        });
        let mut node = Node::named(name).showing(mesh);
        node.turn = Track::still(key.placing.rotation.coords);
        let (mut lights, lit) = (Pool::default(), key.blocks.last().copied().unwrap_or_default());
        let first = stage.strikes.first_of(index).filter(|_| is_solo);
        for frame in frames {
            let light = stage.strikes.light(index, frame.take_time);
            let dip = light.map_or(0.0, |light| if is_solo { light.flare } else { light.held });
            node.place.push(
                frame.time,
                key.placing.translation.vector - key.placing * Vec3::y() * (DIP * unit * dip),
            );
            // A solo's bar stays lit.
            let stays = first
                .filter(|strike| strike.time <= frame.take_time)
                .map(|strike| (strike.colour, 1.0));
            if let Some((colour, share)) =
                stays.or(light.map(|it| (it.colour, it.held))).filter(|it| it.1 > 0.0)
            {
                let (place, size) = skin(lit, share, SKIN * DIP * unit);
                lights.show(0, skins.mesh(file, colour), frame.time, place, size);
            }
            lights.end_frame(frame.time);
        }
        node.children = lights.into_nodes("Light");
        nodes.push(node);
    }
    Some(Node::group("Keys", nodes))
}

/// The middle and the size of the skin on a block. As the light fades, it draws back from the front.
fn skin((low, high): (Vec3, Vec3), share: f64, thickness: f64) -> (Vec3, Vec3) {
    let mut size = (high - low).add_scalar(2.0 * thickness);
    let back = 0.5 * (1.0 - share) * size.z;
    size.z *= share;
    (0.5 * (low + high) - Vec3::z() * back, size)
}

/// A key of a piano, or a bar of a vibraphone. Where marbles land, all are level and equally wide.
fn key(run: &Moment, keyboard: &Keyboard, index: usize) -> Key {
    let (slot, radius) = (keyboard.slot, run.take.marble_radius);
    let pitch = i32::from(keyboard.lowest) + index as i32;
    // A finale's marbles fall on behind the keys.
    let back = if run.stage.base.bins().is_some() { 1.1 } else { BACK } * radius;
    let block = |[left, right]: [f64; 2], top: f64, [near, far]: [f64; 2]| {
        (
            Vec3::new((left + GAP) * slot, -HEIGHT * slot, near),
            Vec3::new((right - GAP) * slot, top * slot, far),
        )
    };
    // Wide keys are shortened, as in the flat picture, or they would reach out of the frame.
    let depth = slot.min(SEEN_LENGTH * run.placement.key_length / WHITE_LENGTH);
    let (own, split) = ([0.0, 1.0], back + (BLACK_LENGTH * depth).max(3.0 * radius));
    let blocks = if run.style().keys == Keys::Bars {
        let length = BARS[0] + (BARS[1] - BARS[0]) * index as f64 / keyboard.keys() as f64;
        let (low, high) = block([0.04, 0.96], 0.0, [back, back + length * depth]);
        vec![(Vec3::new(low.x, -BAR_HEIGHT * slot, low.z), high)]
    } else if is_black(pitch) {
        let clear = back.max(1.1 * radius);
        vec![block(own, 0.0, [back, split]), block([0.03, 0.97], BLACK_RISE, [clear, split])]
    } else {
        let ends = [split + GAP * slot, split + (WHITE_LENGTH - BLACK_LENGTH) * depth];
        // Two faces in one plane would shade each other black, so one lies a hair lower.
        vec![
            block(own, -0.05 * GAP, [back, split + 4.0 * BEVEL * slot]),
            block(front(pitch), 0.0, ends),
        ]
    };
    let corner = Vec3::new(keyboard.left + slot * index as f64, keyboard.top(), 0.0);
    Key {
        placing: Isometry3::from_parts(corner.into(), UnitQuaternion::identity()),
        blocks,
        is_dark: is_black(pitch),
    }
}

/// A bar whose face is a wall, and whose body lies on the right of the way from one end to the other.
fn bar(wall: Wall, radius: f64) -> Key {
    let low = Vec3::new(0.0, -BAR_THICKNESS, BACK) * radius;
    let high = Vec3::new((wall.to - wall.from).norm(), 0.0, (FRONT + 0.5) * radius);
    Key { placing: along(wall), blocks: vec![(low, high)], is_dark: false }
}
