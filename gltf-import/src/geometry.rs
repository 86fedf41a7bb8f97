//! All of a scene's triangles as one mesh, which can be put into any pose.

use glam::{Affine3A, Mat3, Mat3A, Vec3, Vec3A};
use models::Bounds;

use crate::file::GltfFile;
use crate::materials::{Alpha, COLOUR_MAP, Material};
use crate::parts::{self, Part};
use crate::scene::{self, Pose, Scene};
use crate::simplify::{self, MAX_DRAWN_TRIANGLES};

/// The limits for a file, in which a mesh counts once for each node that shows it.
const MAX_TRIANGLES: u64 = 2_000_000;
const MAX_VERTICES: u64 = 2_000_000;
const MAX_PARTS: usize = 10_000;
const MAX_MATERIALS: usize = 256;
/// Where a mesh has no normals, a face whose own is farther than 40 degrees from its neighbours' is left flat.
const CREASE_COSINE: f32 = 0.766;

/// Which vertex of which part one of the mesh's vertices is.
#[derive(Clone, Copy)]
struct Origin {
    part: u32,
    vertex: u32,
    /// Before it is posed.
    normal: Vec3,
}

/// A joint's node, and the transform from the mesh to it.
type Joint = (usize, Affine3A);

pub(crate) struct Geometry {
    pub scene: Scene,
    pub materials: Vec<Material>,
    /// Those that can be seen through come last.
    parts: Vec<Part>,
    /// For each node, its skin; and for each skin that is in use, its joints.
    skin_of: Vec<Option<usize>>,
    skins: Vec<Vec<Joint>>,
    /// In the order of the parts.
    origins: Vec<Origin>,
    /// Counter-clockwise from outside, and no more than can be drawn.
    pub indices: Vec<u32>,
    pub triangles_in_file: usize,
}

/// Vertices in one pose.
#[derive(Default)]
pub(crate) struct Shape {
    pub points: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }

    pub fn turn(&mut self, turn: Mat3) {
        self.points.iter_mut().chain(&mut self.normals).for_each(|vector| *vector = turn * *vector);
    }

    pub fn mean(shapes: &[Self]) -> Self {
        let (vertices, count) = (0..shapes[0].points.len(), shapes.len() as f32);
        let point = |i: usize| shapes.iter().map(|shape| shape.points[i] / count).sum::<Vec3>();
        let normal =
            |i: usize| shapes.iter().map(|shape| shape.normals[i]).sum::<Vec3>().normalize_or(Vec3::Y);
        Self { points: vertices.clone().map(point).collect(), normals: vertices.map(normal).collect() }
    }
}

impl Geometry {
    pub fn read(file: &GltfFile) -> Result<Self, String> {
        let scene = Scene::read(file)?;
        let (mut parts, materials) = read_parts(file, &scene)?;
        parts.sort_by_key(|part| materials[part.material].alpha.drawing_order());
        let skin_of: Vec<_> = file.root.nodes.iter().map(|node| node.skin.map(|skin| skin.value())).collect();
        let skins = read_skins(file, &parts)?;
        let (origins, indices) = (Vec::new(), Vec::new());
        let mut geometry =
            Self { scene, materials, parts, skin_of, skins, origins, indices, triangles_in_file: 0 };

        let rest = geometry.scene.at_rest();
        (0..geometry.parts.len()).for_each(|part| geometry.add_part(part, &rest));
        geometry.drop_hidden_triangles(file, &rest);
        geometry.triangles_in_file = geometry.indices.len() / 3;
        geometry.drop_unused_vertices();
        if geometry.triangles_in_file > MAX_DRAWN_TRIANGLES {
            let places: Vec<_> = geometry.vertices().map(|(part, i)| part.place(COLOUR_MAP, i)).collect();
            geometry.indices =
                simplify::to_at_most(MAX_DRAWN_TRIANGLES, &geometry, &geometry.shape(&rest)?, &places);
            geometry.drop_unused_vertices();
        }
        geometry.shape(&rest)?;
        Ok(geometry)
    }

