//! The creatures that a show lights, over its veil.

use anyhow::Result;
use glium::vertex::EmptyInstanceAttributes;

use super::Target;
use crate::creatures::BodyMesh;
use crate::draw_settings::over_everything;
use crate::shader::{Shader, body_shaders};
use crate::stage::{Stage, Viewer};
use crate::uniforms::uniforms;

const SHADERS: [Shader; 2] = body_shaders!(=> "passes/lit_bodies");

/// There is no test of depth, so that they can fade. The fins go first, and then each trunk over the last.
pub(super) fn draw(target: &mut Target, stage: &Stage) -> Result<()> {
    let settings = over_everything();
    for batch in stage.creatures.batches(Viewer::Lit) {
        let BodyMesh { mesh, solid_indices } = batch.mesh();
        let (shader, mut own) = (&SHADERS[usize::from(batch.body.is_model())], batch.uniforms(stage));
        own.extend(uniforms![has_trunk: *solid_indices > 0]);
        for range in [*solid_indices..mesh.indices.len(), 0..*solid_indices] {
            if let Some(indices) = mesh.indices.slice(range.clone()).filter(|_| !range.is_empty()) {
                let vertices = (&mesh.vertices, EmptyInstanceAttributes { len: batch.count });
                stage.draw(target, shader, (vertices, indices), &own, &settings)?;
            }
        }
    }
    Ok(())
}
