//! What a material says about a surface's colour, relief and roughness.

use glam::{Affine2, Vec2, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{Image, Index, Texture};
use serde::Deserialize;

use crate::file::{GltfFile, known};

/// The places in [`Material::maps`].
pub(crate) const COLOUR_MAP: usize = 0;
pub(crate) const NORMAL_MAP: usize = 1;
pub(crate) const ROUGHNESS_MAP: usize = 2;
pub(crate) const MAPS: usize = 3;

/// An older way to describe a material, which many published models have.
const GLOSSINESS: &str = "extensions/KHR_materials_pbrSpecularGlossiness";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Alpha {
    Opaque,
    /// Clear below this alpha, and otherwise opaque.
    Cutoff(f32),
    Blend,
}

impl Alpha {
    pub fn drawing_order(self) -> u8 {
        match self {
            Self::Opaque => 0,
            Self::Cutoff(_) => 1,
            Self::Blend => 2,
        }
    }

    /// How opaque a surface with this alpha is drawn.
    pub fn opacity(self, alpha: f32) -> f32 {
        match self {
            Self::Opaque => 1.0,
            Self::Cutoff(least) => f32::from(alpha >= least),
            Self::Blend => alpha,
        }
    }
}

pub(crate) struct Material {
    /// In linear light.
    pub colour: Vec4,
    pub alpha: Alpha,
    pub roughness: f32,
    /// How strongly the normal map tilts the surface.
    pub relief: f32,
    pub maps: [Option<Map>; MAPS],
}

/// A picture, and how it is laid on a mesh.
pub(crate) struct Map {
    pub image: Index<Image>,
    /// Which of the mesh's texture coordinates it takes, and what is done to them.
    pub set: u32,
    pub transform: Affine2,
    /// Across and down.
    pub wraps: [WrappingMode; 2],
    /// Whether its pixels are squares when it is enlarged.
    pub is_blocky: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextureUse {
    index: Index<Texture>,
    #[serde(default)]
    tex_coord: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

impl Material {
    /// With no index, glTF's default material.
    pub fn read(file: &GltfFile, index: Option<Index<gltf::json::Material>>) -> Result<Self, String> {
        let Some(index) = index else {
            let maps = Default::default();
            return Ok(Self { colour: Vec4::ONE, alpha: Alpha::Opaque, roughness: 1.0, relief: 1.0, maps });
        };
        let (material, key) = (file.get(index)?, |key: &str| format!("/materials/{}/{key}", index.value()));
        let surface = &material.pbr_metallic_roughness;
        if material.emissive_factor.0 != [0.0; 3] {
            file.leave_out("the light that its materials give off");
        }
        if material.occlusion_texture.is_some() {
            file.leave_out("its occlusion maps");
        }
        let map = |name: &str| Map::read(file, &key(name));
        let colour_map =
            map("pbrMetallicRoughness/baseColorTexture")?.or(map(&format!("{GLOSSINESS}/diffuseTexture"))?);
        let diffuse = file.at(&key(&format!("{GLOSSINESS}/diffuseFactor")))?;
        Ok(Self {
            colour: Vec4::from_array(diffuse.unwrap_or(surface.base_color_factor.0))
                .clamp(Vec4::ZERO, Vec4::ONE),
            alpha: match known(&material.alpha_mode, "alphaMode")? {
                AlphaMode::Opaque => Alpha::Opaque,
                AlphaMode::Mask => Alpha::Cutoff(material.alpha_cutoff.unwrap_or_default().0),
                AlphaMode::Blend => Alpha::Blend,
            },
            roughness: surface.roughness_factor.0.clamp(0.0, 1.0),
            relief: material.normal_texture.as_ref().map_or(1.0, |texture| texture.scale),
            maps: [colour_map, map("normalTexture")?, map("pbrMetallicRoughness/metallicRoughnessTexture")?],
        })
    }

    /// Scenery has only colours, and is opaque wherever it shows at all.
    pub fn keep_what_scenery_shows(&mut self, file: &GltfFile) {
        const FAINTEST_SHOWN: f32 = 0.1;
        if self.alpha == Alpha::Blend {
            self.alpha = Alpha::Cutoff(FAINTEST_SHOWN);
            file.leave_out("its blended transparency, since scenery is either opaque or cut away");
        }
        if self.maps[NORMAL_MAP].take().or(self.maps[ROUGHNESS_MAP].take()).is_some() {
            file.leave_out("its normal and roughness maps, since scenery has only colours");
        }
    }
}

impl Map {
    /// The map that is described at a JSON pointer, if it has a picture of a kind that can be read.
    fn read(file: &GltfFile, pointer: &str) -> Result<Option<Self>, String> {
        let Some(TextureUse { index, tex_coord }) = file.at(pointer)? else { return Ok(None) };
        let texture = file.get(index)?;
        let source = |key: &str| file.at::<Index<Image>>(&format!("/textures/{}/{key}", index.value()));
        let Some(image) = source("extensions/EXT_texture_webp/source")?.or(source("source")?) else {
            file.leave_out("its pictures that are not PNG, JPEG or WebP");
            return Ok(None);
        };
        let sampler =
            texture.sampler.map(|sampler| file.get(sampler)).transpose()?.cloned().unwrap_or_default();
        let moved: TextureTransform =
            file.at(&format!("{pointer}/extensions/KHR_texture_transform"))?.unwrap_or_default();
        Ok(Some(Self {
            image,
            set: moved.tex_coord.unwrap_or(tex_coord),
            // The rotation is counter-clockwise in a picture whose y is down.
            transform: Affine2::from_scale_angle_translation(
                moved.scale.unwrap_or(Vec2::ONE),
                -moved.rotation,
                moved.offset,
            ),
            wraps: [known(&sampler.wrap_s, "wrapS")?, known(&sampler.wrap_t, "wrapT")?],
            is_blocky: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
        }))
    }
}
