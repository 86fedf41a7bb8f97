//! From a picture to a texture with all its smaller copies.

use std::borrow::Cow;

use anyhow::Result;
use glium::texture::texture2d::Texture2dMipmap;
use glium::texture::{ClientFormat, MipmapsOption, RawImage2d, UncompressedFloatFormat};
use glium::{Rect, Texture2d};
use models::body::Picture;

use crate::gl::Gl;

/// The copies are made here because a software driver would first compile a shader to make them.
pub(crate) fn upload(gl: &Gl, picture: &Picture) -> Result<Texture2d> {
    let ([width, height], format) = (picture.size, UncompressedFloatFormat::U8U8U8U8);
    let texture = Texture2d::empty_with_format(gl, format, MipmapsOption::EmptyMipmaps, width, height)?;
    let mut copy = Cow::Borrowed(picture);
    for level in (0..).map_while(|level| texture.mipmap(level)) {
        write(&level, [0; 2], &copy);
        copy = Cow::Owned(halved(&copy));
    }
    Ok(texture)
}

/// Copies a picture into one level of a texture, from a texel at its lower left.
pub(crate) fn write(level: &Texture2dMipmap, [left, bottom]: [u32; 2], picture: &Picture) {
    let ([width, height], data) = (picture.size, Cow::Borrowed(&picture.pixels[..]));
    level.write(
        Rect { left, bottom, width, height },
        RawImage2d { data, width, height, format: ClientFormat::U8U8U8U8 },
    );
}

pub(crate) fn halved(picture: &Picture) -> Picture {
    let ([width, height], texels) =
        (picture.size.map(|side| side as usize), picture.pixels.as_chunks::<4>().0);
    let size = picture.size.map(|side| (side / 2).max(1));
    let mut pixels = Vec::with_capacity(picture.pixels.len() / 4);
    for y in 0..size[1] as usize {
        let [upper, lower] = [2 * y, (2 * y + 1).min(height - 1)].map(|y| &texels[y * width..][..width]);
        for x in 0..size[0] as usize {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let four = [upper[left], upper[right], lower[left], lower[right]];
            let mean = |channel| (four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4;
            pixels.extend(std::array::from_fn::<u8, 4, _>(|channel: usize| mean(channel) as u8));
        }
    }
    Picture { size, pixels }
}

/// Makes a texture's smaller copies from what has just been drawn in it.
pub(crate) fn shrink(texture: &Texture2d) {
    // SAFETY: the texture was made with room for all its levels, in a format that can be drawn into and filtered.
    unsafe { texture.generate_mipmaps() }
}
