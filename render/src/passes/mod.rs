//! The passes that draw one view, in order. Each has a file here, and a shader of the same name.

mod backdrop;
mod bloom;
mod bodies;
mod cards;
mod contact_shadows;
mod drawings;
mod enlarge;
mod forms;
mod kelp_cards;
mod lit_bodies;
mod motes;
mod open_water;
mod overlay;
mod plankton;
mod plants;
mod rocks;
mod sand;
mod shafts;
mod surface;
mod tone_map;
mod veil;

use anyhow::Result;
use exhibit_config::Quality;
use glium::framebuffer::SimpleFrameBuffer;

pub(crate) use self::backdrop::Backdrops;
use crate::layers::Layer::{self, Bloom, BloomAcross, BloomSource, Distance, Picture, Scene, Shafts};
use crate::stage::Stage;

type Target<'a> = SimpleFrameBuffer<'a>;

/// One step in drawing a view.
pub(crate) struct Pass {
    pub layer: Layer,
    pub name: &'static str,
    pub draw: fn(&mut Target, &Stage) -> Result<()>,
}

const fn pass(layer: Layer, name: &'static str, draw: fn(&mut Target, &Stage) -> Result<()>) -> Pass {
    Pass { layer, name, draw }
}

/// Within a layer, solid things come first, so that what they hide is not shaded.
const FULL: &[Pass] = &[
    pass(Shafts, "shafts", shafts::draw),
    pass(Distance, "far corals and weed", forms::draw_far),
    pass(Distance, "far rocks", rocks::draw_far),
    pass(Distance, "far kelp", plants::draw_far),
    pass(Distance, "far sand", sand::draw_far),
    pass(Distance, "surface", surface::draw),
    pass(Distance, "open water", open_water::draw),
    pass(Scene, "near kelp", plants::draw_near),
    pass(Scene, "creatures", bodies::draw_solid),
    pass(Scene, "near corals and weed", forms::draw_near),
    pass(Scene, "near rocks", rocks::draw_near),
    pass(Scene, "near sand", sand::draw_near),
    pass(Scene, "enlarging the distance", enlarge::draw),
    pass(Scene, "contact shadows", contact_shadows::draw),
    pass(Scene, "drawings", drawings::draw),
    pass(Scene, "fins and jellies", bodies::draw_sheer),
    pass(Scene, "motes and bubbles", motes::draw),
    pass(Scene, "glowing plankton", plankton::draw),
    pass(Scene, "visitors' creatures", bodies::draw_featured),
    pass(BloomSource, "bloom", bloom::gather),
    pass(BloomAcross, "bloom", bloom::blur_across),
    pass(Bloom, "bloom", bloom::blur_up),
    pass(Picture, "tone mapping", tone_map::draw),
    pass(Picture, "a show's veil", veil::draw),
    pass(Picture, "a show's creatures", lit_bodies::draw),
    pass(Picture, "signs", overlay::draw),
];

/// The short path, for software OpenGL. All the sand is in the distance, and each shader tone maps its own light.
const LOW: &[Pass] = &[
    pass(Shafts, "shafts", shafts::draw),
    pass(Distance, "sand", sand::draw_far),
    pass(Distance, "surface", surface::draw),
    pass(Distance, "open water", open_water::draw),
    pass(Distance, "far backdrop", backdrop::draw_far),
    pass(Distance, "far kelp", kelp_cards::draw_far),
    pass(Picture, "enlarging the distance", enlarge::copy),
    pass(Picture, "near backdrop", backdrop::draw_near),
    pass(Picture, "swaying scenery", forms::draw_swaying),
    pass(Picture, "contact shadows", contact_shadows::draw),
    pass(Picture, "near creatures", bodies::draw_solid),
    pass(Picture, "far creatures", cards::draw),
    pass(Picture, "drawings", drawings::draw),
    pass(Picture, "fins and jellies", bodies::draw_sheer),
    pass(Picture, "near kelp", kelp_cards::draw_near),
    pass(Picture, "motes and bubbles", motes::draw),
    pass(Picture, "glowing plankton", plankton::draw),
    pass(Picture, "visitors' creatures", bodies::draw_featured),
    pass(Picture, "a show's veil", veil::draw),
    pass(Picture, "a show's creatures", lit_bodies::draw),
    pass(Picture, "signs", overlay::draw),
];

pub(crate) const TEST_PATTERN: &[Pass] = &[pass(Picture, "test pattern", overlay::draw_on_black)];

pub(crate) fn for_quality(quality: Quality) -> &'static [Pass] {
    if quality == Quality::Low { LOW } else { FULL }
}
