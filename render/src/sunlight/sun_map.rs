//! The sun's map: for each sunray, the share of it that is blocked at eight heights. It is fixed in the world,
//! and the order in which things are drawn into it changes only its rounding, so every node shades alike.

use std::cell::Cell;

use anyhow::Result;
use exhibit_config::{Bundle, Quality};
use glam::{UVec2, Vec3, Vec3Swizzles, Vec4};
use glium::framebuffer::MultiOutputFrameBuffer;
use glium::index::PrimitiveType;
use glium::texture::{MipmapsOption, UncompressedFloatFormat};
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter, SamplerWrapFunction};
use glium::vertex::EmptyInstanceAttributes;
use glium::{Surface, Texture2d};

use crate::canvas::{BYTES, Canvas};
use crate::creatures::Batch;
use crate::draw_settings::{Settings, covering, highest};
use crate::gl::Gl;
use crate::scenery::foreground;
use crate::shader::{Shader, body_shaders, shader};
use crate::stage::{Stage, numbered};
use crate::uniforms::{Uniform, sampled, smooth, uniforms};

const ROCK: Shader =
    shader!("shared/placing", "shared/rock_shape", "sunlight/caster", => "sunlight/cast_rock");
const PLANT: Shader = shader!("shared/placing", "shared/plant_axis", "shared/plant_shape", "sunlight/caster", => "sunlight/cast_plant");
const FORM: Shader = shader!("shared/placing", "shared/form_shape", "shared/model_skin", "sunlight/caster", => "sunlight/cast_form");
const MODEL: Shader = Shader { defines: "#define MODEL", ..FORM };
const BODIES: [Shader; 2] = body_shaders!("sunlight/caster", => "sunlight/cast_body");
const SPOT: Shader = shader!("shared/creature", "sunlight/caster", => "sunlight/cast_spot");
const SOFTEN: Shader = shader!("shared/screen", => "sunlight/soften");

/// How many times as wide the whole map is as the part of it that covers the foreground evenly.
pub(crate) const SUN_MAP_SPREAD: f32 = 1.6;
const MAX_TEXELS: f32 = 2048.0;
/// How many texels of the relief span one of the map.
const RELIEF_TEXELS: u32 = 3;
/// The share of the sun that one face stops. A ray crosses two faces of a body.
const ROCK_BLOCKING: f32 = 0.95;
const FORM_BLOCKING: f32 = 0.6;
const BLADE_BLOCKING: f32 = 0.5;
const BODY_BLOCKING: f32 = 0.8;
/// From above, a creature covers about this share of the square on its length.
const PLAN_AREA: f32 = 0.1;
/// A creature this many texels long casts its own shape, and a shorter one a spot.
const SHAPED_TEXELS: f32 = 7.0;
const SMALLEST_SPOT_TEXELS: f32 = 1.9;

/// The lower four heights, and the upper four.
type Halves = [Canvas; 2];

/// The map's textures.
pub(crate) struct SunMap {
    /// `sunlight.glsl` says what this holds.
    frame: Vec4,
    texel_m: f32,
    /// What does not move, which is drawn once.
    still: Halves,
    /// For each sunray, the height at which it first meets rock or other rigid scenery. It has finer texels.
    relief: Texture2d,
    is_still_drawn: Cell<bool>,
    sharp: Halves,
    /// Low quality does without it.
    softened: Option<Halves>,
}

impl SunMap {
    /// `detail` is the highest quality that the wall's pixels can show.
    pub fn new(gl: &Gl, bundle: &Bundle, quality: Quality, detail: Quality) -> Result<Self> {
        let (area, to_sun) = (foreground(bundle), bundle.optics.to_sun());
        let slant = to_sun.xz() / to_sun.y * bundle.surface_m();
        let (middle, half) = (area.centre().xz() + slant / 2.0, (area.size().xz() + slant.abs()) / 2.0);
        let span = 2.0 * SUN_MAP_SPREAD * half;
        let texel_m = bundle.sun_texel_m(detail).max(span.max_element() / MAX_TEXELS);
        let size = (span / texel_m).ceil().as_uvec2();
        let halves = || {
            anyhow::Ok([
                Canvas::with_format(gl, size, BYTES, false)?,
                Canvas::with_format(gl, size, BYTES, false)?,
            ])
        };
        let has_relief = !bundle.habitat.pieces.is_empty();
        let fine = if has_relief {
            (size * RELIEF_TEXELS).min(UVec2::splat(2 * MAX_TEXELS as u32))
        } else {
            UVec2::ONE
        };
        let (format, levels) = (UncompressedFloatFormat::F16, MipmapsOption::EmptyMipmaps);
        Ok(Self {
            relief: Texture2d::empty_with_format(gl, format, levels, fine.x, fine.y)?,
            frame: Vec4::new(middle.x, middle.y, half.x.recip(), half.y.recip()),
            texel_m,
            still: halves()?,
            is_still_drawn: Cell::new(false),
            sharp: halves()?,
            softened: (quality != Quality::Low).then(halves).transpose()?,
        })
    }

