//! One species' meshes and skin, in the graphics card's memory.

use anyhow::Result;
use exhibit_config::{Bundle, Quality};
use glium::Texture2d;
use models::body::{Asset, BodyModel, BodyPart, Mesh, SKIN_PIXELS};
use models::{Body, Species};

use super::close_up;
use super::model::{self, GpuModel};
use crate::gl::Gl;
use crate::mesh::GpuMesh;
use crate::texture;
use crate::uniforms::Uniform;

pub(super) const LEVELS: usize = 3;
/// For each quality, the lengths in pixels below which a creature gets its middle mesh, and then its coarsest.
const DETAIL_PIXELS: [[f32; 2]; 3] = [[260.0, 48.0], [100.0, 32.0], [70.0, 20.0]];
/// A sculpted body's coarser meshes are much finer than a painted one's, and software draws each triangle slowly.
const SCULPTED_IMPORTANCE_AT_LOW: f32 = 0.3;
/// Past this many of a species, each gets less detail, so that the number of triangles hardly grows.
const CROWD: f32 = 12_000.0;
/// About how many a painted body has at its finest. A model with more counts as that many more creatures.
const USUAL_TRIANGLES: f32 = 2000.0;
/// The widest painted skin, for an animal that spans that many pixels.
const FINEST_SKIN_PIXELS: u32 = 2048;

/// A mesh, whose solid parts come before those that can be seen through.
pub(crate) struct BodyMesh {
    pub mesh: GpuMesh,
    pub solid_indices: usize,
}

/// All that it takes to draw a species.
pub(crate) struct GpuBody {
    pub species: Species,
    pub skin: Texture2d,
    /// Whether it was made from the picture or mesh that the body names, which a node may not have yet.
    has_asset: bool,
    /// The finest first.
    pub meshes: Vec<BodyMesh>,
    pub(super) model: Option<GpuModel>,
    pub(super) close_up: Vec<Uniform<'static>>,
    pub half_height: f32,
    /// Whether it is a slim fish, which from far off needs no fins but its tail.
    pub is_slim: bool,
    /// One in this many casts a shadow.
    pub shadow_stride: u32,
    pub(super) reach_m: f32,
    pub(super) effect_reach_m: f32,
    /// The distances beyond which it gets its middle mesh, and its coarsest.
    pub(super) coarser_beyond_m: [f32; 2],
}

impl GpuBody {
    /// The meshes and skin of `old` are kept if its body is the same.
    pub(super) fn new(
        gl: &Gl,
        bundle: &Bundle,
        index: usize,
        quality: Quality,
        pixel_rad: f32,
        old: Option<Self>,
    ) -> Result<Self> {
        let species = &bundle.species[index];
        let (body, reach_m) = (&species.body, species.body.reach_m());
        let asset = body.asset_in(&bundle.assets);
        let has_asset = asset.is_some();
        let Uploaded { skin, meshes, model, close_up, is_slim } =
            match old.filter(|old| old.species.body == *body && old.has_asset == has_asset) {
                Some(Self { skin, meshes, model, close_up, is_slim, .. }) => {
                    Uploaded { skin, meshes, model, close_up, is_slim }
                }
                None => upload(gl, bundle, body, asset, quality, pixel_rad)?,
            };
        let count: u32 = bundle
            .population
            .iter()
            .filter(|stock| stock.species.index() == index)
            .map(|stock| stock.count)
            .sum();

        // What trails far behind a body counts toward its size. Round things show their facets sooner than slim
        // fish do, and there are few of them.
        let importance = if quality == Quality::Low && body.sculpt.is_some() {
            SCULPTED_IMPORTANCE_AT_LOW
        } else if is_slim {
            1.0
        } else {
            (reach_m / body.length).max(1.0) * if quality == Quality::Low { 1.0 } else { 2.5 }
        };
        let triangles = (meshes[0].mesh.indices.len() / 3) as f32;
        let weight = if model.is_some() { (triangles / USUAL_TRIANGLES).max(1.0) } else { 1.0 };
        let pixels_at_1_m =
            importance * body.length / pixel_rad / (weight * count as f32 / CROWD).max(1.0).sqrt();
        Ok(Self {
            species: species.clone(),
            half_height: body.half_height(),
            shadow_stride: bundle.shadow_stride(index, quality),
            effect_reach_m: bundle.effect_reach_m(body),
            coarser_beyond_m: DETAIL_PIXELS[quality as usize].map(|pixels| pixels_at_1_m / pixels),
            skin,
            has_asset,
            meshes,
            model,
            close_up,
            is_slim,
            reach_m,
        })
    }

    /// Whether it is an artist's model, which a pass must draw with `shared/model.glsl`.
    pub fn is_model(&self) -> bool {
        self.model.is_some()
    }

    /// Whether its skin's transparency cuts its outline.
    pub fn is_cut_out(&self) -> bool {
        is_cut_out(&self.species.body)
    }
}

fn is_cut_out(body: &Body) -> bool {
    body.picture.is_some() || body.mesh.is_some()
}

/// The parts of a [`GpuBody`] that are slow to make.
struct Uploaded {
    skin: Texture2d,
    meshes: Vec<BodyMesh>,
    model: Option<GpuModel>,
    close_up: Vec<Uniform<'static>>,
    is_slim: bool,
}

fn upload(
    gl: &Gl,
    bundle: &Bundle,
    body: &Body,
    asset: Option<&Asset>,
    quality: Quality,
    pixel_rad: f32,
) -> Result<Uploaded> {
    let span = (body.length / (pixel_rad * bundle.viewing_distance_m())) as u32;
    let most = if body.length > 0.6 { 2 * SKIN_PIXELS[0] } else { SKIN_PIXELS[0] };
    // Twice what it spans at the glass, since a visitor's own creature is drawn enlarged.
    let mut width = span.saturating_mul(2).clamp(128, most);
    let mut painted = body.clone();
    if quality > Quality::Low {
        // The shader draws the scales then, and sharper.
        (width, painted.skin.scales) = (width.max(span.min(FINEST_SKIN_PIXELS)), Some(0.0));
    }
    let width = width.next_power_of_two();
    let BodyModel { mut skin, meshes, is_slim } = BodyModel::of(&painted, &bundle.assets, [width, width / 2]);
    // Multiplied by its alpha, so that shrinking it does not mix in the colour of clear pixels.
    for [colour @ .., alpha] in skin.pixels.as_chunks_mut::<4>().0 {
        colour
            .iter_mut()
            .for_each(|channel| *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8);
    }
    let body_mesh = |mesh: &Mesh| {
        let sheer_parts = [BodyPart::Sheet, BodyPart::PairedFin].map(|part| f32::from(part as u8));
        let is_sheer = |&index: &u32| sheer_parts.contains(&mesh.vertices[index as usize].part);
        let solid_indices = if body.skin.opacity < 1.0 || is_cut_out(body) {
            0
        } else {
            mesh.indices.iter().position(is_sheer).unwrap_or(mesh.indices.len())
        };
        Ok(BodyMesh { mesh: GpuMesh::of(gl, mesh)?, solid_indices })
    };
    let model = asset.and_then(|asset| asset.model.as_ref());
    Ok(Uploaded {
        skin: texture::upload(gl, &skin)?,
        close_up: close_up::uniforms(body, &meshes[0]),
        meshes: match model {
            Some(model) => model::meshes(gl, &meshes[0], model, body.skin.opacity == 1.0)?,
            None => meshes.iter().map(body_mesh).collect::<Result<_>>()?,
        },
        model: model.map(|model| GpuModel::new(gl, model)).transpose()?,
        is_slim,
    })
}
