//! Shaders' source, and the programs that are compiled from it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context as _, Result};
use exhibit_config::{Bundle, Quality, WAKE_LENGTHS};
use glam::{Vec3, Vec4};
use glium::Program;
use lettering::Atlas;
use models::body::{MODEL_REACH, STROKE_FRAMES};
use models::{Optics, PoseField, Water};

use crate::creatures::CELL_X_BIAS;
use crate::gl::Gl;
use crate::lighting::{CLOCK_PERIOD_S, HORIZON_VISIBILITIES, SHAFT_ENDS, SHAFT_RANGE, linear};
use crate::sunlight::SUN_MAP_SPREAD;

/// The source of one program, apart from what all share.
#[derive(Clone, Copy)]
pub(crate) struct Shader {
    pub name: &'static str,
    pub defines: &'static str,
    pub source: &'static str,
}

/// The named files in `shaders/`, one after another. The last one names the program.
macro_rules! shader {
    ($($before:literal,)* => $name:literal) => {
        $crate::shader::Shader {
            name: $name,
            defines: "",
            source: concat!($($crate::shader::source!($before),)* $crate::shader::source!($name)),
        }
    };
}
pub(crate) use shader;

/// Two programs for creatures' meshes, from the named files: one for painted bodies, and one for artists' models.
macro_rules! body_shaders {
    ($($before:literal,)* => $name:literal) => {[
        $crate::shader::shader!("shared/creature", "shared/body_shape", $($before,)* => $name),
        $crate::shader::Shader {
            name: concat!($name, " for models"),
            ..$crate::shader::shader!("shared/creature", "shared/body_shape", "shared/model", $($before,)* => $name)
        },
    ]};
}
pub(crate) use body_shaders;

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".glsl"))
    };
}
pub(crate) use source;

const SHARED: Shader =
    shader!("shared/common", "shared/view", "shared/sunlight", "shared/water", => "shared/tone");

/// The programs that this process has begun to compile. Any frame may be the first to need one, and on a slow PC
/// that frame takes far longer than the rest.
#[derive(Clone, Copy)]
pub struct Compiles {
    pub count: u32,
    pub last_began: Option<Instant>,
}

static COMPILES: Mutex<Compiles> = Mutex::new(Compiles { count: 0, last_began: None });

impl Compiles {
    pub fn so_far() -> Self {
        *COMPILES.lock().expect("nothing panics with the lock held")
    }

    fn note_another() {
        let mut compiles = COMPILES.lock().expect("nothing panics with the lock held");
        *compiles = Self { count: compiles.count + 1, last_began: Some(Instant::now()) };
    }
}

/// The programs for one room, habitat and quality. Each is compiled when it is first used.
pub(crate) struct Programs {
    gl: Gl,
    prelude: String,
    compiled: RefCell<HashMap<(&'static str, &'static str), Rc<Program>>>,
}

impl Programs {
    pub fn new(gl: &Gl, bundle: &Bundle, quality: Quality) -> Self {
        let prelude = constants(bundle, quality) + &pose_decoder() + SHARED.source;
        Self { gl: Rc::clone(gl), prelude, compiled: RefCell::default() }
    }

    pub fn get(&self, shader: &Shader) -> Result<Rc<Program>> {
        let (mut compiled, key) = (self.compiled.borrow_mut(), (shader.name, shader.defines));
        if let Some(program) = compiled.get(&key) {
            return Ok(Rc::clone(program));
        }
        Compiles::note_another();
        let Shader { name, defines, source } = shader;
        let [fragment, vertex] = [0, 1].map(|stage| {
            format!("#version 330 core\n#define VERTEX {stage}\n{defines}\n{}{source}", self.prelude)
        });
        let program = Program::from_source(&self.gl, &vertex, &fragment, None)
            .with_context(|| format!("this OpenGL rejects the shader {name}"))?;
        Ok(Rc::clone(compiled.entry(key).or_insert(Rc::new(program))))
    }
}

