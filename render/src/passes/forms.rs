//! Corals, anemones, sponges, weed and models.

use anyhow::Result;

use super::Target;
use crate::draw_settings::solid;
use crate::scenery::SceneryPart;
use crate::shader::{Shader, shader};
use crate::stage::Stage;

const SHADER: Shader = shader!("shared/placing", "shared/form_shape", "shared/model_skin", "shared/ground_light", => "passes/forms");
const MODEL: Shader = Shader { defines: "#define MODEL", ..SHADER };
/// In software, a pattern costs time even where it is not used.
const SWAYING: Shader = Shader { defines: "#define NO_PATTERN", ..SHADER };

pub(super) fn draw_near(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(target, stage, &stage.scenery.near)
}

pub(super) fn draw_far(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(target, stage, &stage.scenery.far)
}

/// Those that low quality keeps out of its backdrop.
pub(super) fn draw_swaying(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.swaying.draw(target, stage, &SWAYING, &[], &solid())
}

fn draw(target: &mut Target, stage: &Stage, part: &SceneryPart) -> Result<()> {
    part.models.draw(target, stage, &MODEL, &[], &solid())?;
    part.forms.draw(target, stage, &SHADER, &[], &solid())
}
