//! An artist's glTF file as one mesh and one skin, in a body's own space.

use std::path::Path;

use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::buffer::{Data, Source};
use gltf::{Gltf, Material, Primitive};
use image::{Rgba, RgbaImage, imageops};
use models::body::{Asset, BodyPart, Mesh, Vertex};

use super::decode_picture;

const MAX_TRIANGLES: usize = 50_000;
const MAX_MATERIALS: usize = 16;
const MAX_NODES: usize = 10_000;
/// Each material gets a square of the skin, side by side.
const TILE_PIXELS: u32 = 512;

pub(super) fn read(bytes: &[u8], folder: &Path) -> Result<Asset, String> {
    // The library trusts some of what a file says about its own layout, and panics if that is false.
    std::panic::catch_unwind(|| convert(bytes, folder))
        .unwrap_or_else(|_| Err("the mesh's data is not laid out as it says".to_owned()))
}

fn convert(bytes: &[u8], folder: &Path) -> Result<Asset, String> {
    let file = Gltf::from_slice(bytes).map_err(|error| format!("it is not a sound glTF file: {error}"))?;
    let buffers = file.buffers().take(MAX_MATERIALS).map(|buffer| match buffer.source() {
        Source::Bin => file.blob.clone().ok_or_else(|| "its binary part is missing".to_owned()),
        Source::Uri(uri) => fetch(uri, folder),
    });
    let buffers: Vec<Vec<u8>> = buffers.collect::<Result<_, _>>()?;

    let scene = file.default_scene().or_else(|| file.scenes().next()).ok_or("it has no scene")?;
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut mesh, mut materials, mut visited) = (Mesh::default(), Vec::<Material>::new(), 0);
    while let Some((node, parent)) = waiting.pop() {
        visited += 1;
        if visited + waiting.len() > MAX_NODES {
            return Err(format!("its scene is over the limit of {MAX_NODES} nodes"));
        }
        let to_scene = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        waiting.extend(node.children().map(|child| (child, to_scene)));
        for primitive in node
            .mesh()
            .iter()
            .flat_map(gltf::Mesh::primitives)
            .filter(|p| p.mode() == gltf::mesh::Mode::Triangles)
        {
            let tile = materials
                .iter()
                .position(|known| known.index() == primitive.material().index())
                .unwrap_or_else(|| {
                    materials.push(primitive.material());
                    materials.len() - 1
                });
            add(&mut mesh, &primitive, &buffers, to_scene, tile)?;
        }
    }
    if materials.len() > MAX_MATERIALS {
        return Err(format!("{} materials is over the limit of {MAX_MATERIALS}", materials.len()));
    }
    fit(&mut mesh, materials.len())?;

    let mut skin = RgbaImage::new(TILE_PIXELS * materials.len() as u32, TILE_PIXELS);
    for (tile, material) in materials.iter().enumerate() {
        imageops::replace(
            &mut skin,
            &paint(material, &buffers, folder)?,
            tile as i64 * i64::from(TILE_PIXELS),
            0,
        );
    }
    Ok(Asset { skin: skin.into(), mesh: Some(mesh), model: None })
}

fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>, String> {
    if uri.starts_with("data:") {
        return Data::from_source(Source::Uri(uri), Some(folder))
            .map(|data| data.0)
            .map_err(|error| error.to_string());
    }
    super::read(&folder.join(uri.replace("%20", " "))).map_err(|cause| format!("{uri}: {cause}"))
}

