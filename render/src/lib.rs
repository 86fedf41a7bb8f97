//! Draws one panel of the wall.
//!
//! Everything drawn is a function of world position and wall time, never of screen position or of
//! which node draws it. Stitched panels therefore equal one large picture.

mod canvas;
mod gl;
mod renderer;

pub use canvas::Canvas;
pub use gl::{Headless, create_context};
pub use renderer::Renderer;

/// What to draw in one frame.
pub struct Scene {
    /// Since the tank opened. Shaders get only wrapped phases of it.
    pub seconds: f64,
    pub poses: Vec<models::Pose>,
}