    fn add_part(&mut self, nth: usize, rest: &Pose) {
        let (part, first) = (&self.parts[nth], self.origins.len() as u32);
        let origin = |vertex: u32, normal: Vec3| Origin { part: nth as u32, vertex, normal };
        let face_normal = |triangle| {
            let [a, b, c] = part.corners(triangle);
            (b - a).cross(c - a)
        };
        let mut normals: Vec<Vec3> = bytemuck::cast_slice(&part.normals).to_vec();
        if part.normals.is_empty() {
            normals.resize(part.points.len(), Vec3::ZERO);
            for triangle in part.indices.as_chunks().0 {
                let face = face_normal(triangle).normalize_or_zero();
                triangle.iter().for_each(|&corner| normals[corner as usize] += face);
            }
        }
        self.origins
            .extend((0..).zip(&normals).map(|(vertex, normal)| origin(vertex, normal.normalize_or(Vec3::Y))));

        let is_mirrored =
            |vertex: &u32| self.to_scene(part, *vertex as usize, rest).matrix3.determinant() < 0.0;
        let is_mirrored = part.indices.first().is_some_and(is_mirrored);
        for triangle in part.indices.as_chunks().0 {
            let face = if part.normals.is_empty() { face_normal(triangle).try_normalize() } else { None };
            let [a, b, c] = triangle.map(|vertex| match face {
                Some(face) if face.dot(self.origins[(first + vertex) as usize].normal) < CREASE_COSINE => {
                    self.origins.push(origin(vertex, face));
                    self.origins.len() as u32 - 1
                }
                _ => first + vertex,
            });
            self.indices.extend(if is_mirrored { [a, c, b] } else { [a, b, c] });
        }
    }

    /// Artists hide a part by scaling it to nothing. It must not count in the model's size.
    fn drop_hidden_triangles(&mut self, file: &GltfFile, rest: &Pose) {
        let is_hidden: Vec<bool> = (0..self.origins.len())
            .map(|vertex| self.carrier_of(vertex, rest).matrix3 == Mat3A::ZERO)
            .collect();
        if is_hidden.contains(&true) {
            file.leave_out("its parts that are scaled to nothing");
            let shown = self
                .indices
                .as_chunks::<3>()
                .0
                .iter()
                .filter(|corners| corners.iter().any(|&vertex| !is_hidden[vertex as usize]));
            self.indices = shown.flatten().copied().collect();
        }
    }

    fn drop_unused_vertices(&mut self) {
        let mut renumbered = vec![None; self.origins.len()];
        self.indices.iter().for_each(|&index| renumbered[index as usize] = Some(0));
        let mut kept = Vec::new();
        for (number, origin) in
            renumbered.iter_mut().zip(&self.origins).filter(|(number, _)| number.is_some())
        {
            *number = Some(kept.len() as u32);
            kept.push(*origin);
        }
        self.indices.iter_mut().for_each(|index| *index = renumbered[*index as usize].unwrap_or_default());
        self.origins = kept;
    }

    /// For each vertex, its part and its number there.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = (&Part, usize)> {
        self.origins.iter().map(|origin| (&self.parts[origin.part as usize], origin.vertex as usize))
    }

    pub fn first_sheer_vertex(&self) -> u32 {
        self.vertices().take_while(|(part, _)| self.materials[part.material].alpha == Alpha::Opaque).count()
            as u32
    }

    /// Each joint that has a name, and where it is.
    pub fn named_joints(&self, file: &GltfFile, pose: &Pose) -> Vec<(String, Vec3)> {
        let nodes: std::collections::BTreeSet<usize> =
            self.skins.iter().flatten().map(|(node, _)| *node).collect();
        let named = |node| Some((file.name_of("nodes", node)?, pose.to_scene[node].translation.into()));
        nodes.into_iter().filter_map(named).collect()
    }

    /// Every vertex in a pose. It must have a size that can be worked with.
    pub fn shape(&self, pose: &Pose) -> Result<Shape, String> {
        let (points, normals) = (0..self.origins.len()).map(|vertex| self.posed(vertex, pose)).unzip();
        let shape = Shape { points, normals };
        if !shape.points.iter().all(|point| point.abs().cmplt(Vec3::splat(1e12)).all()) {
            return Err("some of its points are not numbers, or are out of all proportion".to_owned());
        }
        if shape.bounds().size().max_element() < 1e-12 {
            return Err("it has no triangles of any size".to_owned());
        }
        Ok(shape)
    }

    /// One vertex's point and normal in the scene.
    pub fn posed(&self, vertex: usize, pose: &Pose) -> (Vec3, Vec3) {
        let Origin { part, vertex, mut normal } = self.origins[vertex];
        let (part, vertex) = (&self.parts[part as usize], vertex as usize);
        let mut point = Vec3::from(part.points[vertex]);
        for ([points, normals], &weight) in part.morphs.iter().zip(&pose.placings[part.node].weights) {
            point += points.get(vertex).map_or(Vec3::ZERO, |&change| weight * Vec3::from(change));
            normal += normals.get(vertex).map_or(Vec3::ZERO, |&change| weight * Vec3::from(change));
        }
        let to_scene = self.to_scene(part, vertex, pose);
        // This is the inverse's transpose apart from its size, and exists even for a node that is squashed flat.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = to_scene.matrix3;
        let for_normals = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum();
        (to_scene.transform_point3(point), (for_normals * normal).normalize_or(Vec3::Y))
    }

    /// The transform that takes a vertex from its mesh into the scene.
    pub fn carrier_of(&self, vertex: usize, pose: &Pose) -> Affine3A {
        let Origin { part, vertex, .. } = self.origins[vertex];
        self.to_scene(&self.parts[part as usize], vertex as usize, pose)
    }

    /// A skinned vertex follows its joints, and not its mesh's node.
    fn to_scene(&self, part: &Part, vertex: usize, pose: &Pose) -> Affine3A {
        let Some(skin) = self.skin_of[part.node] else { return pose.to_scene[part.node] };
        let (mut matrix3, mut translation, mut total) = (Mat3A::ZERO, Vec3A::ZERO, 0.0);
        for [joints, weights] in &part.joint_sets {
            for (joint, weight) in
                joints[vertex].into_iter().zip(weights[vertex]).filter(|(_, weight)| *weight > 0.0)
            {
                let (node, from_mesh) = self.skins[skin][joint as usize];
                let moved = pose.to_scene[node] * from_mesh;
                matrix3 += moved.matrix3 * weight;
                translation += moved.translation * weight;
                total += weight;
            }
        }
        if total > 0.0 {
            Affine3A { matrix3: matrix3 / total, translation: translation / total }
        } else {
            pose.to_scene[part.node]
        }
    }
}

