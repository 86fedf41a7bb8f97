//! What an artist's glTF model has beyond one mesh and one picture.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Picture;

/// How many poses of a model's swimming stroke are kept.
pub const STROKE_FRAMES: usize = 16;
/// No vertex of an animal's model is farther than this many lengths from its middle.
pub const MODEL_REACH: f32 = 1.2;

/// A direction in a model's own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Axis {
    #[serde(rename = "+x", alias = "x", alias = "X", alias = "+X")]
    PlusX,
    #[serde(rename = "-x", alias = "-X")]
    MinusX,
    #[serde(rename = "+y", alias = "y", alias = "Y", alias = "+Y")]
    PlusY,
    #[serde(rename = "-y", alias = "-Y")]
    MinusY,
    #[serde(rename = "+z", alias = "z", alias = "Z", alias = "+Z")]
    PlusZ,
    #[serde(rename = "-z", alias = "-Z")]
    MinusZ,
}

impl Axis {
    pub const ALL: [Self; 6] =
        [Self::PlusX, Self::MinusX, Self::PlusY, Self::MinusY, Self::PlusZ, Self::MinusZ];

    pub fn to_vec3(self) -> Vec3 {
        [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z][self as usize]
    }

    pub fn is_across(self, other: Self) -> bool {
        self.to_vec3().dot(other.to_vec3()) == 0.0
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["+x", "-x", "+y", "-y", "+z", "-z"][*self as usize])
    }
}

/// Its lists have an entry for each vertex of its asset's mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    #[serde(with = "crate::pods")]
    pub paints: Vec<VertexPaint>,
    /// The vertices from this one on can be seen through. In each list of indices, their triangles come last.
    pub first_sheer_vertex: u32,
    /// The indices of the middle level of detail, and of the coarsest.
    pub coarser: Vec<Vec<u32>>,
    /// In glTF's convention: red tilts the surface to the picture's right, and green to its top.
    pub normal_map: Option<Picture>,
    /// Its green multiplies each vertex's roughness.
    pub roughness_map: Option<Picture>,
    /// Every vertex in each of [`STROKE_FRAMES`] poses. It is empty if the model plays no animation of its own.
    #[serde(with = "crate::pods")]
    pub stroke: Vec<PosedVertex>,
    pub report: ModelReport,
}

/// How one vertex of a model is coloured and finished.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VertexPaint {
    /// It multiplies the skin, and like the skin is not linear.
    pub colour: [u8; 4],
    pub roughness: f32,
    /// Texture coordinates in the normal map, and in the roughness map.
    pub normal_place: [f32; 2],
    pub roughness_place: [f32; 2],
}

/// One vertex in one pose: its point, as shares of [`MODEL_REACH`], and then its normal.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PosedVertex(pub [i16; 4]);

impl PosedVertex {
    /// The normal is laid on an octahedron, which is unfolded into a square with a byte for each side.
    pub fn new(point: Vec3, normal: Vec3) -> Self {
        let [x, y, z] = (point / MODEL_REACH * f32::from(i16::MAX)).round().to_array().map(|it| it as i16);
        let on_octahedron = normal / normal.abs().element_sum();
        let mut in_square = on_octahedron.xy();
        if normal.z < 0.0 {
            in_square = (Vec2::ONE - on_octahedron.yx().abs()) * in_square.signum();
        }
        let bytes = ((in_square + 1.0) * 127.0).round().as_u8vec2();
        Self([x, y, z, i16::from_le_bytes(bytes.into())])
    }

    pub fn point(self) -> Vec3 {
        let [x, y, z, _] = self.0.map(f32::from);
        Vec3::new(x, y, z) * MODEL_REACH / f32::from(i16::MAX)
    }
}

/// What was made of a model's file, for its user to read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModelReport {
    pub file: String,
    /// How many the file has.
    pub triangles: usize,
    /// How many each level of detail has, from the finest.
    pub levels: Vec<usize>,
    /// For an animal, the directions in the file of its nose and its back.
    pub forward_and_up: Option<[Axis; 2]>,
    /// The animation that it plays, and all that the file has.
    pub animation: Option<String>,
    pub animations: Vec<String>,
    /// Each thing in the file that is not drawn as the file says.
    pub left_out: Vec<String>,
}

impl fmt::Display for ModelReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let levels: Vec<_> = self.levels.iter().map(usize::to_string).collect();
        write!(f, "{}: {} triangles, drawn with {}", self.file, self.triangles, levels.join(", "))?;
        if let Some([forward, up]) = self.forward_and_up {
            write!(f, "; faces {forward} with {up} up")?;
        }
        match &self.animation {
            Some(name) => write!(f, "; plays `{name}`"),
            None => Ok(()),
        }
    }
}
