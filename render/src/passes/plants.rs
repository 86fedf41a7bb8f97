//! Tall plants, blade by blade.

use anyhow::Result;

use super::Target;
use crate::draw_settings::solid;
use crate::shader::{Shader, shader};
use crate::stage::Stage;

const SHADER: Shader =
    shader!("shared/placing", "shared/plant_axis", "shared/plant_shape", => "passes/plants");

pub(super) fn draw_near(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.near.plants.draw(target, stage, &SHADER, &[], &solid())
}

pub(super) fn draw_far(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.far.plants.draw(target, stage, &SHADER, &[], &solid())
}
