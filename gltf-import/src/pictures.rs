//! A model's PNG, JPEG and WebP pictures. Each one's size is known, and within the limits, before it is decoded.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;

use glam::UVec2;
use gltf::json::{Image, Index};
use image::{DynamicImage, ImageFormat, ImageReader, RgbImage, RgbaImage};
use image_webp::WebPDecoder;

use crate::file::{GltfFile, printable};
use crate::materials::Material;

/// Enough for one picture of 8,192 pixels a side, and for two of those for each kind of map.
const MAX_MEGAPIXELS: u64 = 70;
const MAX_TOTAL_MEGAPIXELS: u64 = 140;

/// The pictures that some materials use for one kind of map, not yet decoded.
pub(crate) struct Pictures<'a>(BTreeMap<Index<Image>, Encoded<'a>>);

struct Encoded<'a> {
    name: String,
    bytes: Cow<'a, [u8]>,
    size: UVec2,
}

impl<'a> Pictures<'a> {
    pub fn of(file: &'a GltfFile, materials: &[Material], kind: usize) -> Result<Self, String> {
        let (mut all, mut pixels) = (BTreeMap::new(), 0);
        for index in materials.iter().flat_map(|material| &material.maps[kind]).map(|map| map.image) {
            if all.contains_key(&index) {
                continue;
            }
            let image = file.get(index)?;
            let bytes = match (image.buffer_view, &image.uri) {
                (Some(view), _) => Cow::Borrowed(file.view(view)?),
                (None, Some(uri)) => Cow::Owned(file.fetch(uri)?),
                (None, None) => return Err(format!("picture {} has no data", index.value())),
            };
            let name = match image.uri.as_ref().filter(|uri| !uri.starts_with("data:")) {
                Some(uri) => format!("the picture `{}`", printable(uri)),
                None => format!("picture {}", index.value()),
            };
            let size = size_of(&bytes).map_err(|cause| format!("{name} {cause}"))?;
            let area = size.as_u64vec2().element_product();
            if !(1..=MAX_MEGAPIXELS * 1_000_000).contains(&area) {
                let UVec2 { x, y } = size;
                return Err(format!(
                    "{name} is {x} by {y} pixels, and the limit is {MAX_MEGAPIXELS} megapixels"
                ));
            }
            pixels += area;
            if pixels > MAX_TOTAL_MEGAPIXELS * 1_000_000 {
                return Err(format!(
                    "its pictures are over the limit of {MAX_TOTAL_MEGAPIXELS} megapixels in all"
                ));
            }
            all.insert(index, Encoded { name, bytes, size });
        }
        Ok(Self(all))
    }

    pub fn size(&self, image: Index<Image>) -> UVec2 {
        self.0[&image].size
    }

    /// Decodes a picture, at this size. glTF ignores any note in it of how to turn it.
    pub fn decode(&self, image: Index<Image>, size: UVec2) -> Result<RgbaImage, String> {
        let Encoded { name, bytes, size: own } = &self.0[&image];
        let decoded =
            if is_webp(bytes) { decode_webp(bytes) } else { reader(bytes)?.decode().map_err(broken) };
        let decoded = decoded.map_err(|cause| format!("{name} {cause}"))?;
        let resized = if size == *own {
            decoded
        } else if size.cmple(*own).all() {
            decoded.thumbnail_exact(size.x, size.y)
        } else {
            decoded.resize_exact(size.x, size.y, image::imageops::FilterType::Nearest)
        };
        Ok(resized.into_rgba8())
    }
}

fn is_webp(bytes: &[u8]) -> bool {
    image::guess_format(bytes).ok() == Some(ImageFormat::WebP)
}

fn broken(error: impl std::fmt::Display) -> String {
    format!("is broken: {error}")
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
            Ok(ImageReader::with_format(Cursor::new(bytes), format))
        }
        _ => Err("is not a PNG, JPEG or WebP picture".to_owned()),
    }
}

fn size_of(bytes: &[u8]) -> Result<UVec2, String> {
    if is_webp(bytes) {
        return Ok(WebPDecoder::new(Cursor::new(bytes)).map_err(broken)?.dimensions().into());
    }
    Ok(reader(bytes)?.into_dimensions().map_err(broken)?.into())
}

fn decode_webp(bytes: &[u8]) -> Result<DynamicImage, String> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let ((width, height), mut pixels) =
        (decoder.dimensions(), vec![0; decoder.output_buffer_size().unwrap_or(0)]);
    decoder.read_image(&mut pixels).map_err(broken)?;
    let picture = if decoder.has_alpha() {
        RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from)
    } else {
        RgbImage::from_raw(width, height, pixels).map(DynamicImage::from)
    };
    picture.ok_or_else(|| broken("it has too few pixels"))
}
