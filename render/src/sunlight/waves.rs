//! One tile of the waves, and the caustics that they make. The surface is drawn from the same tile.

use std::cell::Cell;

use anyhow::Result;
use exhibit_config::{Bundle, Quality};
use glam::Vec3;
use glium::texture::{MipmapsOption, UncompressedFloatFormat};
use glium::{Surface, Texture2d};
use models::body::{BodyPart, Mesh, Vertex};

use crate::draw_settings::{Settings, summed};
use crate::gl::Gl;
use crate::mesh::GpuMesh;
use crate::shader::{Shader, shader};
use crate::stage::Stage;
use crate::texture::shrink;
use crate::uniforms::{Uniform, uniforms};

const WAVES: Shader = shader!("shared/screen", => "sunlight/waves");
const CAUSTICS: Shader = shader!(=> "sunlight/caustics");

/// For each level of detail: the texels along the tile of slopes, the rays along it, and the texels of its caustics.
const SIDES: [(u32, usize, u32); 3] = [(128, 96, 256), (128, 128, 256), (256, 220, 512)];
/// How many typical waves fit into the tile.
const TILE_WAVES: f32 = 6.0;
/// At a strength of 1: the usual slope of the surface, and how far that moves a ray at the sand, in tiles.
const SLOPE: f32 = 0.12;
const BENDING: f32 = 0.021;

/// The textures of the waves' slope and of their caustics.
pub(crate) struct Waves {
    slopes: Texture2d,
    caustics: Texture2d,
    rays: GpuMesh,
    tile_m: f32,
    strength: f32,
    is_drawn: Cell<bool>,
}

impl Waves {
    pub fn new(gl: &Gl, bundle: &Bundle, detail: Quality) -> Result<Self> {
        let (slope_texels, rays_across, caustic_texels) = SIDES[detail as usize];
        let texture =
            |format, side| Texture2d::empty_with_format(gl, format, MipmapsOption::EmptyMipmaps, side, side);
        let mut rays = Mesh::default();
        rays.add_grid(rays_across, rays_across, |u, v| {
            Vertex::new(BodyPart::Sheet, Vec3::ZERO, Vec3::Y, (u, v).into())
        });
        Ok(Self {
            slopes: texture(UncompressedFloatFormat::F16F16, slope_texels)?,
            caustics: texture(UncompressedFloatFormat::U8, caustic_texels)?,
            rays: GpuMesh::of(gl, &rays)?,
            tile_m: TILE_WAVES * bundle.optics.waves.length,
            strength: bundle.optics.waves.strength,
            is_drawn: Cell::new(false),
        })
    }

    /// At low quality the tile is drawn only once, as it is at the start of the clock.
    pub fn draw(&self, stage: &Stage) -> Result<()> {
        let is_still = stage.quality() == Quality::Low;
        if self.is_drawn.replace(true) && is_still {
            return Ok(());
        }
        let own = uniforms![clock: 0.0];
        stage.fill(
            &mut self.slopes.as_surface(),
            &WAVES,
            if is_still { &own } else { &[] },
            &Settings::default(),
        )?;
        shrink(&self.slopes);

        let mut caustics = self.caustics.as_surface();
        caustics.clear_color(0.0, 0.0, 0.0, 1.0);
        let own = uniforms![bending: BENDING * self.strength, texels: self.caustics.width() as f32];
        stage.draw(&mut caustics, &CAUSTICS, (&self.rays.vertices, &self.rays.indices), &own, &summed())?;
        shrink(&self.caustics);
        Ok(())
    }

    pub fn uniforms<'a>(&'a self, stage: &Stage) -> Vec<Uniform<'a>> {
        uniforms![
            wave_slopes: stage.tiling(&self.slopes),
            caustics: stage.tiling(&self.caustics),
            wave_tile_m: self.tile_m,
            wave_slope: SLOPE * self.strength,
            choppiness: self.strength.min(1.0),
        ]
        .into()
    }
}
