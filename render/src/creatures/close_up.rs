//! What `shared/skin_detail.glsl` needs to know of a species.

use glam::{Mat4, Vec2, Vec4};
use models::Body;
use models::body::{BodyPart, Build, Mesh};

use crate::uniforms::{Uniform, uniforms};

/// A mirror's colour shifts this much, unless the species says how much.
const USUAL_IRIDESCENCE: f32 = 0.35;
/// The tail's column in the matrices of fins.
const TAIL: usize = 3;

/// `mesh` is its finest.
pub(super) fn uniforms(body: &Body, mesh: &Mesh) -> Vec<Uniform<'static>> {
    let skin = &body.skin;
    let is_painted = body.picture.is_none() && body.mesh.is_none();
    let is_bony = is_painted && body.sculpted().is_none() && body.build == Build::Bony;
    let (mut boxes, mut hubs) = (Mat4::from_cols_array(&[-9.0; 16]), Mat4::IDENTITY);
    let fins = body.flat_fins();
    for (nth, &[low, high, hub]) in fins.iter().enumerate() {
        let nth = if nth + 1 == fins.len() && body.fins.caudal.is_some() { TAIL } else { nth };
        let farthest = (low - hub).abs().max((high - hub).abs()).max_element();
        (*boxes.col_mut(nth), *hubs.col_mut(nth)) =
            ((low, high).into(), Vec4::new(hub.x, hub.y, farthest, 0.0));
    }
    hubs.col_mut(TAIL).w = body.profile.trunk;
    let gills = body.painted_eye().filter(|_| is_bony).map(|eye| section_at(eye.at[0] + 0.1, mesh));
    uniforms![
        scales: Vec2::new(if is_painted { body.scales() } else { 0.0 }, skin.scale_size),
        // A picture has its own highlights, and what has no eye is no animal, or a jelly.
        wetness: if body.picture.is_none() && body.eye.is_some() { skin.wetness } else { 0.0 },
        iridescence: skin.iridescence.unwrap_or(USUAL_IRIDESCENCE * skin.shine * skin.shine),
        fin_rays: if is_bony && body.eye.is_some() { skin.fin_rays } else { 0.0 },
        fin_boxes: boxes,
        fin_hubs: hubs,
        gill_section: gills.unwrap_or_default(),
        iris_colour: body.eye.unwrap_or_default().colour.to_vec3(),
    ]
    .into()
}

/// The middle of the trunk this far from the nose, and half its height there.
fn section_at(along: f32, mesh: &Mesh) -> Vec2 {
    let trunk = mesh.vertices.iter().filter(|vertex| vertex.part == f32::from(BodyPart::Trunk as u8));
    let near =
        trunk.filter(|vertex| (0.5 - vertex.point[0] - along).abs() < 0.02).map(|vertex| vertex.point[1]);
    let (low, high) = near.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
    if low < high { Vec2::new(high + low, high - low) / 2.0 } else { Vec2::ZERO }
}
