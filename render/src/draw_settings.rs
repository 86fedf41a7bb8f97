//! The ways in which a draw meets what is already in its target.

use glium::LinearBlendingFactor::{One, OneMinusSourceColor, Zero};
use glium::{
    BackfaceCullingMode, Blend, BlendingFunction, Depth, DepthTest, DrawParameters, LinearBlendingFactor,
};

pub(crate) type Settings = DrawParameters<'static>;

fn sum(source: LinearBlendingFactor, destination: LinearBlendingFactor) -> BlendingFunction {
    BlendingFunction::Addition { source, destination }
}

pub(crate) fn solid() -> Settings {
    let depth = Depth { test: DepthTest::IfLessOrEqual, write: true, ..Depth::default() };
    Settings { depth, ..Settings::default() }
}

/// Solid, and only the faces that turn counter-clockwise toward the eye.
pub(crate) fn outsides() -> Settings {
    Settings { backface_culling: BackfaceCullingMode::CullClockwise, ..solid() }
}

/// Laid over what is there by its alpha. The picture's own alpha stays 1.
pub(crate) fn blended(writes_depth: bool) -> Settings {
    let blend = Blend { alpha: sum(Zero, One), ..Blend::alpha_blending() };
    Settings { blend, depth: Depth { write: writes_depth, ..solid().depth }, ..Settings::default() }
}

/// Laid over what is there by its alpha, with no test of depth.
pub(crate) fn over_everything() -> Settings {
    Settings { depth: Depth::default(), ..blended(false) }
}

/// Added to what is there, with no test of depth.
pub(crate) fn summed() -> Settings {
    let blend = Blend { color: sum(One, One), alpha: sum(Zero, One), ..Blend::default() };
    Settings { blend, ..Settings::default() }
}

/// Light that is added, where nothing solid is in front of it.
pub(crate) fn glowing() -> Settings {
    Settings { depth: blended(false).depth, ..summed() }
}

/// Each channel covers its share of what is still uncovered, so the order of the draws does not matter.
pub(crate) fn covering() -> Settings {
    let cover = sum(One, OneMinusSourceColor);
    Settings { blend: Blend { color: cover, alpha: cover, ..Blend::default() }, ..Settings::default() }
}

/// Each channel keeps the highest value that is drawn in it.
pub(crate) fn highest() -> Settings {
    let blend = Blend { color: BlendingFunction::Max, alpha: BlendingFunction::Max, ..Blend::default() };
    Settings { blend, ..Settings::default() }
}
