//! The sand.

use anyhow::Result;

use super::Target;
use crate::draw_settings::{Settings, outsides};
use crate::scenery::SceneryPart;
use crate::shader::{Shader, shader};
use crate::stage::Stage;

const SHADER: Shader = shader!("shared/ground_light", => "passes/sand");

pub(super) fn draw_near(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(target, stage, &stage.scenery.near, &outsides())
}

pub(super) fn draw_far(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(target, stage, &stage.scenery.far, &outsides())
}

/// Draws only its depths.
pub(super) fn hide_what_is_buried(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(
        target,
        stage,
        &stage.scenery.far,
        &Settings { color_mask: (false, false, false, false), ..outsides() },
    )
}

fn draw(target: &mut Target, stage: &Stage, part: &SceneryPart, settings: &Settings) -> Result<()> {
    let Some(sand) = &part.sand else { return Ok(()) };
    stage.draw(target, &SHADER, (&sand.vertices, &sand.indices), &[], settings)
}
