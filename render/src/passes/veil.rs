//! A show's darkening of the picture, with its pool of light and the ground of its close-up.

use anyhow::Result;

use super::Target;
use crate::draw_settings::over_everything;
use crate::shader::{Shader, shader};
use crate::stage::Stage;
use crate::uniforms::uniforms;
use crate::{Porthole, Veil};

const SHADER: Shader = shader!("shared/screen", => "passes/veil");

pub(super) fn draw(target: &mut Target, stage: &Stage) -> Result<()> {
    let Veil { dim, pool, pool_light, porthole: Porthole { centre, axes, opacity } } = stage.scene.veil;
    if dim.max(opacity) <= 0.0 {
        return Ok(());
    }
    let own = uniforms![
        dim: dim,
        pool: pool,
        pool_light: pool_light,
        porthole_centre: centre,
        porthole_right: axes[0],
        porthole_up: axes[1],
        porthole_opacity: opacity,
    ];
    stage.fill(target, &SHADER, &own, &over_everything())
}