    pub fn draw(&self, stage: &Stage) -> Result<()> {
        let blades = uniforms![blocking: BLADE_BLOCKING];
        if !self.is_still_drawn.replace(true) {
            self.draw_still(stage)?;
            self.draw_relief(stage)?;
        }
        for (still, sharp) in self.still.iter().zip(&self.sharp) {
            still.surface()?.fill(&sharp.surface()?, MagnifySamplerFilter::Nearest);
        }
        let mut target = both(stage.gl, &self.sharp)?;
        if stage.quality() != Quality::Low {
            stage.scenery.near.kelp_shadows.draw(&mut target, stage, &PLANT, &blades, &covering())?;
        }
        for batch in stage.creatures.batches(stage.viewer) {
            self.draw_creatures(&mut target, stage, &batch)?;
        }
        for (sharp, softened) in self.sharp.iter().zip(self.softened.iter().flatten()) {
            let own = uniforms![sharp: smooth(sharp.texture())];
            stage.fill(&mut softened.surface()?, &SOFTEN, &own, &Settings::default())?;
        }
        Ok(())
    }

    /// Rocks and the other forms, and the kelp whose swaying is not worth drawing, as it stands in still water.
    fn draw_still(&self, stage: &Stage) -> Result<()> {
        let (mut target, scenery) = (both(stage.gl, &self.still)?, stage.scenery);
        target.clear_color(0.0, 0.0, 0.0, 0.0);
        let blades = uniforms![blocking: BLADE_BLOCKING, clock: 0.0, current: Vec3::ZERO, surge: 0.0];
        for part in [&scenery.near, &scenery.far] {
            part.rocks.draw(&mut target, stage, &ROCK, &uniforms![blocking: ROCK_BLOCKING], &covering())?;
        }
        let forms = [&blades[..], &uniforms![blocking: FORM_BLOCKING]].concat();
        for (props, shader) in [(&scenery.near.forms, FORM), (&scenery.near.models, MODEL)] {
            props.draw(&mut target, stage, &shader, &forms, &covering())?;
        }
        if stage.quality() == Quality::Low {
            scenery.near.kelp_shadows.draw(&mut target, stage, &PLANT, &blades, &covering())?;
        }
        scenery.far.kelp_shadows.draw(&mut target, stage, &PLANT, &blades, &covering())
    }

    fn draw_relief(&self, stage: &Stage) -> Result<()> {
        let (mut target, scenery) = (self.relief.as_surface(), stage.scenery);
        target.clear_color(0.0, 0.0, 0.0, 0.0);
        let own = uniforms![clock: 0.0, current: Vec3::ZERO, surge: 0.0];
        let near = &scenery.near;
        for (props, shader, defines) in [
            (&near.rocks, ROCK, "#define RELIEF"),
            (&near.forms, FORM, "#define RELIEF"),
            (&near.models, FORM, "#define RELIEF\n#define MODEL"),
        ] {
            props.draw(&mut target, stage, &Shader { defines, ..shader }, &own, &highest())?;
        }
        crate::texture::shrink(&self.relief);
        Ok(())
    }

    /// In place of the map's own: the shade of only what does not move.
    pub fn still_uniforms(&self) -> [Uniform<'_>; 2] {
        uniforms![sun_map_lower: smooth(self.still[0].texture()), sun_map_upper: smooth(self.still[1].texture())]
    }

    fn draw_creatures(&self, target: &mut impl Surface, stage: &Stage, batch: &Batch) -> Result<()> {
        let (body, mut own) = (&batch.body.species.body, batch.uniforms(stage));
        let (texels, opacity) = (body.length / self.texel_m, body.skin.opacity.powi(3));
        if texels >= SHAPED_TEXELS && batch.body.shadow_stride == 1 {
            // A sculpted body's coarsest mesh is as fine as low quality's map can show.
            let level = if stage.quality() == Quality::Low && body.sculpt.is_some() { 2 } else { 1 };
            let mesh = &batch.body.meshes[level.min(batch.body.meshes.len() - 1)].mesh;
            own.extend(uniforms![blocking: BODY_BLOCKING * opacity]);
            let vertices = (&mesh.vertices, EmptyInstanceAttributes { len: batch.count });
            let shader = &BODIES[usize::from(batch.body.is_model())];
            return stage.draw(target, shader, (vertices, &mesh.indices), &own, &covering());
        }
        // The spot is as dark as it must be to stop what the creatures that it stands for would.
        let radius = (0.45 * texels).clamp(SMALLEST_SPOT_TEXELS, SHAPED_TEXELS);
        let covered = PLAN_AREA * texels * texels * batch.body.shadow_stride as f32 * opacity;
        own.extend(uniforms![
            blocking: (covered / (std::f32::consts::FRAC_PI_3 * radius * radius)).min(1.0),
            spot_texels: radius,
            map_texels: self.sharp[0].size().as_vec2(),
        ]);
        let settings = Settings { point_size: Some((2.0 * radius).ceil()), ..covering() };
        stage.draw(target, &SPOT, numbered(batch.count, PrimitiveType::Points), &own, &settings)
    }

    pub fn uniforms(&self) -> Vec<Uniform<'_>> {
        let [lower, upper] =
            (self.softened.as_ref().unwrap_or(&self.sharp).each_ref()).map(|half| smooth(half.texture()));
        let relief =
            sampled(&self.relief, SamplerWrapFunction::Clamp, MinifySamplerFilter::LinearMipmapLinear, 1);
        uniforms![sun_map_lower: lower, sun_map_upper: upper, sun_map_frame: self.frame, relief: relief]
            .into()
    }
}

fn both<'a>(gl: &Gl, [lower, upper]: &'a Halves) -> Result<MultiOutputFrameBuffer<'a>> {
    Ok(MultiOutputFrameBuffer::new(gl, [("pixel", lower.texture()), ("upper_pixel", upper.texture())])?)
}
