//! Decodes a photograph within limits, and keeps it at several sizes.
//!
//! EXIF's orientation is ignored, since the markers say which way up the sheet lies.

use std::io::Cursor;

use glam::{Vec2, Vec3};
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};
use paper::Grid;

use super::Refusal;

pub const MAX_PHOTO_BYTES: usize = 40 << 20;
/// Enough for a phone's 50-megapixel photograph, or an A4 page scanned at 600 dots to an inch.
pub const MAX_MEGAPIXELS: u64 = 52;
const MAX_DECODED_BYTES: u64 = 4 * MAX_MEGAPIXELS * 1_000_000;
/// It is halved until its longer side is this many pixels or fewer.
const SMALLEST_SIDE: usize = 700;

/// A photograph. Points in it are in the pixels of its full size.
pub struct Photo {
    /// Each is half the size of the one before.
    sizes: Vec<Grid<[u8; 3]>>,
}

/// A photograph at one of its sizes.
#[derive(Clone, Copy)]
pub struct PhotoSize<'a> {
    pub pixels: &'a Grid<[u8; 3]>,
    /// Its side, as a share of the full one.
    pub scale: f32,
}

impl PhotoSize<'_> {
    #[inline]
    pub fn colour(self, point: Vec2) -> Vec3 {
        self.pixels.sample_as(point * self.scale, |pixel| Vec3::from(pixel.map(f32::from))) * (1.0 / 255.0)
    }
}

impl Photo {
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > MAX_PHOTO_BYTES {
            return Err(Refusal::TooLarge);
        }
        let (format, is_whole) = match image::guess_format(bytes) {
            Ok(ImageFormat::Jpeg) => (ImageFormat::Jpeg, jpeg_is_whole(bytes)),
            Ok(ImageFormat::Png) => {
                (ImageFormat::Png, bytes.windows(8).rev().any(|end| end == b"IEND\xaeB`\x82"))
            }
            _ => return Err(if bytes.is_empty() { Refusal::Unfinished } else { Refusal::Broken }),
        };
        let refusal = |error| match error {
            ImageError::Limits(_) => Refusal::TooLarge,
            _ if is_whole => Refusal::Broken,
            _ => Refusal::Unfinished,
        };
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(refusal)?;
        let (width, height) = decoder.dimensions();
        let count = u64::from(width) * u64::from(height);
        if count > MAX_MEGAPIXELS * 1_000_000 || decoder.total_bytes() > MAX_DECODED_BYTES {
            return Err(Refusal::TooLarge);
        } else if !is_whole {
            return Err(Refusal::Unfinished);
        } else if count == 0 {
            return Err(Refusal::Broken);
        }
        let cells = read_pixels(decoder, count as usize).map_err(refusal)?;
        Ok(Self::new(Grid { width: width as usize, height: height as usize, cells }))
    }

    pub fn new(full: Grid<[u8; 3]>) -> Self {
        let is_large =
            |size: &Grid<_>| size.width.max(size.height) > SMALLEST_SIDE && size.width.min(size.height) > 1;
        Self {
            sizes: std::iter::successors(Some(full), |size| is_large(size).then(|| halved(size))).collect(),
        }
    }

    /// The largest first.
    pub fn sizes(&self) -> impl Iterator<Item = PhotoSize<'_>> {
        self.sizes.iter().enumerate().map(|(n, pixels)| PhotoSize { pixels, scale: 1.0 / (1 << n) as f32 })
    }

    /// The smallest size that has at least this share of the full side, or else the full size.
    pub fn at_least(&self, scale: f32) -> PhotoSize<'_> {
        self.sizes().filter(|size| size.scale >= scale.min(1.0)).last().expect("the full size is there")
    }
}

/// Whether the end marker follows the picture. One in the header would be the end of a thumbnail.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const PADDING: u8 = 0xff;
    let mut rest = &bytes[2..];
    while let [0xff, kind, high, low, ..] = *rest
        && ![START_OF_SCAN, PADDING].contains(&kind)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

/// Whatever is clear is taken for white paper.
fn read_pixels(decoder: impl ImageDecoder, count: usize) -> Result<Vec<[u8; 3]>, ImageError> {
    let kind = decoder.color_type();
    if kind == ColorType::Rgb8 {
        let mut pixels = vec![[0; 3]; count];
        decoder.read_image(pixels.as_flattened_mut())?;
        return Ok(pixels);
    }
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes)?;
    let (channels, has_alpha, has_colour) =
        (usize::from(kind.channel_count()), kind.has_alpha(), kind.has_color());
    let to_rgb = |pixel: &[u8]| {
        let channel = |n: usize| match pixel.len() / channels {
            1 => u16::from(pixel[n]),
            _ => u16::from_ne_bytes([pixel[2 * n], pixel[2 * n + 1]]) >> 8,
        };
        let alpha = if has_alpha { channel(channels - 1) } else { 255 };
        [0, 1, 2].map(|n| 255 - ((255 - channel(if has_colour { n } else { 0 })) * alpha / 255) as u8)
    };
    Ok(bytes.chunks_exact(kind.bytes_per_pixel().into()).map(to_rgb).collect())
}

fn halved(full: &Grid<[u8; 3]>) -> Grid<[u8; 3]> {
    let (width, height) = (full.width / 2, full.height / 2);
    let mut cells = Vec::with_capacity(width * height);
    for rows in full.cells.chunks_exact(2 * full.width) {
        let (upper, lower) = rows.split_at(full.width);
        cells.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(|([a, b], [c, d])| {
            [0, 1, 2].map(|n| {
                ((u16::from(a[n]) + u16::from(b[n]) + u16::from(c[n]) + u16::from(d[n]) + 2) / 4) as u8
            })
        }));
    }
    Grid { width, height, cells }
}
