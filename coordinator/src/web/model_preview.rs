//! A rough copy of a species' model, which the staff's page draws and turns before the species is added.

use axum::Json;
use axum::extract::State;
use glam::{Vec2, Vec3};
use models::body::{Asset, ModelReport};
use schemars::JsonSchema;
use serde::Serialize;

use super::species_form::SpeciesForm;
use super::staff::read_species;
use super::staff_code::Staff;
use super::{HttpError, RequestError, WebState};

/// A model at its middle level of detail.
#[derive(Serialize, JsonSchema)]
pub(super) struct ModelPreview {
    report: ModelReport,
    /// For each triangle: red, green and blue.
    colours: Vec<[u8; 3]>,
    /// For each pose of its stroke, each triangle's corners: forward, up and to the right, in thousandths of its length.
    poses: Vec<Vec<[[i16; 3]; 3]>>,
}

pub(super) async fn post(
    State(wall): State<WebState>,
    _: Staff,
    SpeciesForm(request): SpeciesForm,
) -> Result<Json<ModelPreview>, HttpError> {
    let loaded = read_species(&wall, &request).await?;
    let preview = loaded.assets.values().find_map(|asset| preview_of(asset));
    Ok(Json(preview.ok_or(RequestError::Bad("the form has no `model` file".to_owned()))?))
}

fn preview_of(Asset { skin, mesh, model }: &Asset) -> Option<ModelPreview> {
    let (vertices, model) = (&mesh.as_ref()?.vertices, model.as_ref()?);
    let colour_of = |corners: &[u32; 3]| {
        let place = corners.iter().map(|&i| Vec2::from(vertices[i as usize].place)).sum::<Vec2>() / 3.0;
        let size = glam::UVec2::from(skin.size);
        let at = (place * size.as_vec2()).as_uvec2().min(size - 1);
        let pixel = skin.pixels.as_chunks::<4>().0[(at.y * size.x + at.x) as usize];
        let tint = model.paints[corners[0] as usize].colour;
        std::array::from_fn::<u8, 4, _>(|i| (u16::from(pixel[i]) * u16::from(tint[i]) / 255) as u8)
    };
    let coloured = model.coarser[0].as_chunks().0.iter().map(|corners| (*corners, colour_of(corners)));
    let (triangles, colours): (Vec<_>, Vec<_>) = coloured
        .filter(|(_, [.., alpha])| *alpha > 32)
        .map(|(corners, [colour @ .., _])| (corners, colour))
        .unzip();
    let pose = |point: &dyn Fn(usize) -> Vec3| {
        let corner = |i: u32| (point(i as usize) * 1000.0).as_i16vec3().to_array();
        triangles.iter().map(|corners| corners.map(corner)).collect()
    };
    let poses = match model.stroke.len() {
        0 => vec![pose(&|i| vertices[i].point.into())],
        _ => model.stroke.chunks(vertices.len()).map(|frame| pose(&|i| frame[i].point())).collect(),
    };
    Some(ModelPreview { report: model.report.clone(), colours, poses })
}
