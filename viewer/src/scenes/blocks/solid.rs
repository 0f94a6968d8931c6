//! The blocks in three dimensions: a wall, a floor and two cubes. Lengths are in metres.

use retrograde_core::blocks::Pair;
use retrograde_show::blocks::BlocksScene;
use retrograde_show::look::Look;

use super::Bench;
use super::track::{sides, span};
use crate::draw::{Rect, Size};
use crate::model::{Built, Finish, Frame, Gltf, MaterialId, Mesh, SURROUND, Vec3};
use crate::scenes::style::Style;

/// The length of the floor that is seen, and the side of the largest block.
const LENGTH: f64 = 5.0;
const LARGEST: f64 = 1.1;
const BEVEL: f64 = 0.02;

pub(crate) fn build(
    file: &mut Gltf,
    scene: &BlocksScene,
    look: &Look,
    (frames, size): (&[Frame], Size),
    backdrop: MaterialId,
) -> Built {
    let Style { inks, case, hopper, .. } = Style::of(look);
    let width = (1.2 * LENGTH).max(3.0 * LARGEST * size.width / size.height);
    let seen = Rect::from_center_size((0.5 * LENGTH, 0.6 * LARGEST), size * (width / size.width));
    let all = seen.inflate(SURROUND * width, SURROUND * seen.height());
    let edges = |area: Rect| [area.x0, area.y0, area.x1, area.y1];
    let mut nodes = vec![file.solid(
        "Backdrop",
        &Mesh::sheet(edges(all), -2.0 * LARGEST, edges(seen)),
        backdrop,
    )];
    let floor = (Vec3::new(all.x0, -1.0, -2.0 * LARGEST), Vec3::new(all.x1, 0.0, all.width()));
    let wall = (Vec3::new(-0.2, 0.0, -LARGEST), Vec3::new(0.0, 1.6 * LARGEST, LARGEST));
    for (name, (low, high), finish) in
        [("Floor", floor, Finish::paint(case, 0.2)), ("Wall", wall, Finish::metal(hopper, 0.35))]
    {
        let material = file.material(name, finish);
        nodes.push(file.solid(name, &Mesh::block(low, high, BEVEL), material));
    }
    if let Ok(film) = scene.film() {
        let sides = sides(&Bench::new(&film, look, 0.0), LARGEST);
        let mut cube = |name, side: f64, colour| {
            let material = file.material(name, Finish::paint(colour, 0.2).glowing(0.15));
            let mesh = Mesh::block(
                Vec3::new(0.0, 0.0, -0.5 * side),
                Vec3::new(side, side, 0.5 * side),
                BEVEL,
            );
            file.solid(name, &mesh, material)
        };
        let mut cubes = Pair::new(
            cube("Small block", sides.small, inks.warm),
            cube("Large block", sides.large, inks.accent),
        );
        for frame in frames {
            let bench = Bench::new(&film, look, frame.take_time);
            let places = bench.moment.state.positions.map(|position| position.to_f64());
            let scale = (LENGTH - sides.small - sides.large) / span(&bench, places.large);
            cubes.small.place.push(frame.time, Vec3::x() * (places.small * scale));
            cubes.large.place.push(frame.time, Vec3::x() * (sides.small + places.large * scale));
        }
        nodes.extend([cubes.small, cubes.large]);
    }
    Built { nodes, views: vec![seen; frames.len()] }
}
