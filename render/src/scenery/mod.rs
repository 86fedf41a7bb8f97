//! The meshes and pictures of a habitat's floor and scenery.

mod crust;
mod forms;
mod kelp_portraits;
mod layout;
mod model;
mod plants;
mod props;
mod rocks;
mod sand;

use std::rc::Rc;

use anyhow::Result;
use exhibit_config::{Bundle, Quality, Sightlines};
use glam::{Quat, Vec3, Vec4};
use glium::Texture2d;
use models::Shape;
use models::body::{Asset, BodyPart, Mesh, Vertex};
use models::habitat::{Form, Rock, SceneryKind};

use self::kelp_portraits::PORTRAIT_FRAME;
use self::layout::{Group, Role, SceneryLayout, unmoved};
use self::props::{Finish, PropPlacer, Props};
use self::sand::Sand;
pub(crate) use self::sand::foreground;
use crate::gl::Gl;
use crate::lighting::linear;
use crate::mesh::GpuMesh;
use crate::passes::Backdrops;
use crate::stage::Stage;
use crate::uniforms::{Uniform, uniforms};
use crate::{noise, texture};

/// For each level of detail: the rings of a rock's mesh, and the segments of a plant's blade.
const ROCK_RINGS: [usize; 5] = [4, 9, 18, 36, 72];
const BLADE_SEGMENTS: [u32; 5] = [2, 3, 4, 7, 22];

/// The scenery in the foreground, or that in the distance.
#[derive(Default)]
pub(crate) struct SceneryPart {
    pub sand: Option<GpuMesh>,
    pub rocks: Props,
    /// Corals, sponges, weed and the like.
    pub forms: Props,
    pub models: Props,
    /// Tall plants that are drawn blade by blade; and as cards, which low quality has instead.
    pub plants: Props,
    pub kelp_cards: Props,
    /// The plants again, coarsely, for the sun's map.
    pub kelp_shadows: Props,
}

/// All the scenery that some views may show.
pub(crate) struct Scenery {
    pub near: SceneryPart,
    pub far: SceneryPart,
    /// At low quality, the forms that still sway. The rest are in the backdrops.
    pub swaying: Props,
    pub backdrops: Backdrops,
    /// Walls of stone with no end. They cast no shadow, or a ceiling would make it night.
    pub planes: Props,
    crust: [Texture2d; 2],
    noise_map: Texture2d,
}

impl Scenery {
    /// `detail` is the highest quality that the wall's pixels can show, and `pixel_rad` the angle that one spans.
    pub fn new(
        gl: &Gl,
        bundle: &Bundle,
        sightlines: &Sightlines,
        quality: Quality,
        detail: Quality,
        pixel_rad: f32,
    ) -> Result<Self> {
        let (placer, sand, habitat) =
            (PropPlacer { gl, bundle, sightlines }, Sand::of(bundle), &bundle.habitat);
        let (mut near, mut far, mut swaying) =
            (SceneryPart::default(), SceneryPart::default(), Props::default());
        if habitat.floor.is_some() {
            far.sand = Some(GpuMesh::of(gl, &sand.mesh(quality.min(Quality::Medium), true))?);
            if quality != Quality::Low {
                near.sand = Some(GpuMesh::of(gl, &sand.mesh(detail.max(Quality::Medium), false))?);
            }
        }

        let mut finishes: Vec<Option<Rc<Finish>>> = vec![None; habitat.kinds.len()];
        for (group, places) in SceneryLayout::groups(bundle, sightlines, &sand, (quality, detail), pixel_rad)
        {
            let kind = &habitat.kinds[group.kind].1;
            let asset = model_of(bundle, kind);
            if kind.form == Form::Model && asset.is_none() {
                continue;
            }
            let finish = match &mut finishes[group.kind] {
                Some(finish) => finish,
                none => none.insert(finish(gl, bundle, kind, quality)?.into()),
            };
            let part = if group.is_far { &mut far } else { &mut near };
            let props = match (group.role, kind.form) {
                (Role::Card, _) => &mut part.kelp_cards,
                (Role::Shadow, _) => &mut part.kelp_shadows,
                (Role::Swaying, _) => &mut swaying,
                (_, Form::Rock | Form::Smooth) => &mut part.rocks,
                (_, Form::Plant) => &mut part.plants,
                (_, Form::Model) => &mut part.models,
                _ => &mut part.forms,
            };
            placer.add(props, &places, finish, || mesh(gl, kind, asset, group))?;
        }

        let mut planes = Props::default();
        let one_copy = PropPlacer { bundle: &Bundle { wraps: false, ..bundle.clone() }, ..placer };
        for obstacle in &bundle.scenery {
            if let Shape::Plane { point, normal } = obstacle.shape {
                let plane = rocks::plane(point, Quat::from_rotation_arc(Vec3::Y, normal));
                one_copy.add(&mut planes, &unmoved(bundle), &Rc::default(), || GpuMesh::of(gl, &plane))?;
            }
        }

        let [crust, slopes] = crust::paint(&habitat.crust, [256, 512, 1024][detail as usize])
            .map(|picture| texture::upload(gl, &picture));
        Ok(Self {
            near,
            far,
            swaying,
            backdrops: Backdrops::default(),
            planes,
            crust: [crust?, slopes?],
            noise_map: texture::upload(gl, &noise::noise_map())?,
        })
    }

