//! Visitors' drawings, all in one draw.

use anyhow::Result;
use glium::uniforms::SamplerWrapFunction;

use super::Target;
use crate::draw_settings::blended;
use crate::mesh::each_instance;
use crate::shader::{Shader, shader};
use crate::stage::Stage;
use crate::uniforms::uniforms;

const SHADER: Shader = shader!(=> "passes/drawings");

pub(super) fn draw(target: &mut Target, stage: &Stage) -> Result<()> {
    let Some((drawings, instances)) = stage.drawings.and_then(|it| Some((it, it.instances.as_ref()?))) else {
        return Ok(());
    };
    let (corners, indices) = drawings.mesh(stage.quality());
    let instances = each_instance(instances)?;
    let own = uniforms![
        atlas: stage.filtered(&drawings.atlas.texture, SamplerWrapFunction::Clamp),
        time_of_day_light: stage.scene.water.light,
    ];
    let own = [&own[..], &drawings.atlas.uniforms()].concat();
    stage.draw(target, &SHADER, ((corners, instances), indices), &own, &blended(true))
}