/// The figures that shaders share with the Rust code.
fn constants(bundle: &Bundle, quality: Quality) -> String {
    let (room, light, floor) = (&bundle.room, bundle.habitat.light, bundle.habitat.floor);
    let float = |value: f32| format!("{value:?}");
    let vec3 = |Vec3 { x, y, z }| format!("vec3({x:?}, {y:?}, {z:?})");
    let vec4 = |value: &Vec4| format!("vec4({}, {:?})", vec3(value.truncate()), value.w);
    // GLSL has no empty arrays, so a room without planes gets one that is out of reach.
    let planes = if room.planes.is_empty() { &[Vec4::new(0.0, 1.0, 0.0, 1e6)] } else { &room.planes[..] };
    let defines = [
        ("QUALITY", (quality as u8).to_string()),
        ("CLOCK_PERIOD_S", float(CLOCK_PERIOD_S as f32)),
        ("REFRACTIVE_INDEX", float(Optics::REFRACTIVE_INDEX)),
        ("SURGE_PERIOD_S", float(Water::SURGE_PERIOD_S as f32)),
        ("SURGE_LENGTH_M", float(Water::SURGE_LENGTH_M)),
        ("SURGE_DIRECTION", vec3(Water::SURGE_DIRECTION)),
        ("HORIZON_VISIBILITIES", float(HORIZON_VISIBILITIES)),
        ("SAND_COLOUR", vec3(floor.map_or(Vec3::ZERO, |floor| linear(floor.colour)))),
        ("SAND_RIPPLES", float(floor.map_or(0.0, |floor| floor.ripples))),
        ("SAND_GRAVEL", float(floor.map_or(0.0, |floor| floor.gravel))),
        ("WATER_GLOW", float(light.glow)),
        ("WATER_DEPTHS", float(light.depths)),
        ("WATER_GLARE", float(light.glare)),
        ("WATER_GLITTER", float(light.glitter)),
        ("DAPPLE", float(light.dapple)),
        ("HAS_FLOOR", floor.is_some().to_string()),
        ("SHAFT_ENDS", vec4(&SHAFT_ENDS)),
        ("SHAFT_RANGE", float(SHAFT_RANGE)),
        ("SUN_MAP_SPREAD", float(SUN_MAP_SPREAD)),
        ("WAKE_LENGTHS", float(WAKE_LENGTHS)),
        ("GLYPH_FIELD_SLOPE", float(Atlas::SIDE as f32 / (2 * Atlas::REACH) as f32)),
        ("CELL_X_BIAS", float(CELL_X_BIAS as f32)),
        ("MODEL_REACH", float(MODEL_REACH)),
        ("STROKE_FRAMES", STROKE_FRAMES.to_string()),
    ];
    let ball = room.ball.map(|ball| ("ROOM_BALL", vec4(&ball)));
    let defines: String =
        defines.into_iter().chain(ball).map(|(name, value)| format!("#define {name} {value}\n")).collect();
    let each_plane: Vec<String> = planes.iter().map(vec4).collect();
    format!("{defines}const vec4 ROOM_PLANES[{}] = vec4[]({});\n", planes.len(), each_plane.join(", "))
}

/// For each number in a packed pose, a macro that reads it from the pose's four words, as a share.
fn pose_decoder() -> String {
    let bits = |first_word: u32, (lowest, count): (u32, u32)| {
        format!("(words[{}] >> {}u & {}u)", first_word + lowest / 32, lowest % 32, (1_u32 << count) - 1)
    };
    let decoder = |field: &PoseField| {
        let (name, coarse, fine) = (field.name, bits(0, field.coarse), bits(2, field.fine));
        format!(
            "#define pose_{name}(words) (float(int({coarse} << {}u | {fine})) / {}.0)\n",
            field.fine.1,
            field.steps()
        )
    };
    PoseField::ALL.iter().map(decoder).collect()
}
