//! One texture that holds every drawing's picture, each in the tile of its slot.

use std::collections::BTreeMap;

use anyhow::Result;
use exhibit_config::{AssetHash, CutOut, CutOuts};
use glam::Vec2;
use glium::texture::{MipmapsOption, UncompressedFloatFormat};
use glium::{CapabilitiesSource, Texture2d};
use models::DRAWING_SLOTS;
use models::body::Picture;

use super::thickness::{self, add_thickness};
use crate::gl::Gl;
use crate::texture::{self, halved};
use crate::uniforms::{Uniform, uniforms};

const COLUMNS: u32 = 16;
const ROWS: u32 = (DRAWING_SLOTS as u32).div_ceil(COLUMNS);
/// The width of a tile in the smallest copy. In any smaller, its clear margin would not keep its neighbours out.
const SMALLEST_PIXELS: u32 = 32;

/// A tile's alpha rises to a half at the outline, and from there to 1 with the body's thickness.
pub(crate) struct Atlas {
    pub texture: Texture2d,
    /// The width of a tile, which is twice its height.
    tile_pixels: u32,
    /// By slot, the picture that was last given, and whether it could be read.
    tiles: BTreeMap<u16, (AssetHash, bool)>,
}

impl Atlas {
    /// `shown_pixels` is the most that a drawing spans on a panel.
    pub fn new(gl: &Gl, shown_pixels: f32) -> Result<Self> {
        let most = CutOut::PIXELS[0].min(gl.get_capabilities().max_texture_size as u32 / COLUMNS);
        let tile_pixels = (shown_pixels as u32).clamp(thickness::GRID[0] as u32, most).next_power_of_two();
        let copies = MipmapsOption::EmptyMipmapsMax((tile_pixels / SMALLEST_PIXELS).ilog2());
        let (format, [width, height]) =
            (UncompressedFloatFormat::U8U8U8U8, [COLUMNS * tile_pixels, ROWS * tile_pixels / 2]);
        let texture = Texture2d::empty_with_format(gl, format, copies, width, height)?;
        Ok(Self { texture, tile_pixels, tiles: BTreeMap::new() })
    }

    pub fn has(&self, slot: u16) -> bool {
        self.tiles.get(&slot).is_some_and(|(_, was_read)| *was_read)
    }

    /// Writes the pictures that are new, and wipes those that have gone.
    pub fn follow(&mut self, cut_outs: &CutOuts) {
        let gone: Vec<u16> = self.tiles.keys().copied().filter(|slot| !cut_outs.contains_key(slot)).collect();
        for slot in gone {
            self.tiles.remove(&slot);
            self.write(slot, None);
        }
        for (&slot, (cut_out, png)) in cut_outs.range(1..=DRAWING_SLOTS) {
            if self.tiles.get(&slot).is_none_or(|(hash, _)| *hash != cut_out.hash) {
                let picture = decode(png).map(|picture| add_thickness(picture, cut_out.aspect));
                self.tiles.insert(slot, (cut_out.hash, picture.is_some()));
                self.write(slot, picture);
            }
        }
    }

    /// With no picture, the tile is wiped.
    fn write(&self, slot: u16, picture: Option<Picture>) {
        let (tile, size) = (u32::from(slot - 1), [self.tile_pixels, self.tile_pixels / 2]);
        let mut picture =
            picture.unwrap_or_else(|| Picture { size, pixels: vec![0; (4 * size[0] * size[1]) as usize] });
        for (nth, level) in (0..).map_while(|nth| Some((nth, self.texture.mipmap(nth)?))) {
            while picture.size[0] > self.tile_pixels >> nth {
                picture = halved(&picture);
            }
            texture::write(
                &level,
                [tile % COLUMNS * picture.size[0], tile / COLUMNS * picture.size[1]],
                &picture,
            );
        }
    }

    pub fn uniforms(&self) -> [Uniform<'_>; 3] {
        uniforms![
            atlas_tiles: Vec2::new(COLUMNS as f32, ROWS as f32),
            tile_margin: CutOut::MARGIN_PIXELS as f32 / Vec2::from(CutOut::PIXELS.map(|side| side as f32)),
            thickness_level: (self.tile_pixels / SMALLEST_PIXELS).ilog2() as f32,
        ]
    }
}

fn decode(png: &[u8]) -> Option<Picture> {
    let image = image::load_from_memory_with_format(png, image::ImageFormat::Png).ok()?.into_rgba8();
    let size: [u32; 2] = image.dimensions().into();
    (size == CutOut::PIXELS).then(|| Picture { size, pixels: image.into_raw() })
}
