//! A take in three dimensions. Lengths are in the take's units.

mod board;
mod keys;
mod marbles;

use std::collections::BTreeMap;

use retrograde_core::Take;
use retrograde_show::Presentation;

use super::moment::Moment;
use super::stage::Stage;
use crate::draw::{Rect, Rgba, Size};
use crate::model::{
    Built, Finish, Frame, Gltf, MaterialId, Mesh, MeshId, Node, SURROUND, Shape, Vec3,
};

/// The z of the backdrop, and of the fronts of pegs and walls, in marble radii.
const BACK: f64 = -1.5;
const FRONT: f64 = 0.9;

pub(crate) fn build(
    file: &mut Gltf,
    take: &Take,
    presentation: &Presentation,
    (frames, size): (&[Frame], Size),
    backdrop: MaterialId,
) -> Built {
    let stage = Stage::new(take, presentation);
    let moment =
        |frame: &Frame| Moment::new(take, &stage, &presentation.look, size, frame.take_time);
    let views: Vec<_> = frames.iter().map(|frame| moment(frame).view.seen(size)).collect();
    let first = moment(&frames[0]);
    let at_rest = first.placement.whole.seen(size);
    let all = views.iter().fold(at_rest, |all, &view| all.union(view));
    let all =
        all.inflate(SURROUND * at_rest.size().max_side(), SURROUND * at_rest.size().max_side());
    let edges = |area: Rect| [area.x0, area.y0, area.x1, area.y1];
    let sheet = Mesh::sheet(edges(all), BACK * take.marble_radius, edges(at_rest));
    let mut nodes = vec![file.solid("Backdrop", &sheet, backdrop)];
    // Of two runs, one may stand over the other, and a floor would then cut through it.
    nodes.extend(board::floor(file, &first, all).filter(|_| first.placement.beside.y == 0.0));

    for (index, run) in first.runs().enumerate() {
        let mut parts = vec![board::build(file, &run), marbles::build(file, &run, frames)];
        parts.extend(keys::build(file, &run, frames));
        match (index, first.placement.beside) {
            (0, _) => nodes.extend(parts),
            (_, beside) => {
                nodes.push(Node::group("Beside", parts).at(Vec3::new(beside.x, -beside.y, 0.0)))
            }
        }
    }
    Built { nodes, views }
}

/// One shape in any number of colours, each with a material of its own.
struct Coloured<Finisher> {
    name: &'static str,
    shape: Shape,
    finish: Finisher,
    meshes: BTreeMap<[u8; 3], MeshId>,
}

impl<Finisher: Fn(Rgba) -> Finish> Coloured<Finisher> {
    fn new(file: &mut Gltf, name: &'static str, mesh: &Mesh, finish: Finisher) -> Self {
        Self { name, shape: file.shape(mesh), finish, meshes: BTreeMap::new() }
    }

    fn mesh(&mut self, file: &mut Gltf, colour: Rgba) -> MeshId {
        let [red, green, blue] = bytes(colour);
        *self.meshes.entry([red, green, blue]).or_insert_with(|| {
            let name = format!("{} #{red:02x}{green:02x}{blue:02x}", self.name);
            let material = file.material(&name, (self.finish)(colour));
            file.mesh(&name, &self.shape, material)
        })
    }
}

fn bytes(Rgba([red, green, blue, _]): Rgba) -> [u8; 3] {
    [red, green, blue].map(|part| (255.0 * part).round() as u8)
}
