//! Artists' pictures and meshes, already decoded and fitted to a body.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::{Mesh, Model};

/// Every picture and mesh in an exhibit, by the hash of its content. In a loaded species, that hash replaces
/// the file's name.
pub type Assets = BTreeMap<String, Arc<Asset>>;

/// A skin from a picture, or a skin and a mesh from a glTF file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asset {
    pub skin: Picture,
    pub mesh: Option<Mesh>,
    /// The rest of a glTF file. The meshes that release 0.1 stored have none.
    #[serde(default)]
    pub model: Option<Model>,
}

/// Its numbers are all finite. With this, two shares of one asset are found equal without reading it.
impl Eq for Asset {}

/// An image in memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub size: [u32; 2],
    /// Red, green, blue and alpha, from the top left.
    #[serde(with = "crate::pods")]
    pub pixels: Vec<u8>,
}

impl From<RgbaImage> for Picture {
    fn from(image: RgbaImage) -> Self {
        Self { size: image.dimensions().into(), pixels: image.into_raw() }
    }
}
