//! At low quality, the rigid scenery as a picture with depths. Neither it nor the eye ever moves, so it is drawn
//! once for each view, in full detail, and a frame pays only to copy it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use glam::{Mat4, UVec2};
use glium::framebuffer::SimpleFrameBuffer;
use glium::index::{NoIndices, PrimitiveType};
use glium::texture::{DepthFormat, DepthTexture2d, MipmapsOption, RawImage2d};
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, UniformValue};
use glium::{BlitMask, BlitTarget, Rect, Surface, Texture2d, VertexBuffer};
use models::Water;

use super::{Target, forms, rocks, sand};
use crate::canvas::{BYTES, Samples};
use crate::draw_settings::blended;
use crate::shader::{Shader, shader};
use crate::stage::Stage;
use crate::uniforms::{smooth, uniforms};
use crate::{Scene, lighting};

const SHADER: Shader = shader!(=> "passes/backdrop");
/// For the near and the far backdrop, at noon and at other times.
const DEFINES: [[&str; 2]; 2] = [["", "#define DIMMED"], ["#define FAR", "#define FAR\n#define DIMMED"]];
/// Squares of this many pixels that are empty are not copied.
const SQUARE_PIXELS: u32 = 16;
/// It is drawn this much larger all round, since a triangle that is cut by an edge covers slightly other samples.
const MARGIN_PIXELS: u32 = SQUARE_PIXELS;

#[derive(Clone, Copy)]
struct Corner {
    corner: [f32; 2],
}
glium::implement_vertex!(Corner, corner);

/// One view's picture of the near or the far scenery.
struct Backdrop {
    colours: Texture2d,
    depths: DepthTexture2d,
    /// Triangles that cover all that is in it.
    cover: VertexBuffer<Corner>,
}

/// Those that have been drawn, by their viewer's index and whether they are far.
#[derive(Default)]
pub(crate) struct Backdrops(RefCell<HashMap<(usize, bool), Backdrop>>);

pub(super) fn draw_near(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(target, stage, false)
}

pub(super) fn draw_far(target: &mut Target, stage: &Stage) -> Result<()> {
    draw(target, stage, true)
}

fn draw(target: &mut Target, stage: &Stage, is_far: bool) -> Result<()> {
    let (scenery, size) = (stage.scenery, UVec2::from(target.get_dimensions()));
    let whole = size + 2 * MARGIN_PIXELS;
    let part = if is_far { &scenery.far } else { &scenery.near };
    let mut rigid =
        [&part.rocks, &part.forms, &part.models].into_iter().chain((!is_far).then_some(&scenery.planes));
    if rigid.all(|props| props.is_empty_for(stage.viewer)) {
        return Ok(());
    }
    let mut backdrops = scenery.backdrops.0.borrow_mut();
    let backdrop = match backdrops.entry((stage.viewer.index(), is_far)) {
        Entry::Occupied(kept) if UVec2::from(kept.get().colours.dimensions()) == whole => kept.into_mut(),
        entry => entry.insert_entry(Backdrop::new(stage, whole, is_far)?).into_mut(),
    };
    let unfiltered = SamplerBehavior {
        minify_filter: MinifySamplerFilter::Nearest,
        magnify_filter: MagnifySamplerFilter::Nearest,
        ..SamplerBehavior::default()
    };
    let own = uniforms![
        backdrop: smooth(&backdrop.colours),
        backdrop_depths: UniformValue::DepthTexture2d(&backdrop.depths, Some(unfiltered)),
        backdrop_pixels: size.as_vec2(),
        backdrop_margin: MARGIN_PIXELS as i32,
        share_of_noon: lighting::share_of_noon(&stage.scene.water),
    ];
    let defines = DEFINES[usize::from(is_far)][usize::from(stage.scene.water.light < 1.0)];
    // The sand has already hidden what it should, and nothing else is in front yet.
    let mut settings = blended(true);
    settings.depth.test = glium::DepthTest::Overwrite;
    let cover = (&backdrop.cover, NoIndices(PrimitiveType::TrianglesList));
    stage.draw(target, &Shader { defines, ..SHADER }, cover, &own, &settings)
}

impl Backdrop {
    /// Draws the scenery in still water at noon, at the start of the clock.
    fn new(stage: &Stage, size: UVec2, is_far: bool) -> Result<Self> {
        let (gl, mut stage) = (stage.gl, stage.clone());
        let noon = Scene { water: Water::default(), ..Scene::default() };
        let light: Vec<_> = lighting::frame_uniforms(stage.bundle, &noon).collect();
        stage.set(light);
        let shrink = Mat4::from_scale(((size - 2 * MARGIN_PIXELS).as_vec2() / size.as_vec2()).extend(1.0));
        for (name, value) in &mut stage.uniforms {
            if let ("projection", UniformValue::Mat4(projection)) = (*name, value) {
                *projection = (shrink * Mat4::from_cols_array_2d(projection)).to_cols_array_2d();
            }
        }
        stage.set(stage.sun_map.still_uniforms());

        let samples = Samples::new(gl, size, BYTES)?;
        let mut target = samples.surface()?;
        target.clear_color_and_depth((0.0, 0.0, 0.0, 0.0), 1.0);
        sand::hide_what_is_buried(&mut target, &stage)?;
        for pass in
            if is_far { [forms::draw_far, rocks::draw_far] } else { [forms::draw_near, rocks::draw_near] }
        {
            pass(&mut target, &stage)?;
        }

        let colours = Texture2d::empty_with_format(gl, BYTES, MipmapsOption::NoMipmap, size.x, size.y)?;
        let depths =
            DepthTexture2d::empty_with_format(gl, DepthFormat::I24, MipmapsOption::NoMipmap, size.x, size.y)?;
        SimpleFrameBuffer::with_depth_buffer(gl, &colours, &depths)?.blit_buffers_from_simple_framebuffer(
            &target,
            &Rect { left: 0, bottom: 0, width: size.x, height: size.y },
            &BlitTarget { left: 0, bottom: 0, width: size.x as i32, height: size.y as i32 },
            MagnifySamplerFilter::Nearest,
            BlitMask::color_and_depth(),
        );
        let cover = VertexBuffer::new(gl, &cover(&colours.read()))?;
        Ok(Self { colours, depths, cover })
    }
}

/// Two triangles for each run of squares, in a row, that have something in them.
fn cover(picture: &RawImage2d<u8>) -> Vec<Corner> {
    let (size, mut corners) = (UVec2::new(picture.width, picture.height), Vec::new());
    let squares = (size + SQUARE_PIXELS - 1) / SQUARE_PIXELS;
    let mut is_used = vec![false; squares.element_product() as usize];
    for (n, _) in (0..).zip(picture.data.as_chunks::<4>().0).filter(|(_, pixel)| pixel[3] > 0) {
        is_used[(n / size.x / SQUARE_PIXELS * squares.x + n % size.x / SQUARE_PIXELS) as usize] = true;
    }
    for (y, row) in (0..).zip(is_used.chunks(squares.x as usize)) {
        let mut left = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let right = left + run.len() as u32;
            let six = [(left, y), (right, y), (left, y + 1), (right, y), (right, y + 1), (left, y + 1)];
            let corner = |at| Corner { corner: (UVec2::from(at) * SQUARE_PIXELS).as_vec2().into() };
            corners.extend(six.map(corner).into_iter().filter(|_| run[0]));
            left = right;
        }
    }
    // OpenGL refuses a buffer with nothing in it.
    corners.resize(corners.len().max(3), Corner { corner: [0.0; 2] });
    corners
}
