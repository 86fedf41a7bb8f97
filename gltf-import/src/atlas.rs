//! One kind of map, of all a model's materials, as one picture. Each material gets a tile that covers the texture
//! coordinates that it uses, with its picture repeated, mirrored or clamped across them as its sampler says. So a
//! model takes one draw, however many materials it has.

use glam::{IVec2, UVec2, Vec2};
use gltf::json::texture::WrappingMode;
use image::RgbaImage;
use models::body::Picture;
use models::triangles::islands;

use crate::file::GltfFile;
use crate::geometry::Geometry;
use crate::materials::{Map, Material};
use crate::pictures::Pictures;

/// The pixels round each tile, which keep its neighbours out of its smaller copies.
const GUTTER: i32 = 8;
const MAX_SIDE: u32 = 4096;
/// A small picture with square pixels is enlarged to about this, since the atlas is read smoothly.
const BLOCKY_SIDE: u32 = 256;
/// Pictures that have to shrink to less than this share of their size are noticeably blurred.
const BLURRING_SCALE: f32 = 0.25;

/// How one kind of map is made.
pub(crate) struct MapKind {
    /// Its place in a material's maps.
    pub map: usize,
    pub max_pixels: u32,
    /// What a material without such a map has everywhere.
    pub plain: [u8; 4],
    /// What a material does to its picture's pixels.
    pub adjust: fn(&Material, &mut [[u8; 4]]),
}

#[derive(Clone, Copy)]
struct Tile {
    /// The size of one copy of the material's picture.
    copy: UVec2,
    /// The tile's top left, in pixels from the first copy's; its size; and its top left in the atlas.
    first: IVec2,
    size: UVec2,
    corner: UVec2,
}

impl Tile {
    /// Covers the texture coordinates from `low` to `high`.
    fn covering([low, high]: [Vec2; 2], copy: UVec2) -> Self {
        let mut tile = Self { copy, first: IVec2::ZERO, size: UVec2::ZERO, corner: UVec2::ZERO };
        tile.first = tile.pixel_of(low).floor().as_ivec2().saturating_sub(IVec2::splat(GUTTER));
        let size = tile.pixel_of(high).ceil() - tile.first.as_vec2() + GUTTER as f32;
        tile.size = size.min(Vec2::splat(2.0 * MAX_SIDE as f32)).as_uvec2();
        tile
    }

    /// Along a side on which the picture has one pixel, every place is alike.
    fn pixel_of(&self, place: Vec2) -> Vec2 {
        Vec2::select(self.copy.cmpgt(UVec2::ONE), place * self.copy.as_vec2(), Vec2::ZERO)
    }
}

/// The atlas, and each vertex's texture coordinates in it.
pub(crate) fn build(
    kind: &MapKind,
    file: &GltfFile,
    geometry: &Geometry,
) -> Result<(Picture, Vec<Vec2>), String> {
    let pictures = Pictures::of(file, &geometry.materials, kind.map)?;
    let maps: Vec<Option<&Map>> =
        geometry.materials.iter().map(|material| material.maps[kind.map].as_ref()).collect();
    let material_of: Vec<usize> = geometry.vertices().map(|(part, _)| part.material).collect();
    let mut places: Vec<Vec2> = geometry.vertices().map(|(part, i)| part.place(kind.map, i)).collect();
    gather_islands(&mut places, &geometry.indices, |vertex| maps[material_of[vertex]]);
    let mut ranges = vec![None; maps.len()];
    for (&material, &place) in material_of.iter().zip(&places) {
        include(&mut ranges[material], place);
    }

    let full_size = |map: &Map| {
        let size = pictures.size(map.image);
        size * if map.is_blocky { (BLOCKY_SIDE / size.max_element()).max(1) } else { 1 }
    };
    // It ends, since tiles of pictures that are one pixel large fit any atlas.
    let mut scale = 1.0;
    let (tiles, size) = loop {
        let copy = |map: &Map| (full_size(map).as_vec2() * scale).as_uvec2().max(UVec2::ONE);
        let tile = |(map, range): (&Option<&Map>, &Option<[Vec2; 2]>)| {
            Tile::covering(range.unwrap_or_default(), map.map_or(UVec2::ONE, copy))
        };
        let mut tiles: Vec<Tile> = maps.iter().zip(&ranges).map(tile).collect();
        let size = put_on_shelves(&mut tiles);
        if size.max_element() <= MAX_SIDE && size.element_product() <= kind.max_pixels {
            break (tiles, size);
        }
        scale *= std::f32::consts::FRAC_1_SQRT_2.sqrt();
    };

    let repeats = ranges.iter().flatten().map(|[low, high]| (*high - *low).max_element()).fold(0.0, f32::max);
    if scale < BLURRING_SCALE && repeats * BLURRING_SCALE > 1.0 {
        file.leave_out(format!(
            "its pictures' detail, since its texture coordinates span {repeats:.0} copies of one"
        ));
    }

    let mut atlas = vec![kind.plain; size.element_product() as usize];
    let mut order: Vec<usize> = (0..tiles.len()).collect();
    let source = |&material: &usize| maps[material].map(|map| (map.image, tiles[material].copy.to_array()));
    order.sort_by_key(source);
    for alike in order.chunk_by(|a, b| source(a) == source(b)) {
        let picture = match source(&alike[0]) {
            Some((image, copy)) => pictures.decode(image, copy.into())?,
            None => RgbaImage::from_pixel(1, 1, kind.plain.into()),
        };
        for &material in alike {
            let (tile, wraps) =
                (tiles[material], maps[material].map_or([WrappingMode::Repeat; 2], |map| map.wraps));
            for y in 0..tile.size.y {
                let row = &mut atlas[((tile.corner.y + y) * size.x + tile.corner.x) as usize..]
                    [..tile.size.x as usize];
                let y = wrapped(tile.first.y.saturating_add_unsigned(y), tile.copy.y, wraps[1]);
                for (x, pixel) in (0..).zip(row.iter_mut()) {
                    let x = wrapped(tile.first.x.saturating_add_unsigned(x), tile.copy.x, wraps[0]);
                    *pixel = picture.get_pixel(x, y).0;
                }
                (kind.adjust)(&geometry.materials[material], row);
            }
        }
    }
    for (place, &material) in places.iter_mut().zip(&material_of) {
        let tile = &tiles[material];
        *place = (tile.pixel_of(*place) - tile.first.as_vec2() + tile.corner.as_vec2()) / size.as_vec2();
    }
    Ok((Picture { size: size.into(), pixels: atlas.into_flattened() }, places))
}

