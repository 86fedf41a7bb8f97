//! Draws one panel of the wall.
//!
//! Everything drawn is a function of world position and wall time, never of screen position or of
//! which node draws it. Stitched panels therefore equal one large picture.

mod canvas;
mod creatures;
mod gl;
mod light;
mod motes;
mod noise;
mod output;
mod overlay;
mod patterns;
mod renderer;
mod scenery;
mod stage;
mod test_card;
mod texture;

use glam::Vec3;
use models::{Pose, Water};

pub use canvas::Canvas;
pub use gl::{Headless, create_context, is_software};
pub use output::PanelOutput;
pub use overlay::Overlay;
pub use renderer::{PassTimes, Renderer};

/// What to draw in one frame.
#[derive(Default)]
pub struct Scene {
    /// Since the tank opened. Shaders get only a wrapped phase of it.
    pub seconds: f64,
    /// With the light as it is at this time of day.
    pub water: Water,
    pub poses: Vec<Pose>,
    /// For the x-ray, a colour for each pose. Otherwise empty.
    pub tints: Vec<Vec3>,
    /// Those that visitors are steering, each with how many times its size it is drawn. Nothing hides them.
    pub featured: Vec<(Pose, f32)>,
    pub overlay: Overlay,
    pub view: exhibit_config::View,
    pub frame: u64,
}
