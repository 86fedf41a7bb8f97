//! A glTF model as scenery.

use anyhow::{Context, Result};
use glam::Vec3;
use models::body::Asset;
use models::habitat::unit_box;

use crate::gl::Gl;
use crate::mesh::GpuMesh;

/// As a form's vertex, with its place in the model's picture and its own colour.
#[derive(Clone, Copy)]
struct ModelVertex {
    point: [f32; 3],
    normal: [f32; 3],
    place: [f32; 4],
    uv: [f32; 2],
    paint: [f32; 4],
}
glium::implement_vertex!(ModelVertex, point, normal, place, uv, paint);

/// The model in a piece's unit box, at a level of detail.
pub(super) fn mesh(gl: &Gl, asset: &Asset, level: usize) -> Result<GpuMesh> {
    let mesh = asset.mesh.as_ref().context("a model has a mesh")?;
    let (base, radii) = unit_box(mesh);
    let vertex = |(n, vertex): (usize, &models::body::Vertex)| {
        let point = (Vec3::from(vertex.point) - base) / radii;
        let paint = asset.model.as_ref().and_then(|model| model.paints.get(n));
        let [red, green, blue, alpha] =
            paint.map_or([255; 4], |paint| paint.colour).map(|level| f32::from(level) / 255.0);
        ModelVertex {
            point: point.into(),
            normal: (Vec3::from(vertex.normal) * radii).normalize_or(Vec3::Y).into(),
            place: [1.0, 0.0, point.y * point.y, 0.0],
            uv: vertex.place,
            paint: [red * red, green * green, blue * blue, alpha],
        }
    };
    let vertices: Vec<ModelVertex> = mesh.vertices.iter().enumerate().map(vertex).collect();
    let coarser =
        asset.model.as_ref().zip(1_usize.checked_sub(level)).and_then(|(model, n)| model.coarser.get(n));
    GpuMesh::new(gl, &vertices, coarser.filter(|indices| !indices.is_empty()).unwrap_or(&mesh.indices))
}
