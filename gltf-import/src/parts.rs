//! One primitive of one node's mesh: its triangles, and what each of its vertices has.

use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use crate::extensions::{DRACO, DRACO_ADVICE};
use crate::file::{GltfFile, known};
use crate::materials::{MAPS, Material};
use crate::scene::MAX_MORPH_TARGETS;

/// Each set gives a vertex four joints.
const MAX_JOINT_SETS: u32 = 4;

/// Each list of vertices' values is as long as `points`, or else empty.
#[derive(Default)]
pub(crate) struct Part {
    pub node: usize,
    /// Its place in the list of materials in use.
    pub material: usize,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    pub points: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    /// For each of the material's maps.
    places: [Vec<[f32; 2]>; MAPS],
    /// For each set: the joints, and their weights.
    pub joint_sets: Vec<[Vec<[f32; 4]>; 2]>,
    /// For each target: what it adds to the points, and to the normals.
    pub morphs: Vec<[Vec<[f32; 3]>; 2]>,
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

/// How many vertices and triangles a primitive says that it has. Points and lines count for none.
pub(crate) fn stated_size(file: &GltfFile, primitive: &Primitive) -> Result<[u64; 2], String> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok([0; 2]) };
    let (vertices, corners) =
        (file.get(positions)?.count.0, file.get(primitive.indices.unwrap_or(positions))?.count.0);
    Ok(match known(&primitive.mode, "mode")? {
        Mode::Triangles => [vertices, corners / 3],
        Mode::TriangleStrip | Mode::TriangleFan => [vertices, corners.saturating_sub(2)],
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            file.leave_out("its points and lines");
            [0; 2]
        }
    })
}

impl Part {
    /// Reads a primitive whose stated size has triangles.
    pub fn read(file: &GltfFile, primitive: &Primitive, material: &Material) -> Result<Self, String> {
        let attribute = |semantic| attribute(primitive, semantic);
        let positions = attribute(Semantic::Positions).ok_or("its positions are missing")?;
        let accessor = file.get(positions)?;
        if accessor.buffer_view.is_none() && file.root.extensions_used.iter().any(|name| name == DRACO) {
            return Err(DRACO_ADVICE.to_owned());
        }
        let points = file.records(positions)?;
        let each = PerVertex { file, count: points.len() };

        let colours = match attribute(Semantic::Colors(0)) {
            Some(rgb) if file.width(rgb)? == 3 => {
                each.read(Some(rgb))?.into_iter().map(|[red, green, blue]| [red, green, blue, 1.0]).collect()
            }
            rgba => each.read(rgba)?,
        };
        let mut places = <[Vec<[f32; 2]>; MAPS]>::default();
        for (places, map) in places.iter_mut().zip(&material.maps) {
            let Some(map) = map else { continue };
            *places = each.read(attribute(Semantic::TexCoords(map.set)))?;
            if places.is_empty() {
                file.leave_out(format!("a picture for which its mesh has no TEXCOORD_{}", map.set));
            }
            places
                .iter_mut()
                .for_each(|place| *place = map.transform.transform_point2((*place).into()).into());
        }
        let mut joint_sets = Vec::new();
        for set in 0..MAX_JOINT_SETS {
            if let sets @ [Some(_), Some(_)] = [Semantic::Joints(set), Semantic::Weights(set)].map(attribute)
            {
                joint_sets.push([each.read(sets[0])?, each.read(sets[1])?]);
            }
        }
        let targets = primitive.targets.as_deref().unwrap_or_default();
        if targets.len() > MAX_MORPH_TARGETS {
            file.leave_out(format!("its morph targets past the first {MAX_MORPH_TARGETS}"));
        }
        let mut morphs = Vec::new();
        for target in targets.iter().take(MAX_MORPH_TARGETS) {
            morphs.push([each.read(target.positions)?, each.read(target.normals)?]);
        }
        Ok(Self {
            indices: triangles(file, primitive, points.len())?,
            normals: each.read(attribute(Semantic::Normals))?,
            points,
            colours,
            places,
            joint_sets,
            morphs,
            ..Self::default()
        })
    }

    /// In linear light.
    pub fn colour(&self, vertex: usize) -> Vec4 {
        self.colours
            .get(vertex)
            .map_or(Vec4::ONE, |&colour| Vec4::from(colour).max(Vec4::ZERO).min(Vec4::ONE))
    }

    /// Its texture coordinates in one of the material's maps.
    pub fn place(&self, map: usize, vertex: usize) -> Vec2 {
        const FARTHEST: f32 = 1e5;
        let place = self.places[map].get(vertex).map(|&place| Vec2::from(place));
        place.filter(|place| place.abs().cmplt(Vec2::splat(FARTHEST)).all()).unwrap_or(Vec2::splat(0.5))
    }

    pub fn corners(&self, triangle: &[u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.points[index as usize].into())
    }
}

/// Reads accessors that must have a record for each of `count` vertices.
struct PerVertex<'a> {
    file: &'a GltfFile<'a>,
    count: usize,
}

impl PerVertex<'_> {
    fn read<const N: usize>(&self, accessor: Option<Index<Accessor>>) -> Result<Vec<[f32; N]>, String>
    where
        [f32; N]: bytemuck::Pod,
    {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let (stated, count) = (self.file.get(accessor)?.count.0, self.count);
        if stated != count as u64 {
            return Err(format!("accessor {} has {stated} records for {count} vertices", accessor.value()));
        }
        self.file.records(accessor)
    }
}

fn triangles(file: &GltfFile, primitive: &Primitive, vertices: usize) -> Result<Vec<u32>, String> {
    let corners: Vec<u32> = match primitive.indices {
        Some(indices) => file.numbers(indices, 1)?.into_iter().map(|index| index as u32).collect(),
        None => (0..vertices as u32).collect(),
    };
    if corners.iter().any(|&index| index as usize >= vertices) {
        return Err("a triangle names a vertex that is not there".to_owned());
    }
    let threes = corners.array_windows::<3>();
    let mut triangles: Vec<[u32; 3]> = match known(&primitive.mode, "mode")? {
        Mode::TriangleStrip => threes
            .enumerate()
            .map(|(nth, &[a, b, c])| if nth % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Mode::TriangleFan => threes.map(|&[_, b, c]| [b, c, corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    };
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    Ok(triangles.into_flattened())
}
