//! Triangle meshes of the few solids that a scene is made of. Lengths are in the take's units.

use std::f64::consts::{PI, TAU};

use nalgebra::{Isometry3, Point3, Vector3};

pub(crate) type Vec3 = Vector3<f64>;

/// Triangles that face outwards, with a normal at each vertex.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub(super) vertices: Vec<(Vec3, Vec3)>,
    /// For each vertex, its place in a picture from the top left. Empty if it has no picture.
    pub(super) picture_places: Vec<[f64; 2]>,
    pub(super) indices: Vec<u32>,
}

impl Mesh {
    pub fn sphere(radius: f64, sides: u32) -> Self {
        let rings = sides / 2;
        let ring = |ring: u32| {
            let (across, along) = libm::sincos(PI * f64::from(ring) / f64::from(rings));
            ([radius * across, radius * along], [across, along])
        };
        Self::turned(&Vec::from_iter((0..=rings).map(ring)), sides)
    }

    /// A round pin along the z axis, of radius 1, whose domed head ends at `front`.
    pub fn pin(back: f64, front: f64, dome: f64) -> Self {
        const RINGS: u32 = 5;
        let ring = |ring: u32| {
            let (across, along) = libm::sincos(0.5 * PI * f64::from(ring) / f64::from(RINGS));
            ([across, front - dome * (1.0 - along)], [across * dome, along])
        };
        let foot = ([1.0, back], [1.0, 0.0]);
        Self::turned(&Vec::from_iter((0..=RINGS).map(ring).chain([foot])), 20)
    }

    /// An outline turned round the z axis. Each point has a radius and a z, and a normal alike.
    fn turned(outline: &[([f64; 2], [f64; 2])], sides: u32) -> Self {
        let mut mesh = Self::default();
        for &(place, normal) in outline {
            mesh.vertices.extend((0..sides).map(|side| {
                let (sine, cosine) = libm::sincos(TAU * f64::from(side) / f64::from(sides));
                let round = |[radius, z]: [f64; 2]| Vec3::new(radius * cosine, radius * sine, z);
                (round(place), round(normal).normalize())
            }));
        }
        for ring in 1..outline.len() as u32 {
            for side in 0..sides {
                let corners =
                    [(ring - 1, side), (ring, side), (ring, side + 1), (ring - 1, side + 1)];
                mesh.quad(corners.map(|(ring, side)| ring * sides + side % sides));
            }
        }
        mesh
    }

    /// A box between two corners, whose edges are bevelled so that they catch the light.
    pub fn block(low: Vec3, high: Vec3, bevel: f64) -> Self {
        let bevel = bevel.min(0.45 * (high - low).min());
        let mut mesh = Self::default();
        // Bit `axis` of a corner's number is set at the high end. Each corner has a vertex on each face.
        for (corner, face) in (0..8).flat_map(|corner| (0..3).map(move |face| (corner, face))) {
            let sign = |axis: usize| if corner >> axis & 1 == 1 { 1.0 } else { -1.0 };
            let place = Vec3::from_fn(|axis, _| {
                let end = if sign(axis) > 0.0 { high[axis] } else { low[axis] };
                if axis == face { end } else { end - sign(axis) * bevel }
            });
            mesh.vertices.push((place, Vec3::ith(face, sign(face))));
        }
        let vertex = |corner: u32, face: u32| 3 * corner + face;
        for corner in 0..8 {
            mesh.triangle([0, 1, 2].map(|face| vertex(corner, face)));
            for [axis, one, other] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
                let [along, across, up] = [axis, one, other].map(|axis| 1 << axis);
                if corner & (across | up) == 0 {
                    let face = [0, across, across | up, up];
                    mesh.quad(face.map(|step| vertex(corner | step, axis)));
                }
                if corner & along == 0 {
                    let edge = [(0, one), (along, one), (along, other), (0, other)];
                    mesh.quad(edge.map(|(step, face)| vertex(corner | step, face)));
                }
            }
        }
        mesh
    }

    /// An upright rectangle that faces forwards. Its picture fills `pictured`. Both are given as left,
    /// bottom, right and top.
    pub fn sheet([left, bottom, right, top]: [f64; 4], z: f64, pictured: [f64; 4]) -> Self {
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        let [x0, y0, x1, y1] = pictured;
        Self {
            vertices: corners.map(|[x, y]| (Vec3::new(x, y, z), Vec3::z())).into(),
            picture_places: corners
                .map(|[x, y]| [(x - x0) / (x1 - x0), (y1 - y) / (y1 - y0)])
                .into(),
            indices: vec![0, 1, 2, 0, 2, 3],
        }
    }

    /// Adds another mesh, moved and turned.
    pub fn add(&mut self, other: &Self, placing: Isometry3<f64>) {
        let first = self.vertices.len() as u32;
        let placed = |&(place, normal): &(Vec3, Vec3)| {
            ((placing * Point3::from(place)).coords, placing * normal)
        };
        self.vertices.extend(other.vertices.iter().map(placed));
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangle([a, b, c]);
        self.triangle([a, c, d]);
    }

    /// Adds a triangle, wound to agree with its normals, unless it has no area.
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let [(one, normal), (two, _), (three, _)] = [a, b, c].map(|at| self.vertices[at as usize]);
        let (first, second) = (two - one, three - one);
        let facing = first.cross(&second).dot(&normal);
        if facing.abs() > f64::EPSILON.sqrt() * first.norm_squared().max(second.norm_squared()) {
            self.indices.extend(if facing > 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is right only if the mesh is closed, and every triangle faces outwards.
    fn volume(mesh: &Mesh) -> f64 {
        let corners = |triangle: &[u32; 3]| triangle.map(|index| mesh.vertices[index as usize].0);
        let triangles = mesh.indices.as_chunks::<3>().0.iter().map(corners);
        triangles.map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum()
    }

    #[test]
    fn solids_are_closed_and_face_outwards() {
        assert!((volume(&Mesh::sphere(2.0, 64)) / (32.0 * PI / 3.0) - 1.0).abs() < 0.005);
        let block = Mesh::block(Vec3::new(5.0, 6.0, 7.0), Vec3::new(6.0, 8.0, 10.0), 0.01);
        assert!((5.99..6.0).contains(&volume(&block)), "{}", volume(&block));
    }
}
