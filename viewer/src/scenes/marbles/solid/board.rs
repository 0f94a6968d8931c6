//! The fixed parts: pegs, walls, hoppers, artwork and the floor.

use std::collections::BTreeMap;

use nalgebra::Isometry3;
use retrograde_core::{Finish as Ending, Spout, Vec2, Wall};
use retrograde_show::look::Colour;

use super::{BACK, Coloured, FRONT, bytes, keys};
use crate::draw::{Rect, Rgba};
use crate::model::{Finish, Gltf, Mesh, Node, Track, Vec3, png};
use crate::scenes::marbles::base::Base;
use crate::scenes::marbles::board::drawn_colour;
use crate::scenes::marbles::hopper_shape;
use crate::scenes::marbles::moment::Moment;

/// The thickness of a wall, which in the physics has none, and of one between bins, in marble radii.
const WALL: f64 = 0.3;
const DIVIDER: f64 = 0.1;
/// The z of a drawn board's pictures, in marble radii: just behind the marbles.
const PICTURES: f64 = -1.1;

pub(super) fn build(file: &mut Gltf, run: &Moment) -> Node {
    let mut parts = vec![pegs(file, run), walls(file, run)];
    let (radius, style) = (run.take.marble_radius, run.style());
    for (number, spout) in (1..).zip(&run.take.spouts) {
        let material = file.material("Hopper", Finish::metal(style.hopper.lighter(0.25), 0.3));
        parts.push(file.solid(&format!("Hopper {number}"), &hopper(spout, radius), material));
    }
    for (number, picture) in (1..).zip(&run.stage.artwork.art.pictures) {
        let (name, pixels) = (format!("Artwork {number}"), &picture.pixels);
        let finish = Finish::paint(Rgba::WHITE, 0.5).glowing(0.25).cut_out();
        let material = file.pictured(&name, finish, png(pixels.size(), pixels.pixels()));
        // Each lies a little in front of the last, so that none flickers through another.
        let z = (PICTURES - 0.3 / f64::from(number)) * radius;
        parts.push(file.solid(&name, &Mesh::sheet(picture.area, z, picture.area), material));
    }
    Node::group("Board", parts)
}

/// The polished floor, if the scene stands on one. It reaches across `all` that can be seen.
pub(super) fn floor(file: &mut Gltf, run: &Moment, all: Rect) -> Option<Node> {
    let y = match &run.stage.base {
        Base::Keyboard(keyboard) => keys::underside(keyboard),
        Base::Bins(bins) | Base::Finale(_, bins) => bins.floor,
        _ => return None,
    };
    let low = Vec3::new(all.x0, y - run.take.marble_radius, BACK * run.take.marble_radius);
    let mesh = Mesh::block(low, Vec3::new(all.x1, y, all.width()), 0.0);
    let style = run.style();
    let material = file.material("Floor", Finish::paint(style.case.mix(style.inks.sky, 0.5), 0.14));
    Some(file.solid("Floor", &mesh, material))
}

/// Metal in a theme's colour, which is dim so as to lie back in the flat picture.
fn metal(run: &Moment, colour: Rgba) -> Finish {
    match run.style().is_outlined() {
        true => Finish::paint(colour, 0.4).glowing(0.6),
        false => Finish::metal(colour.lighter(0.6), 0.28),
    }
}

/// Pegs of one colour share a mesh, so changing that changes them all.
fn pegs(file: &mut Gltf, run: &Moment) -> Node {
    let radius = run.take.marble_radius;
    let pin = Mesh::pin(BACK * radius, FRONT * radius, 0.55 * radius);
    let mut pins = Coloured::new(file, "Peg", &pin, |colour| metal(run, colour));
    let pegs = run.take.pegs.iter().enumerate().map(|(index, peg)| {
        let colour = drawn_colour(run, &run.stage.board_colours.pegs, index);
        let node = Node::named(format!("Peg {}", index + 1))
            .showing(pins.mesh(file, colour.unwrap_or(run.inks().peg)));
        Node {
            scale: Track::still([peg.radius, peg.radius, 1.0]),
            ..node.at(Vec3::new(peg.centre.x, peg.centre.y, 0.0))
        }
    });
    Node::group("Pegs", pegs.collect())
}

/// Walls of one colour are one mesh. The keys of a box and the bars of a solo are not among them.
fn walls(file: &mut Gltf, run: &Moment) -> Node {
    let Moment { take, stage, .. } = *run;
    let (radius, summit) = (take.marble_radius, stage.framing.summit());
    let struck = match take.finish {
        Ending::Solo => take.walls.len(),
        Ending::Box { .. } => take.targets.len(),
        _ => 0,
    };
    let mut meshes = BTreeMap::<_, Mesh>::new();
    for (index, wall) in take.walls.iter().enumerate().skip(struck) {
        let [from, to] = [wall.from, wall.to].map(|end| Vec2::new(end.x, end.y.min(summit)));
        let is_divider = stage.base.bins().is_some_and(|bins| bins.is_divider(wall));
        let (half, front) = if is_divider { (0.5 * DIVIDER, 0.0) } else { (0.5 * WALL, FRONT) };
        let low = Vec3::new(-half, -half, BACK) * radius;
        let high = Vec3::new((to - from).norm() + half * radius, half * radius, front * radius);
        let colour =
            drawn_colour(run, &stage.board_colours.walls, index).unwrap_or(run.inks().line);
        let mesh = meshes.entry(bytes(colour)).or_default();
        mesh.add(&Mesh::block(low, high, 0.3 * half * radius), along(Wall { from, to }));
    }
    let node = |(colour, mesh): ([u8; 3], Mesh)| {
        let name = format!("Walls {}", Colour(colour));
        let material = file.material(&name, metal(run, Rgba::opaque(colour)));
        file.solid(&name, &mesh, material)
    };
    Node::group("Walls", meshes.into_iter().map(node).collect())
}

/// What takes the origin to a wall's first end, and the x axis along it.
pub(super) fn along(Wall { from, to }: Wall) -> Isometry3<f64> {
    let (sine, cosine) = libm::sincos(0.5 * libm::atan2(to.y - from.y, to.x - from.x));
    let turn = nalgebra::Quaternion::new(cosine, 0.0, 0.0, sine);
    Isometry3::from_parts(
        Vec3::new(from.x, from.y, 0.0).into(),
        nalgebra::Unit::new_unchecked(turn),
    )
}

/// A neck that hides every release, under a wider bowl.
fn hopper(spout: &Spout, radius: f64) -> Mesh {
    let whole = hopper_shape::bounds(spout, radius);
    let rim = whole.y1 - hopper_shape::HEAP * radius;
    let block = |inset: f64, low: f64, front: f64| {
        let low = Vec3::new(whole.x0 + inset, low, BACK * radius);
        Mesh::block(
            low,
            Vec3::new(whole.x1 - inset, rim - 0.1 * inset, front * radius),
            0.5 * radius,
        )
    };
    let mut mesh = block(hopper_shape::FLARE * radius, whole.y0, 1.4);
    mesh.add(&block(0.0, rim - 0.6 * hopper_shape::BOWL * radius, 2.4), Isometry3::identity());
    mesh
}