fn add(
    mesh: &mut Mesh,
    primitive: &Primitive,
    buffers: &[Vec<u8>],
    to_scene: Mat4,
    tile: usize,
) -> Result<(), String> {
    let vertices = primitive.get(&gltf::Semantic::Positions).map_or(0, |positions| positions.count());
    let corners = primitive.indices().map_or(vertices, |indices| indices.count());
    if (mesh.indices.len() + corners).max(mesh.vertices.len() + vertices) > 3 * MAX_TRIANGLES {
        return Err(format!("the mesh is over the limit of {MAX_TRIANGLES} triangles"));
    }
    // glTF faces +z, and a body faces +x.
    let to_body = Mat4::from_mat3(Mat3::from_cols(-Vec3::Z, Vec3::Y, Vec3::X)) * to_scene;
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let points: Vec<Vec3> = reader
        .read_positions()
        .ok_or("its positions are missing")?
        .map(|p| to_body.transform_point3(p.into()))
        .collect();
    let mut indices: Vec<u32> = reader
        .read_indices()
        .map_or_else(|| (0..points.len() as u32).collect(), |read| read.into_u32().collect());
    indices.truncate(indices.len() / 3 * 3);
    if indices.len() + 2 < corners || indices.iter().any(|&index| index as usize >= points.len()) {
        return Err("a triangle names a vertex that is not there".to_owned());
    }

    let mut normals = vec![Vec3::ZERO; points.len()];
    match reader.read_normals() {
        Some(given) => {
            let for_normals = Mat3::from_mat4(to_body).inverse().transpose();
            normals
                .iter_mut()
                .zip(given)
                .for_each(|(normal, given)| *normal = for_normals * Vec3::from(given));
        }
        None => {
            for triangle in indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| points[triangle[corner] as usize]);
                triangle.iter().for_each(|&corner| normals[corner as usize] += (b - a).cross(c - a));
            }
        }
    }
    let places = reader
        .read_tex_coords(0)
        .into_iter()
        .flat_map(|read| read.into_f32())
        .chain(std::iter::repeat([0.5; 2]));
    let first = mesh.vertices.len() as u32;
    mesh.indices.extend(indices.iter().map(|index| first + index));
    mesh.vertices.extend(points.iter().zip(normals).zip(places).map(|((&point, normal), place)| {
        let place = Vec2::from(place).clamp(Vec2::splat(0.002), Vec2::splat(0.998)) + Vec2::X * tile as f32;
        Vertex::new(BodyPart::Trunk, point, normal.normalize_or(Vec3::Y), place)
    }));
    Ok(())
}

/// Centres the mesh, makes it one length long, and spreads its places over the whole skin.
fn fit(mesh: &mut Mesh, tiles: usize) -> Result<(), String> {
    let points = || mesh.vertices.iter().map(|vertex| Vec3::from(vertex.point));
    let (low, high) = (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
    let size = high - low;
    if mesh.indices.is_empty() || !points().all(Vec3::is_finite) || size.max_element() <= 0.0 {
        return Err("it has no triangles of any size".to_owned());
    }
    if size.y.max(size.z) > 1.5 * size.x {
        return Err("it is much taller or wider than it is long; it must face +z, with +y up".to_owned());
    }
    for vertex in &mut mesh.vertices {
        vertex.point = ((Vec3::from(vertex.point) - (low + high) / 2.0) / size.x).into();
        vertex.place[0] /= tiles as f32;
    }
    Ok(())
}

fn paint(material: &Material, buffers: &[Vec<u8>], folder: &Path) -> Result<RgbaImage, String> {
    let surface = material.pbr_metallic_roughness();
    let picture = match surface.base_color_texture().map(|used| used.texture().source().source()) {
        None => RgbaImage::from_pixel(1, 1, Rgba([255; 4])),
        Some(gltf::image::Source::Uri { uri, .. }) => decode_picture(&fetch(uri, folder)?)?,
        Some(gltf::image::Source::View { view, .. }) => {
            let bytes = buffers
                .get(view.buffer().index())
                .and_then(|all| all.get(view.offset()..)?.get(..view.length()));
            decode_picture(bytes.ok_or("its picture lies outside its data")?)?
        }
    };
    let mut tile = imageops::resize(&picture, TILE_PIXELS, TILE_PIXELS, imageops::FilterType::Triangle);
    let [r, g, b, _] = surface.base_color_factor().map(|linear| libm::powf(linear, 1.0 / 2.2));
    let opaque = material.alpha_mode() == gltf::material::AlphaMode::Opaque;
    for Rgba(pixel) in tile.pixels_mut() {
        pixel
            .iter_mut()
            .zip([r, g, b])
            .for_each(|(channel, tint)| *channel = (f32::from(*channel) * tint) as u8);
        pixel[3] |= if opaque { 255 } else { 0 };
    }
    Ok(tile)
}
