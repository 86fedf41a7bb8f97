//! What `shared/model.glsl` needs of an artist's model, in the graphics card's memory.

use anyhow::{Context as _, Result};
use glium::Texture2d;
use glium::texture::buffer_texture::{BufferTexture, BufferTextureType};
use glium::uniforms::{AsUniformValue, SamplerWrapFunction};
use models::body::{Mesh, Model, Picture, STROKE_FRAMES, Vertex, VertexPaint};

use super::BodyMesh;
use crate::gl::Gl;
use crate::mesh::GpuMesh;
use crate::stage::Stage;
use crate::texture;
use crate::uniforms::{Uniform, uniforms};

/// A [`Vertex`] and its [`VertexPaint`], as the shaders take them.
#[derive(Clone, Copy)]
struct ModelVertex {
    point: [f32; 3],
    normal: [f32; 3],
    place: [f32; 2],
    part: f32,
    colour: [f32; 4],
    roughness: f32,
    map_places: [f32; 4],
    number: f32,
}
glium::implement_vertex!(ModelVertex, point, normal, place, part, colour, roughness, map_places, number);

/// A model's maps and stroke. One that it lacks is a single plain texel.
pub(super) struct GpuModel {
    normal_map: Texture2d,
    roughness_map: Texture2d,
    stroke: BufferTexture<[i16; 4]>,
}

impl GpuModel {
    pub fn new(gl: &Gl, model: &Model) -> Result<Self> {
        let map = |own: &Option<Picture>, plain: [u8; 4]| {
            texture::upload(gl, own.as_ref().unwrap_or(&Picture { size: [1; 2], pixels: plain.into() }))
        };
        let poses = if model.stroke.is_empty() { &[[0; 4]] } else { bytemuck::cast_slice(&model.stroke) };
        Ok(Self {
            normal_map: map(&model.normal_map, [128, 128, 255, 255])?,
            roughness_map: map(&model.roughness_map, [255; 4])?,
            stroke: BufferTexture::new(gl, poses, BufferTextureType::Integral).with_context(|| {
                format!("this OpenGL has no room for the animation of {}", model.report.file)
            })?,
        })
    }

    pub fn uniforms<'a>(&'a self, stage: &Stage) -> [Uniform<'a>; 4] {
        uniforms![
            normal_map: stage.filtered(&self.normal_map, SamplerWrapFunction::Clamp),
            roughness_map: stage.filtered(&self.roughness_map, SamplerWrapFunction::Clamp),
            stroke_poses: self.stroke.as_uniform_value(),
            posed_vertices: (self.stroke.len() / STROKE_FRAMES) as i32,
        ]
    }
}

/// Each level of detail, from the finest, with only the vertices that it uses.
pub(super) fn meshes(gl: &Gl, mesh: &Mesh, model: &Model, is_opaque: bool) -> Result<Vec<BodyMesh>> {
    let vertex = |&index: &u32| {
        let Vertex { point, normal, place, part } = mesh.vertices[index as usize];
        let VertexPaint { colour, roughness, normal_place: [u, v], roughness_place: [s, t] } =
            model.paints[index as usize];
        let (colour, map_places) = (colour.map(|channel| f32::from(channel) / 255.0), [u, v, s, t]);
        ModelVertex { point, normal, place, part, colour, roughness, map_places, number: index as f32 }
    };
    let level = |indices: &Vec<u32>| {
        let mut used = indices.clone();
        used.sort_unstable();
        used.dedup();
        let renumbered: Vec<_> =
            indices.iter().map(|index| used.partition_point(|other| other < index) as u32).collect();
        let is_solid =
            |corners: &&[u32]| is_opaque && corners.iter().all(|&index| index < model.first_sheer_vertex);
        Ok(BodyMesh {
            mesh: GpuMesh::new(gl, &Vec::from_iter(used.iter().map(vertex)), &renumbered)?,
            solid_indices: 3 * indices.chunks(3).take_while(is_solid).count(),
        })
    };
    [&mesh.indices].into_iter().chain(&model.coarser).map(level).collect()
}
