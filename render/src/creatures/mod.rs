//! The creatures of one frame, ready for the card: one draw for each species and level of detail, however many
//! there are.

mod body;
mod close_up;
mod gait;
mod lists;
mod model;

use std::rc::Rc;

use anyhow::{Context as _, Result};
use exhibit_config::{Bundle, Quality, Sightlines};
use glam::{Vec3, Vec4};
use glium::texture::buffer_texture::{BufferTexture, BufferTextureType};
use glium::uniforms::{AsUniformValue, SamplerWrapFunction};
use models::body::Motion;
use models::{Medium, PoseGrid};

use self::body::LEVELS;
pub(crate) use self::body::{BodyMesh, GpuBody};
pub(crate) use self::lists::CELL_X_BIAS;
use self::lists::{Lists, Texel};
use crate::Scene;
use crate::gl::Gl;
use crate::stage::{Stage, Viewer};
use crate::uniforms::{Uniform, uniforms};

/// Each species' body, and this frame's poses.
pub(crate) struct Creatures {
    gl: Gl,
    quality: Quality,
    pixel_rad: f32,
    grid: PoseGrid,
    bodies: Vec<GpuBody>,
    lists: Lists,
    /// The details and then every list. It is kept, and grows when it must.
    buffer: BufferTexture<Texel>,
    /// Where each list starts in it.
    starts: Vec<usize>,
}

/// The creatures of one species that a viewer gets at one level of detail.
pub(crate) struct Batch<'a> {
    pub body: &'a GpuBody,
    pub count: usize,
    level: usize,
    start: usize,
}

impl Creatures {
    /// `views` has each view's eye, and what they all show.
    pub fn new(
        gl: &Gl,
        bundle: &Bundle,
        views: (Vec<Vec3>, Sightlines),
        quality: Quality,
        pixel_rad: f32,
    ) -> Result<Self> {
        let mut creatures = Self {
            gl: Rc::clone(gl),
            quality,
            pixel_rad,
            grid: bundle.pose_grid(),
            bodies: Vec::new(),
            lists: Lists::new(bundle, views, quality),
            buffer: empty_buffer(gl, 1024)?,
            starts: Vec::new(),
        };
        creatures.restock(bundle)?;
        Ok(creatures)
    }

    /// Builds anew only the species whose bodies have changed.
    pub fn restock(&mut self, bundle: &Bundle) -> Result<()> {
        let mut old = std::mem::take(&mut self.bodies).into_iter();
        let body = |index| GpuBody::new(&self.gl, bundle, index, self.quality, self.pixel_rad, old.next());
        self.bodies = (0..bundle.species.len()).map(body).collect::<Result<_>>()?;
        Ok(())
    }

    pub fn prepare(&mut self, scene: &Scene) -> Result<()> {
        self.lists.fill(&self.bodies, scene);
        let Lists { details, entries, .. } = &self.lists;
        let total = details.len() + entries.iter().map(Vec::len).sum::<usize>();
        if total > self.buffer.len() {
            self.buffer = empty_buffer(&self.gl, total.next_power_of_two())?;
        }
        self.starts.clear();
        let mut end = 0;
        for list in [details].into_iter().chain(entries) {
            if !list.is_empty() {
                self.buffer.slice(end..end + list.len()).context("the poses fit their buffer")?.write(list);
            }
            end += list.len();
            self.starts.push(end);
        }
        Ok(())
    }

    /// For each species, from its coarsest level to its finest.
    pub fn batches(&self, viewer: Viewer) -> impl Iterator<Item = Batch<'_>> {
        let of_species = move |(species, body)| {
            let first = self.lists.first_level(viewer, species);
            (0..LEVELS).rev().map(move |level| Batch {
                body,
                count: self.lists.entries[first + level].len(),
                level,
                start: self.starts[first + level],
            })
        };
        self.bodies.iter().enumerate().flat_map(of_species).filter(|batch| batch.count > 0)
    }

    pub fn uniforms(&self, scene: &Scene) -> Vec<Uniform<'_>> {
        uniforms![
            poses: self.buffer.as_uniform_value(),
            cell_origin: self.grid.origin,
            cell_m: self.grid.cell_m,
            glide_s: scene.glide_s,
            extra_stroke: scene.extra_stroke,
        ]
        .into()
    }
}

fn empty_buffer(gl: &Gl, texels: usize) -> Result<BufferTexture<Texel>> {
    BufferTexture::empty_dynamic(gl, texels, BufferTextureType::Unsigned)
        .with_context(|| format!("this OpenGL has no room for {texels} poses"))
}

impl<'a> Batch<'a> {
    pub fn mesh(&self) -> &'a BodyMesh {
        &self.body.meshes[self.level.min(self.body.meshes.len() - 1)]
    }

    /// Whether these are slim fish, too far off for their fins and scales to show.
    pub fn is_far(&self) -> bool {
        self.body.is_slim && self.level == LEVELS - 1
    }

    /// Whether these are drawn as cards rather than as meshes.
    pub fn is_cards(&self, stage: &Stage) -> bool {
        stage.quality() == Quality::Low && self.is_far()
    }

    /// What the shaders know of the species, and where these poses are.
    pub fn uniforms(&self, stage: &Stage) -> Vec<Uniform<'a>> {
        let species = &self.body.species;
        let (body, swim) = (&species.body, &species.swim);
        let eye = body.painted_eye();
        uniforms![
            first_pose: self.start as i32,
            length_m: body.length,
            half_height: self.body.half_height,
            variety: body.variety,
            tumbles: body.motion == Motion::Rigid && !species.swims() && swim.medium == Medium::Water,
            top_speed: swim.top_speed(),
            cruising_speed: swim.speed.max(1e-6),
            sculls_below: swim.sculling.map_or(1e-9, |gait| gait.below),
            decays_in_s: species.life.decays_in,
            eye_spot: eye.map_or(Vec4::Z, |eye| Vec4::new(eye.at[0], eye.at[1], eye.radius.abs().max(1e-4), 1.0)),
            skin: stage.filtered(&self.body.skin, SamplerWrapFunction::Clamp),
            shine: body.skin.shine,
            opacity: body.skin.opacity,
            fins: body.skin.fins.to_vec3().extend(body.skin.fin_opacity),
        ]
        .into_iter()
        .chain(gait::uniforms(body, !self.is_far()))
        .chain(self.body.close_up.iter().copied().filter(|_| stage.quality() > Quality::Low))
        .chain(self.body.model.iter().flat_map(|model| model.uniforms(stage)))
        .collect()
    }
}