    /// Whether the scenery and its light are the same in both, and the same models have arrived.
    pub fn is_alike(a: &Bundle, b: &Bundle) -> bool {
        let has_same_model =
            |(_, kind): &(String, SceneryKind)| model_of(a, kind).is_some() == model_of(b, kind).is_some();
        (&a.scenery, &a.habitat, a.optics, a.surface_m()) == (&b.scenery, &b.habitat, b.optics, b.surface_m())
            && a.habitat.kinds.iter().all(has_same_model)
    }

    pub fn uniforms<'a>(&'a self, stage: &Stage) -> Vec<Uniform<'a>> {
        uniforms![
            crust: stage.tiling(&self.crust[0]),
            crust_slopes: stage.tiling(&self.crust[1]),
            portrait_frame: PORTRAIT_FRAME,
            noise_map: stage.tiling(&self.noise_map),
        ]
        .into()
    }
}

/// A node has no model until the whole rack has it.
fn model_of<'a>(bundle: &'a Bundle, kind: &SceneryKind) -> Option<&'a Asset> {
    Some(bundle.assets.get(kind.model.as_ref()?)?)
}

fn finish(gl: &Gl, bundle: &Bundle, kind: &SceneryKind, quality: Quality) -> Result<Finish> {
    /// Where a kind does not say, its pattern repeats this many times across it.
    const PATTERNS_ACROSS: f32 = 20.0;
    let is_thin = forms::is_thin(kind.form);
    let picture = match model_of(bundle, kind) {
        Some(asset) => Some(texture::upload(gl, &asset.skin)?),
        None if kind.form == Form::Plant && quality == Quality::Low => {
            Some(texture::upload(gl, &kelp_portraits::paint(kind, 1024))?)
        }
        None => None,
    };
    let uniforms = uniforms![
        tips: kind.tips.map_or(Vec4::ZERO, |tips| linear(tips).extend(1.0)),
        pattern: kind.pattern as i32,
        pattern_m: kind.pattern_size.unwrap_or(kind.size[0] / PATTERNS_ACROSS) * bundle.habitat.scale,
        sway: kind.sway,
        translucency: kind.translucency,
        is_thin: is_thin,
        overgrown: kind.overgrown(),
    ];
    Ok(Finish { uniforms: uniforms.into(), picture, is_closed: !is_thin })
}

fn mesh(gl: &Gl, kind: &SceneryKind, asset: Option<&Asset>, group: Group) -> Result<GpuMesh> {
    let Group { role, variant, level, is_far, .. } = group;
    match (kind.form, asset) {
        (_, Some(asset)) => model::mesh(gl, asset, level),
        (Form::Rock, _) => {
            let rock = Rock::new(variant, kind.parts());
            GpuMesh::of(gl, &rocks::ball(ROCK_RINGS[level], Some(&rock), role != Role::Raised))
        }
        // An odd number of rings leaves a band at the equator, which is drawn out into a pillar.
        (Form::Smooth, _) => GpuMesh::of(gl, &rocks::ball(ROCK_RINGS[level].clamp(8, 46) | 1, None, false)),
        (Form::Plant, _) if role == Role::Card => GpuMesh::of(gl, &card(if is_far { 14 } else { 16 })),
        (Form::Plant, _) => {
            let plant = plants::mesh(kind, variant, BLADE_SEGMENTS[level]);
            GpuMesh::new(gl, &plant.vertices, &plant.indices)
        }
        _ => {
            let form = forms::mesh(kind, variant, level);
            GpuMesh::new(gl, &form.vertices, &form.indices)
        }
    }
}

/// A strip that can bend. Only each vertex's place on it counts.
fn card(segments: usize) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_grid(segments, 1, |up, across| {
        Vertex::new(BodyPart::Sheet, Vec3::ZERO, Vec3::Z, (across, up).into())
    });
    mesh
}
