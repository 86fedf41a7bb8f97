//! Artists' pictures and meshes, already decoded and fitted to a body.

use std::collections::BTreeMap;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::Mesh;

/// By the hash of their content, which in a loaded species takes the place of a file's name.
pub type Assets = BTreeMap<String, Asset>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asset {
    pub skin: Picture,
    pub mesh: Option<Mesh>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub size: [u32; 2],
    /// Red, green, blue and alpha, from the top left.
    pub pixels: Vec<u8>,
}

impl From<RgbaImage> for Picture {
    fn from(image: RgbaImage) -> Self {
        Self { size: image.dimensions().into(), pixels: image.into_raw() }
    }
}