/// The scene's primitives and the materials that they use. None is read until all are known to be within the limits.
fn read_parts(file: &GltfFile, scene: &Scene) -> Result<(Vec<Part>, Vec<Material>), String> {
    let (mut primitives, mut seen, [mut vertices, mut triangles]) = (Vec::new(), 0, [0_u64; 2]);
    for &node in &scene.shown {
        let Some(mesh) = file.root.nodes[node].mesh else { continue };
        for primitive in &file.get(mesh)?.primitives {
            seen += 1;
            if seen > MAX_PARTS {
                return Err(format!("its scene is over the limit of {MAX_PARTS} primitives"));
            }
            if let [more_vertices, more_triangles @ (1..)] = parts::stated_size(file, primitive)? {
                vertices = vertices.saturating_add(more_vertices);
                triangles = triangles.saturating_add(more_triangles);
                primitives.push((node, primitive));
            }
        }
    }
    for (count, limit, things) in
        [(triangles, MAX_TRIANGLES, "triangles"), (vertices, MAX_VERTICES, "vertices")]
    {
        if count > limit {
            return Err(format!("its scene has {count} {things}, which is over the limit of {limit}"));
        }
    }
    let mut used: Vec<_> = primitives.iter().map(|(_, primitive)| primitive.material).collect();
    used.sort();
    used.dedup();
    if used.len() > MAX_MATERIALS {
        return Err(format!("its {} materials are over the limit of {MAX_MATERIALS}", used.len()));
    }
    let materials = used.iter().map(|&index| Material::read(file, index)).collect::<Result<Vec<_>, _>>()?;
    let mut parts = Vec::new();
    for (node, primitive) in primitives {
        let material = used.partition_point(|&other| other < primitive.material);
        let mut part = Part::read(file, primitive, &materials[material])?;
        (part.node, part.material) = (node, material);
        parts.push(part);
    }
    Ok((parts, materials))
}

/// The joints of each skin that a part uses. The other skins get none.
fn read_skins(file: &GltfFile, parts: &[Part]) -> Result<Vec<Vec<Joint>>, String> {
    let mut skins = vec![Vec::new(); file.root.skins.len()];
    for part in parts {
        let Some(index) = file.root.nodes[part.node].skin else { continue };
        let skin = file.get(index)?;
        let joints = &mut skins[index.value()];
        if joints.is_empty() {
            let matrices =
                skin.inverse_bind_matrices.map(|them| file.records(them)).transpose()?.unwrap_or_default();
            for (nth, &node) in skin.joints.iter().enumerate() {
                file.get(node)?;
                joints.push((node.value(), matrices.get(nth).map_or(Affine3A::IDENTITY, scene::affine)));
            }
        }
        for [numbers, weights] in &part.joint_sets {
            let mut each = numbers.as_flattened().iter().zip(weights.as_flattened());
            if each.any(|(&joint, &weight)| weight > 0.0 && joint as usize >= joints.len()) {
                return Err("a vertex names a joint that its skin does not have".to_owned());
            }
        }
    }
    Ok(skins)
}