fn include(range: &mut Option<[Vec2; 2]>, place: Vec2) {
    let [low, high] = range.get_or_insert([place; 2]);
    (*low, *high) = (low.min(place), high.max(place));
}

fn wrapped(pixel: i32, side: u32, mode: WrappingMode) -> u32 {
    let side = side as i32;
    (match mode {
        WrappingMode::ClampToEdge => pixel.clamp(0, side - 1),
        WrappingMode::Repeat => pixel.rem_euclid(side),
        WrappingMode::MirroredRepeat => {
            let in_pair = pixel.rem_euclid(2 * side);
            in_pair.min(2 * side - 1 - in_pair)
        }
    }) as u32
}

/// Moves each connected set of triangles by whole repeats of its picture, to the first. It looks the same there, and
/// the tile need not span the distance between the sets.
fn gather_islands<'a>(places: &mut [Vec2], indices: &[u32], map_of: impl Fn(usize) -> Option<&'a Map>) {
    let island_of = islands(0..places.len() as u32, indices);
    let mut ranges = vec![None; places.len()];
    for (vertex, &place) in places.iter().enumerate() {
        include(&mut ranges[island_of[vertex] as usize], place);
    }
    for (vertex, place) in places.iter_mut().enumerate() {
        let (Some(map), Some([low, high])) = (map_of(vertex), ranges[island_of[vertex] as usize]) else {
            continue;
        };
        for (axis, wrap) in map.wraps.into_iter().enumerate() {
            let period = match wrap {
                WrappingMode::ClampToEdge => continue,
                WrappingMode::Repeat => 1.0,
                WrappingMode::MirroredRepeat => 2.0,
            };
            place[axis] -= period * (low.midpoint(high)[axis] / period).floor();
        }
    }
}

/// Gives each tile its corner, in rows from the tallest, and returns the size that holds them.
fn put_on_shelves(tiles: &mut [Tile]) -> UVec2 {
    // The atlas can be halved evenly until a gutter is less than a pixel.
    let rounded = |side: u32| side.next_multiple_of(2 * GUTTER as u32);
    let area: u64 = tiles.iter().map(|tile| u64::from(tile.size.element_product())).sum();
    let width = rounded(tiles.iter().map(|tile| tile.size.x).fold(area.isqrt() as u32, u32::max));
    let mut tallest_first: Vec<&mut Tile> = tiles.iter_mut().collect();
    tallest_first.sort_by_key(|tile| std::cmp::Reverse(tile.size.y));
    let (mut next, mut used) = (UVec2::ZERO, UVec2::ZERO);
    for tile in tallest_first {
        if next.x + tile.size.x > width {
            next = UVec2::new(0, used.y);
        }
        (tile.corner, used) = (next, used.max(next + tile.size));
        next.x += tile.size.x;
    }
    used.map(rounded)
}
