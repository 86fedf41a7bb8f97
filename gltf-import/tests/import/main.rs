//! Files that are built here, read as the glTF specification says.

mod animals;
mod builder;
mod looks;
mod refusals;
mod shapes;

use std::path::Path;

use builder::Gltf;
use glam::Vec3;
use gltf_import::Source;
use models::body::{Asset, Axis, Model};
use serde_json::json;

fn try_still(file: &Gltf) -> Result<Asset, String> {
    read_still(&file.glb(), None)
}

fn read_still(bytes: &[u8], folder: Option<&Path>) -> Result<Asset, String> {
    gltf_import::read_still(Source { name: "a.glb", bytes, folder }, Axis::PlusY)
}

fn still(file: &Gltf) -> Asset {
    try_still(file).unwrap()
}

fn model(asset: &Asset) -> &Model {
    asset.model.as_ref().unwrap()
}

/// The corners of each triangle.
fn triangles(asset: &Asset) -> Vec<[Vec3; 3]> {
    let mesh = asset.mesh.as_ref().unwrap();
    let corner = |index: u32| Vec3::from(mesh.vertices[index as usize].point);
    mesh.indices.as_chunks().0.iter().map(|corners| corners.map(corner)).collect()
}

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
const SQUARE_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// A square that faces +z. Its positions are accessor 0, and its indices accessor 1.
fn square() -> Gltf {
    let mut file = Gltf::new();
    let (points, indices) = (file.floats(&SQUARE), file.indices(&SQUARE_INDICES));
    file.add_primitive(json!({"attributes": {"POSITION": points}, "indices": indices}));
    file
}
