//! Creatures' meshes.

use std::ops::Range;

use anyhow::Result;
use exhibit_config::Quality;
use glium::vertex::EmptyInstanceAttributes;
use glium::{BackfaceCullingMode, Surface};

use super::Target;
use crate::creatures::Batch;
use crate::draw_settings::{Settings, blended, solid};
use crate::shader::{Shader, body_shaders};
use crate::stage::{Stage, Viewer};

const SHADERS: [Shader; 2] = body_shaders!("shared/skin_light", "shared/skin_detail", => "passes/bodies");
/// Solid and sheer, each lit for each pixel and for each vertex. Only what can be seen through drops pixels, since
/// that stops a card from testing depth early.
const SOLID: [&str; 2] = ["#define SHEER 0\n#define PER_VERTEX 0", "#define SHEER 0\n#define PER_VERTEX 1"];
const SHEER: [&str; 2] = ["#define SHEER 1\n#define PER_VERTEX 0", "#define SHEER 1\n#define PER_VERTEX 1"];

pub(super) fn draw_solid(target: &mut Target, stage: &Stage) -> Result<()> {
    draw_solid_of(target, stage, stage.viewer)
}

/// Fins and jellies, which must come after everything solid.
pub(super) fn draw_sheer(target: &mut Target, stage: &Stage) -> Result<()> {
    draw_sheer_of(target, stage, stage.viewer)
}

/// The creatures that visitors are steering, in front of everything.
pub(super) fn draw_featured(target: &mut Target, stage: &Stage) -> Result<()> {
    if !stage.scene.featured.is_empty() {
        target.clear_depth(1.0);
        draw_solid_of(target, stage, Viewer::Featured)?;
        draw_sheer_of(target, stage, Viewer::Featured)?;
    }
    Ok(())
}

fn draw_solid_of(target: &mut Target, stage: &Stage, viewer: Viewer) -> Result<()> {
    for batch in stage.creatures.batches(viewer) {
        // A trunk is closed, and its triangles go clockwise seen from outside. Limbs and models may be open.
        let body = &batch.body.species.body;
        let backface_culling = if body.limbs.is_empty() && !batch.body.is_model() && body.motion.swims() {
            BackfaceCullingMode::CullCounterClockwise
        } else {
            BackfaceCullingMode::CullingDisabled
        };
        draw(
            target,
            stage,
            &batch,
            0..batch.mesh().solid_indices,
            SOLID,
            &Settings { backface_culling, ..solid() },
        )?;
    }
    Ok(())
}

fn draw_sheer_of(target: &mut Target, stage: &Stage, viewer: Viewer) -> Result<()> {
    for batch in stage.creatures.batches(viewer) {
        // At low quality the near kelp is drawn later, and must not cover a fin that is before it.
        let is_nearly_solid = batch.body.is_cut_out() || batch.body.species.body.skin.fin_opacity > 0.85;
        let (mesh, settings) = (batch.mesh(), blended(is_nearly_solid || stage.quality() == Quality::Low));
        draw(target, stage, &batch, mesh.solid_indices..mesh.mesh.indices.len(), SHEER, &settings)?;
    }
    Ok(())
}

fn draw(
    target: &mut Target,
    stage: &Stage,
    batch: &Batch,
    indices: Range<usize>,
    defines: [&'static str; 2],
    settings: &Settings,
) -> Result<()> {
    if indices.is_empty() || batch.is_cards(stage) {
        return Ok(());
    }
    let mesh = &batch.mesh().mesh;
    let indices = mesh.indices.slice(indices).expect("the range is of this mesh's indices");
    let vertices = (&mesh.vertices, EmptyInstanceAttributes { len: batch.count });
    let per_vertex = stage.quality() == Quality::Low || batch.is_far();
    let shader =
        Shader { defines: defines[usize::from(per_vertex)], ..SHADERS[usize::from(batch.body.is_model())] };
    stage.draw(target, &shader, (vertices, indices), &batch.uniforms(stage), settings)
}
