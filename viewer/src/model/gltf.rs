//! Writes a scene as binary glTF 2.0. It is given lengths in a take's units, and writes metres.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::finish::Finish;
use super::mesh::{Mesh, Vec3};
use super::track::Track;

/// glTF's numbers for the types of components, for the uses of buffers, and for a way to wrap.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const MIRRORED_REPEAT: u32 = 33648;

/// Triangles that several meshes can share.
#[derive(Clone)]
pub(crate) struct Shape(Value);

#[derive(Clone, Copy)]
pub(crate) struct MaterialId(usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MeshId(usize);

/// A thing in the scene, or a group of them.
#[derive(Default)]
pub(crate) struct Node {
    pub name: String,
    /// Its mesh, its camera or its light, as the fields that glTF has for those.
    pub content: Map<String, Value>,
    pub place: Track<3>,
    /// A quaternion.
    pub turn: Track<4>,
    pub scale: Track<3>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn group(name: &str, children: Vec<Self>) -> Self {
        Self { children, ..Self::named(name) }
    }

    pub fn showing(self, mesh: MeshId) -> Self {
        self.holding("mesh", json!(mesh.0))
    }

    pub fn holding(mut self, field: &str, value: Value) -> Self {
        self.content.insert(field.into(), value);
        self
    }

    pub fn at(self, place: Vec3) -> Self {
        Self { place: Track::still(place), ..self }
    }
}

/// A file that is being put together.
pub(crate) struct Gltf {
    metres_per_unit: f64,
    /// Each of its lists, by name.
    lists: Map<String, Value>,
    binary: Vec<u8>,
    extensions: BTreeSet<String>,
}

impl Gltf {
    pub fn new(metres_per_unit: f64) -> Self {
        Self { metres_per_unit, lists: Map::new(), binary: Vec::new(), extensions: BTreeSet::new() }
    }

    pub fn metres(&self, length: f64) -> f64 {
        length * self.metres_per_unit
    }

    /// Adds an item to one of the file's lists, and returns its index there.
    pub fn list(&mut self, name: &str, item: Value) -> usize {
        let used =
            item.get("extensions").and_then(Value::as_object).into_iter().flat_map(Map::keys);
        self.extensions.extend(used.cloned());
        let Value::Array(list) = self.lists.entry(name).or_insert(json!([])) else { return 0 };
        list.push(item);
        list.len() - 1
    }

    pub fn shape(&mut self, mesh: &Mesh) -> Shape {
        let narrow = |vector: Vec3| <[f64; 3]>::from(vector).map(|part| part as f32);
        let scaled = |&(place, normal): &(Vec3, Vec3)| {
            (narrow(place * self.metres_per_unit), narrow(normal))
        };
        let (places, normals): (Vec<_>, Vec<_>) = mesh.vertices.iter().map(scaled).unzip();
        let mut attributes = json!({
            "POSITION": self.floats(&places, Some(VERTICES)),
            "NORMAL": self.floats(&normals, Some(VERTICES)),
        });
        if !mesh.picture_places.is_empty() {
            let places = mesh.picture_places.iter().map(|place| place.map(|part| part as f32));
            attributes["TEXCOORD_0"] = self.floats(&Vec::from_iter(places), Some(VERTICES)).into();
        }
        let view =
            self.view(mesh.indices.iter().flat_map(|index| index.to_le_bytes()), Some(INDICES));
        let count = mesh.indices.len();
        let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" });
        Shape(json!({ "attributes": attributes, "indices": self.list("accessors", indices) }))
    }

    pub fn material(&mut self, name: &str, finish: Finish) -> MaterialId {
        MaterialId(self.list("materials", finish.described(name, None)))
    }

    /// A material whose colour is a PNG's. Beyond its edges, the picture is mirrored.
    pub fn pictured(&mut self, name: &str, finish: Finish, png: Vec<u8>) -> MaterialId {
        let view = self.view(png, None);
        let source = self
            .list("images", json!({ "name": name, "bufferView": view, "mimeType": "image/png" }));
        let sampler =
            self.list("samplers", json!({ "wrapS": MIRRORED_REPEAT, "wrapT": MIRRORED_REPEAT }));
        let texture = self.list("textures", json!({ "source": source, "sampler": sampler }));
        MaterialId(self.list("materials", finish.described(name, Some(texture))))
    }

    pub fn mesh(&mut self, name: &str, Shape(shape): &Shape, material: MaterialId) -> MeshId {
        let mut primitive = shape.clone();
        primitive["material"] = material.0.into();
        MeshId(self.list("meshes", json!({ "name": name, "primitives": [primitive] })))
    }

    /// A node with a mesh that is its alone.
    pub fn solid(&mut self, name: &str, mesh: &Mesh, material: MaterialId) -> Node {
        let shape = self.shape(mesh);
        Node::named(name).showing(self.mesh(name, &shape, material))
    }

    /// The whole file. `lights` are those that nodes name, and `extras` go with its `asset`.
    pub fn into_bytes(mut self, nodes: Vec<Node>, lights: Value, mut extras: Value) -> Vec<u8> {
        let roots: Vec<_> = nodes.into_iter().map(|node| self.node(node)).collect();
        // These two lists belong to the one animation. The textures' samplers have the same name.
        let [channels, samplers] = ["channels", "keyframes"].map(|name| self.lists.remove(name));
        if channels.is_some() {
            self.list(
                "animations",
                json!({ "name": "Take", "channels": channels, "samplers": samplers }),
            );
        }
        self.list("scenes", json!({ "name": "Retrograde", "nodes": roots }));
        self.list("buffers", json!({ "byteLength": self.binary.len() }));
        extras["metres_per_unit"] = self.metres_per_unit.into();
        let mut document = Value::Object(self.lists);
        document["asset"] =
            json!({ "version": "2.0", "generator": "Retrograde", "extras": extras });
        document["scene"] = 0.into();
        document["extensionsUsed"] = json!(self.extensions);
        document["extensions"] = json!({ "KHR_lights_punctual": { "lights": lights } });

        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |length: usize| (length as u32).to_le_bytes();
        let whole = 28 + text.len() + self.binary.len();
        let head = [*b"glTF", word(2), word(whole), word(text.len()), *b"JSON"];
        [head.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    fn node(&mut self, mut node: Node) -> usize {
        let children: Vec<_> = node.children.into_iter().map(|child| self.node(child)).collect();
        let metres = self.metres_per_unit;
        node.place
            .values
            .as_flattened_mut()
            .iter_mut()
            .for_each(|part| *part = (f64::from(*part) * metres) as f32);
        let firsts = [
            ("translation", node.place.values.first().map(|it| json!(it))),
            ("rotation", node.turn.values.first().map(|it| json!(it))),
            ("scale", node.scale.values.first().map(|it| json!(it))),
            ("children", (!children.is_empty()).then(|| json!(children))),
            ("name", Some(json!(node.name))),
        ];
        node.content.extend(
            firsts.into_iter().filter_map(|(field, value)| Some((field.to_owned(), value?))),
        );
        let index = self.list("nodes", Value::Object(node.content));
        self.animate(index, "translation", &node.place);
        self.animate(index, "rotation", &node.turn);
        self.animate(index, "scale", &node.scale);
        index
    }

    fn animate<const N: usize>(&mut self, node: usize, path: &str, track: &Track<N>) {
        if track.moves() {
            let input = self.floats(track.times.as_chunks::<1>().0, None);
            let output = self.floats(&track.values, None);
            let sampler = self.list("keyframes", json!({ "input": input, "output": output }));
            self.list(
                "channels",
                json!({ "sampler": sampler, "target": { "node": node, "path": path } }),
            );
        }
    }

    /// The index of an accessor for these values.
    fn floats<const N: usize>(&mut self, values: &[[f32; N]], target: Option<u32>) -> usize {
        let view =
            self.view(values.as_flattened().iter().flat_map(|part| part.to_le_bytes()), target);
        let extreme = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).map(|axis| values.iter().map(|value| value[axis]).reduce(pick)))
        };
        let kind = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "count": values.len(), "type": kind,
            "min": extreme(f32::min), "max": extreme(f32::max),
        });
        self.list("accessors", accessor)
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let mut view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.list("bufferViews", view)
    }
}
