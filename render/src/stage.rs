//! What a pass draws with.

use std::cell::{Cell, RefCell};

use anyhow::Result;
use exhibit_config::{Bundle, Quality};
use glium::index::{IndicesSource, NoIndices, PrimitiveType};
use glium::uniforms::{MinifySamplerFilter, SamplerWrapFunction, UniformValue};
use glium::vertex::{EmptyVertexAttributes, MultiVerticesSource};
use glium::{Surface, Texture2d};

use crate::creatures::Creatures;
use crate::draw_settings::Settings;
use crate::drawings::Drawings;
use crate::gl::Gl;
use crate::overlay_cache::OverlayCache;
use crate::scenery::Scenery;
use crate::shader::{Programs, Shader};
use crate::sunlight::SunMap;
use crate::uniforms::{Uniform, UniformLists, sampled};
use crate::{Overlay, Scene};

/// One frame, as one view or the sun sees it.
#[derive(Clone)]
pub(crate) struct Stage<'a> {
    pub gl: &'a Gl,
    pub bundle: &'a Bundle,
    pub scene: &'a Scene<'a>,
    pub overlay: &'a Overlay,
    pub overlay_cache: &'a RefCell<OverlayCache>,
    pub scenery: &'a Scenery,
    pub creatures: &'a Creatures,
    pub sun_map: &'a SunMap,
    pub drawings: Option<&'a Drawings>,
    pub viewer: Viewer,
    pub software: bool,
    pub programs: &'a Programs,
    /// Those that every draw gets.
    pub uniforms: Vec<Uniform<'a>>,
    pub draw_calls: &'a Cell<usize>,
}

/// Whose list of things to draw is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Viewer {
    /// All that may cast a shadow into a view.
    Sun,
    /// The creatures that visitors are steering, which go in front of everything.
    Featured,
    /// The creatures that a show lights.
    Lit,
    /// One of the renderer's planar views, by its place in their order.
    View(usize),
}

impl Viewer {
    pub fn index(self) -> usize {
        match self {
            Self::Sun => 0,
            Self::Featured => 1,
            Self::Lit => 2,
            Self::View(nth) => 3 + nth,
        }
    }

    /// In the order of their indices.
    pub fn all(views: usize) -> impl Iterator<Item = Self> {
        [Self::Sun, Self::Featured, Self::Lit].into_iter().chain((0..views).map(Self::View))
    }
}

impl<'a> Stage<'a> {
    pub fn quality(&self) -> Quality {
        self.scene.view.quality
    }

    /// Adds uniforms, in place of any of the same name.
    pub fn set(&mut self, uniforms: impl IntoIterator<Item = Uniform<'a>>) {
        for uniform in uniforms {
            self.uniforms.retain(|(name, _)| *name != uniform.0);
            self.uniforms.push(uniform);
        }
    }

    pub fn draw<'v, 'i>(
        &self,
        target: &mut impl Surface,
        shader: &Shader,
        (vertices, indices): (impl MultiVerticesSource<'v>, impl Into<IndicesSource<'i>>),
        own: &[Uniform],
        settings: &Settings,
    ) -> Result<()> {
        self.draw_calls.update(|calls| calls + 1);
        let program = self.programs.get(shader)?;
        Ok(target.draw(vertices, indices, &program, &UniformLists(&[&self.uniforms, own]), settings)?)
    }

    /// Runs a shader that starts with `shared/screen` over the whole target.
    pub fn fill(
        &self,
        target: &mut impl Surface,
        shader: &Shader,
        own: &[Uniform],
        settings: &Settings,
    ) -> Result<()> {
        self.draw(target, shader, numbered(3, PrimitiveType::TrianglesList), own, settings)
    }

    /// A texture that has its smaller copies, filtered as the quality allows.
    pub fn filtered<'t>(&self, texture: &'t Texture2d, wrap: SamplerWrapFunction) -> UniformValue<'t> {
        let (shrink, anisotropy) = match self.quality() {
            Quality::Low => (MinifySamplerFilter::LinearMipmapNearest, 1),
            Quality::Medium => (MinifySamplerFilter::LinearMipmapLinear, 1),
            // In software, anisotropic filtering alone makes a frame many times slower.
            Quality::High => (MinifySamplerFilter::LinearMipmapLinear, if self.software { 1 } else { 8 }),
        };
        sampled(texture, wrap, shrink, anisotropy)
    }

    pub fn tiling<'t>(&self, texture: &'t Texture2d) -> UniformValue<'t> {
        self.filtered(texture, SamplerWrapFunction::Repeat)
    }
}

/// Vertices that have nothing but their numbers.
pub(crate) fn numbered(count: usize, primitive: PrimitiveType) -> (EmptyVertexAttributes, NoIndices) {
    (EmptyVertexAttributes { len: count }, NoIndices(primitive))
}
