//! Drifting motes and rising bubbles.

use anyhow::Result;
use glium::index::PrimitiveType;

use super::Target;
use crate::draw_settings::glowing;
use crate::shader::{Shader, shader};
use crate::stage::{Stage, numbered};
use crate::uniforms::uniforms;

const SHADER: Shader = shader!("shared/speck", => "passes/motes");
/// The usual numbers, for each quality.
const MOTES: [f32; 3] = [300.0, 6000.0, 14_000.0];
const BUBBLES: [f32; 3] = [80.0, 240.0, 240.0];

pub(super) fn draw(target: &mut Target, stage: &Stage) -> Result<()> {
    let (bundle, quality) = (stage.bundle, stage.quality() as usize);
    let specks = bundle.habitat.specks;
    let [bubbles, motes] =
        [BUBBLES[quality] * specks.bubbles, MOTES[quality] * specks.motes].map(|count| count as usize);
    let area = if bundle.wraps { bundle.tank } else { crate::scenery::foreground(bundle) };
    let own = uniforms![bubbles: bubbles as i32, motes_min: area.min, motes_size: area.size()];
    let specks = numbered(3 * (bubbles + motes), PrimitiveType::TrianglesList);
    stage.draw(target, &SHADER, specks, &own, &glowing())
}
