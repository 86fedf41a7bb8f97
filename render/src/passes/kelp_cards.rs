//! Kelp as flat cards, for low quality. Whatever is behind it must be drawn first.

use anyhow::Result;

use super::Target;
use crate::draw_settings::blended;
use crate::shader::{Shader, shader};
use crate::stage::Stage;

const SHADER: Shader = shader!("shared/placing", "shared/plant_axis", => "passes/kelp_cards");

pub(super) fn draw_near(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.near.kelp_cards.draw(target, stage, &SHADER, &[], &blended(false))
}

pub(super) fn draw_far(target: &mut Target, stage: &Stage) -> Result<()> {
    stage.scenery.far.kelp_cards.draw(target, stage, &SHADER, &[], &blended(false))
}
