//! Makes an artist's glTF 2.0 file into an [`Asset`]: one mesh at three levels of detail, one picture for each
//! kind of map, and the poses of one swimming stroke.
//!
//! Nothing that a file says about itself is trusted. Each count is checked against a limit before memory or time
//! is spent on it, and each error is a clause that can follow the file's name.

mod accessors;
mod animation;
mod atlas;
mod compression;
mod extensions;
mod facing;
mod file;
mod geometry;
mod materials;
mod paint;
mod parts;
mod pictures;
mod scene;
mod simplify;
mod stroke;
mod uris;

use std::path::Path;

use glam::{Mat3, Quat, Vec3};
use models::Body;
use models::body::{Asset, Axis, BodyPart, MODEL_REACH, Mesh, Model, ModelReport, PosedVertex, Vertex};

use self::animation::Clip;
use self::file::GltfFile;
use self::geometry::{Geometry, Shape};
pub use self::simplify::MAX_DRAWN_TRIANGLES;

/// The limit for a model's file, and for each that it names.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The most triangles in an animal's middle level of detail, and in its coarsest.
const ANIMAL_LEVELS: [usize; 2] = [2000, 240];
/// For scenery, which may be seen large even from afar: the finest level's triangles are divided by these.
const SCENERY_DIVISORS: [usize; 2] = [4, 16];

/// A glTF or GLB file.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// What the report calls it.
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// Where the files that it names are. With none, it must hold all of its data itself.
    pub folder: Option<&'a Path>,
}

/// Reads scenery. It keeps the file's own metres, is stood with `up` upward, and does not move.
pub fn read_still(source: Source, up: Axis) -> Result<Asset, String> {
    let file = GltfFile::parse(source)?;
    let mut geometry = Geometry::read(&file)?;
    geometry.materials.iter_mut().for_each(|material| material.keep_what_scenery_shows(&file));
    let names = animation::names(&file);
    if !names.is_empty() {
        file.leave_out("its animations, since scenery holds still");
    }
    let mut shape = geometry.shape(&geometry.scene.at_rest())?;
    shape.turn(Mat3::from_quat(Quat::from_rotation_arc(up.to_vec3(), Vec3::Y)));
    let levels = SCENERY_DIVISORS.map(|divisor| (geometry.indices.len() / 3 / divisor).max(ANIMAL_LEVELS[1]));
    let report = ModelReport { file: source.name.to_owned(), animations: names, ..ModelReport::default() };
    assemble(&file, &geometry, &shape, levels, Model { report, ..Model::default() })
}

/// Reads an animal into a body's own space, as that body's `mesh_` keys say.
pub fn read_animal(source: Source, body: &Body) -> Result<Asset, String> {
    let file = GltfFile::parse(source)?;
    let geometry = Geometry::read(&file)?;
    let names = animation::names(&file);
    let mut chosen = animation::choose(&names, body.mesh_animation.as_deref())?;
    if chosen.is_none() && body.mesh_animation.is_none() && !names.is_empty() {
        file.leave_out(format!(
            "its animations, since none is named as a swim; set `mesh_animation` to one of: {}",
            names.join(", ")
        ));
    }
    let (mut frames, mut pose) = (Vec::new(), geometry.scene.at_rest());
    if let Some(nth) = chosen {
        let clip = Clip::read(&file, nth)?;
        frames = stroke::frames(&geometry, &clip)?;
        if frames.is_empty() {
            file.leave_out(format!("the animation `{}`, in which it holds still", names[nth]));
            chosen = None;
        } else {
            pose = clip.pose(&geometry.scene, 0.0);
        }
    }
    let mut shape = if frames.is_empty() { geometry.shape(&pose)? } else { Shape::mean(&frames) };
    let mut joints = geometry.named_joints(&file, &pose);
    let turn =
        Mat3::from_axis_angle(body.mesh_up.unwrap_or(Axis::PlusY).to_vec3(), body.mesh_turn.to_radians());
    frames.iter_mut().chain([&mut shape]).for_each(|shape| shape.turn(turn));
    joints.iter_mut().for_each(|(_, at)| *at = turn * *at);
    let axes =
        facing::guess(&shape.points, &frames, &geometry.indices, &joints, body.mesh_forward, body.mesh_up);
    fit(&file, axes, &mut shape, &mut frames);

    let posed = |frame: Shape| frame.points.into_iter().zip(frame.normals);
    let stroke = frames.into_iter().flat_map(posed).map(|(point, normal)| PosedVertex::new(point, normal));
    let report = ModelReport {
        file: source.name.to_owned(),
        forward_and_up: Some(axes),
        animation: chosen.map(|clip| names[clip].clone()),
        animations: names,
        ..ModelReport::default()
    };
    let model = Model { stroke: stroke.collect(), report, ..Model::default() };
    assemble(&file, &geometry, &shape, ANIMAL_LEVELS, model)
}

/// Turns the shape and its frames nose to +x, centres them, and makes them one length long.
fn fit(file: &GltfFile, axes: [Axis; 2], shape: &mut Shape, frames: &mut [Shape]) {
    let [forward, up] = axes.map(Axis::to_vec3);
    let (turn, bounds) = (Mat3::from_cols(forward, up, forward.cross(up)).transpose(), shape.bounds());
    let (middle, length) = (bounds.centre(), bounds.size().dot(forward).abs());
    let points = frames.iter().chain([&*shape]).flat_map(|shape| &shape.points);
    let least_length = points.map(|point| point.distance(middle)).fold(0.0, f32::max) / MODEL_REACH;
    if least_length > length {
        file.leave_out(format!(
            "its full size: it is so much wider or taller than it is long that it is drawn {:.0}% of `length` long",
            100.0 * length / least_length
        ));
    }
    for shape in frames.iter_mut().chain([shape]) {
        shape.points.iter_mut().for_each(|point| *point = (*point - middle) / length.max(least_length));
        shape.turn(turn);
    }
}

/// Paints the shape and makes its coarser levels, of at most these many triangles. `model` has the rest.
fn assemble(
    file: &GltfFile,
    geometry: &Geometry,
    shape: &Shape,
    levels: [usize; 2],
    model: Model,
) -> Result<Asset, String> {
    let paint::Painted { skin, places, paints, normal_map, roughness_map } = paint::paint(file, geometry)?;
    let vertex = |i: usize| Vertex::new(BodyPart::Trunk, shape.points[i], shape.normals[i], places[i]);
    let mesh = Mesh { vertices: (0..places.len()).map(vertex).collect(), indices: geometry.indices.clone() };
    let coarser = levels.map(|most| simplify::to_at_most(most, geometry, shape, &places));
    let report = ModelReport {
        triangles: geometry.triangles_in_file,
        levels: [&mesh.indices].into_iter().chain(&coarser).map(|indices| indices.len() / 3).collect(),
        left_out: file.left_out(),
        ..model.report
    };
    let (first_sheer_vertex, coarser) = (geometry.first_sheer_vertex(), coarser.into());
    let model = Model { paints, first_sheer_vertex, coarser, normal_map, roughness_map, report, ..model };
    Ok(Asset { skin, mesh: Some(mesh), model: Some(model) })
}
