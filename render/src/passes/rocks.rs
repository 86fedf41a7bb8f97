//! Rocks and dressed stone.

use anyhow::Result;

use super::Target;
use crate::draw_settings::outsides;
use crate::shader::{Shader, shader};
use crate::stage::Stage;

const SHADER: Shader =
    shader!("shared/placing", "shared/rock_shape", "shared/ground_light", => "passes/rocks");

pub(super) fn draw_near(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.near.rocks.draw(target, stage, &SHADER, &[], &outsides())?;
    stage.scenery.planes.draw(target, stage, &SHADER, &[], &outsides())
}

pub(super) fn draw_far(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.far.rocks.draw(target, stage, &SHADER, &[], &outsides())
}
