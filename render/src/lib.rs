//! Draws the wall's panels.
//!
//! Everything drawn is a function of world position and wall time, never of earlier frames or of which node
//! draws it. Stitched panels therefore equal one large picture. [`Renderer`] says what happens in a frame, and
//! `passes` lists how one view is drawn.

mod canvas;
mod creatures;
mod draw_settings;
mod drawings;
mod fisheye;
mod gl;
mod layers;
mod lighting;
mod mesh;
mod noise;
mod output;
mod overlay;
mod overlay_cache;
mod pass_timer;
mod passes;
mod renderer;
mod scenery;
mod shader;
mod stage;
mod sunlight;
mod test_card;
mod texture;
mod uniforms;
mod veil;

use glam::Vec3;
use models::{PackedPose, PoseBatch, Water};

pub use canvas::Canvas;
pub use drawings::DrawnCreature;
pub use gl::{Headless, create_context, is_software};
pub use output::PanelOutput;
pub use overlay::{Overlay, RoundedBox};
pub use pass_timer::PassTimes;
pub use renderer::Renderer;
pub use shader::Compiles;
pub use veil::{LitCreature, Porthole, Veil};

/// What to draw in one frame.
#[derive(Default)]
pub struct Scene<'a> {
    /// Since the tank opened. Shaders get only a wrapped phase of it.
    pub seconds: f64,
    /// With the light as it is at this time of day.
    pub water: Water,
    /// The poses from each node, with the plain colour that they have in the x-ray.
    pub poses: Vec<(&'a PoseBatch, Option<Vec3>)>,
    /// Those that visitors are steering, each with how many times its size it is drawn. Nothing hides them.
    pub featured: Vec<(PackedPose, f32)>,
    /// While the display waits for a frame: for how long creatures have gone on along their headings, and by
    /// what share of a stroke their tails have.
    pub glide_s: f32,
    pub extra_stroke: f32,
    /// Visitors' drawings, in order of their slots, and their pictures.
    pub drawn: Vec<DrawnCreature>,
    pub cut_outs: std::sync::Arc<exhibit_config::CutOuts>,
    pub veil: Veil,
    /// Within a species, each is drawn over the last.
    pub lit: Vec<LitCreature>,
    pub overlay: Overlay,
    pub view: exhibit_config::View,
    pub frame: u64,
}
