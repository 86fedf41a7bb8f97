//! Words, signs, test patterns and the x-ray's marks, over everything else.

use anyhow::Result;
use glam::{Mat4, Vec4};
use glium::index::{NoIndices, PrimitiveType};
use glium::{Surface, VertexBuffer};

use super::Target;
use crate::draw_settings::over_everything;
use crate::overlay::Corner;
use crate::shader::{Shader, shader};
use crate::stage::Stage;
use crate::uniforms::uniforms;

const SHADER: Shader = shader!(=> "passes/overlay");

pub(super) fn draw(target: &mut Target, stage: &Stage) -> Result<()> {
    if stage.overlay.is_empty() {
        return Ok(());
    }
    let mut cache = stage.overlay_cache.borrow_mut();
    cache.update(stage.gl, stage.overlay)?;

    let mut draw = |corners: &VertexBuffer<Corner>, placement: Mat4, colour: Vec4| {
        let mut own = cache.uniforms();
        own.extend(uniforms![overlay_placement: placement, overlay_colour: colour]);
        stage.draw(
            target,
            &SHADER,
            (corners, NoIndices(PrimitiveType::TrianglesList)),
            &own,
            &over_everything(),
        )
    };
    if !stage.overlay.corners().is_empty() {
        draw(&VertexBuffer::new(stage.gl, stage.overlay.corners())?, Mat4::IDENTITY, Vec4::ONE)?;
    }
    stage
        .overlay
        .texts()
        .iter()
        .try_for_each(|text| draw(cache.corners_of(text), text.placement, text.colour))
}

pub(super) fn draw_on_black(target: &mut Target, stage: &Stage) -> Result<()> {
    target.clear_color(0.0, 0.0, 0.0, 1.0);
    draw(target, stage)
}
