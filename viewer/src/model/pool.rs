//! Nodes that each stand for many things in turn, since thousands of nodes are slow in every program.
//! A node that is not in use has a scale of 0.

use std::collections::BTreeMap;

use super::gltf::{MeshId, Node};
use super::mesh::Vec3;

#[derive(Default)]
pub(crate) struct Pool {
    nodes: Vec<Node>,
    /// For each thing that is shown, its node, and whether it has been shown in this frame.
    in_use: BTreeMap<(usize, MeshId), (usize, bool)>,
    /// Nodes that shrank away in this frame. They stay still until the next.
    leaving: Vec<(MeshId, usize)>,
    free: BTreeMap<MeshId, Vec<usize>>,
    /// The time of the last frame.
    last: Option<f64>,
}

impl Pool {
    /// Shows a thing in this frame.
    pub fn show(
        &mut self,
        thing: usize,
        mesh: MeshId,
        time: f64,
        place: Vec3,
        scale: Vec3,
    ) -> &mut Node {
        let (index, is_shown) = self.in_use.entry((thing, mesh)).or_insert_with(|| {
            let index = self.free.get_mut(&mesh).and_then(Vec::pop).unwrap_or_else(|| {
                self.nodes.push(Node::named("").showing(mesh));
                self.nodes.len() - 1
            });
            if let Some(last) = self.last {
                self.nodes[index].place.push(last, place);
                self.nodes[index].scale.push(last, Vec3::zeros());
            }
            (index, true)
        });
        *is_shown = true;
        let node = &mut self.nodes[*index];
        node.place.push(time, place);
        node.scale.push(time, scale);
        node
    }

    /// The node of a thing that was shown in the last frame, for keys between that and this.
    pub fn node_of(&mut self, thing: usize, mesh: MeshId) -> Option<&mut Node> {
        self.in_use.get(&(thing, mesh)).map(|&(index, _)| &mut self.nodes[index])
    }

    /// Hides whatever was not shown in the frame at this time.
    pub fn end_frame(&mut self, time: f64) {
        for (mesh, index) in self.leaving.drain(..) {
            self.free.entry(mesh).or_default().push(index);
        }
        self.in_use.retain(|&(_, mesh), (index, is_shown)| {
            if !*is_shown {
                self.nodes[*index].scale.push(time, Vec3::zeros());
                self.leaving.push((mesh, *index));
            }
            std::mem::take(is_shown)
        });
        self.last = Some(time);
    }

    /// The nodes, each called `name` and a number.
    pub fn into_nodes(self, name: &str) -> Vec<Node> {
        let named = |(number, node)| Node { name: format!("{name} {number}"), ..node };
        (1..).zip(self.nodes).map(named).collect()
    }
}
