//! Meshes that each stand in many places, with one draw for each mesh.

use std::rc::Rc;

use anyhow::Result;
use exhibit_config::{Bundle, Sightlines};
use glam::Vec3;
use glium::uniforms::SamplerWrapFunction;
use glium::{BackfaceCullingMode, Surface, Texture2d, VertexBuffer};
use models::Bounds;

use super::layout::{Places, Placing};
use crate::draw_settings::Settings;
use crate::gl::Gl;
use crate::mesh::{GpuMesh, each_instance};
use crate::shader::Shader;
use crate::stage::{Stage, Viewer};
use crate::uniforms::Uniform;

/// Meshes, each with the places where each viewer may see it.
#[derive(Default)]
pub(crate) struct Props(Vec<Prop>);

struct Prop {
    mesh: GpuMesh,
    finish: Rc<Finish>,
    /// For each viewer.
    places: Vec<Option<VertexBuffer<Placing>>>,
}

/// What all the meshes of one kind of scenery are drawn with.
#[derive(Default)]
pub(super) struct Finish {
    pub uniforms: Vec<Uniform<'static>>,
    /// The shaders' `picture`: a model's skin, or a plant's portraits.
    pub picture: Option<Texture2d>,
    /// Whether the meshes have no backs to show.
    pub is_closed: bool,
}

/// Sorts places by who may see them. Scenery stays where it is, so this is done once.
pub(super) struct PropPlacer<'a> {
    pub gl: &'a Gl,
    pub bundle: &'a Bundle,
    pub sightlines: &'a Sightlines,
}

impl PropPlacer<'_> {
    /// A mesh that stands nowhere is not built.
    pub fn add(
        &self,
        props: &mut Props,
        places: &Places,
        finish: &Rc<Finish>,
        build: impl FnOnce() -> Result<GpuMesh>,
    ) -> Result<()> {
        let period = Vec3::X * self.bundle.period_m().unwrap_or(0.0);
        let buffer = |viewer: Viewer| {
            let may_see = |bounds: &Bounds| match viewer {
                Viewer::Sun => self.sightlines.may_be_affected_by(bounds),
                Viewer::Featured | Viewer::Lit => false,
                Viewer::View(nth) => self.sightlines.frustums[nth].may_show_box(bounds),
            };
            let mut shown = Vec::new();
            for (placing, bounds) in places {
                let shifts = self.bundle.copies().map(|copy| period * copy as f32);
                shown.extend(
                    shifts.filter(|&shift| may_see(&bounds.moved(shift))).map(|shift| placing.moved(shift)),
                );
            }
            (!shown.is_empty()).then(|| VertexBuffer::new(self.gl, &shown)).transpose()
        };
        let buffers =
            Viewer::all(self.sightlines.frustums.len()).map(buffer).collect::<Result<Vec<_>, _>>()?;
        if buffers.iter().any(Option::is_some) {
            props.0.push(Prop { mesh: build()?, finish: Rc::clone(finish), places: buffers });
        }
        Ok(())
    }
}

impl Props {
    pub fn is_empty_for(&self, viewer: Viewer) -> bool {
        self.0.iter().all(|prop| prop.places[viewer.index()].is_none())
    }

    pub fn draw(
        &self,
        target: &mut impl Surface,
        stage: &Stage,
        shader: &Shader,
        own: &[Uniform],
        settings: &Settings,
    ) -> Result<()> {
        for Prop { mesh: GpuMesh { vertices, indices }, finish, places } in &self.0 {
            if let Some(places) = &places[stage.viewer.index()] {
                let picture = finish
                    .picture
                    .as_ref()
                    .map(|picture| ("picture", stage.filtered(picture, SamplerWrapFunction::Clamp)));
                let own: Vec<Uniform> = own.iter().chain(&finish.uniforms).copied().chain(picture).collect();
                let mut settings = settings.clone();
                if finish.is_closed && stage.viewer != Viewer::Sun {
                    settings.backface_culling = BackfaceCullingMode::CullClockwise;
                }
                stage.draw(target, shader, ((vertices, each_instance(places)?), indices), &own, &settings)?;
            }
        }
        Ok(())
    }
}
