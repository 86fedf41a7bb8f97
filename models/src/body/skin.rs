//! The skin: one side-on picture with the nose at the left, which covers trunk and flat fins alike.

use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};

use super::marks::SkinPoint;
use super::noise::smooth_noise;
use super::outline::Outline;
use super::{Body, Viewpoint, face};
use crate::ramp;

pub const SKIN_PIXELS: [u32; 2] = [512, 256];
/// How many scales would fit into the body's length, along it and up it.
const SCALES_PER_LENGTH: Vec2 = Vec2::new(42.0, 52.0);

/// Calls `paint` with each pixel's column and its (along, up).
fn each_pixel(
    [width, height]: [u32; 2],
    half_height: f32,
    paint: impl Fn(u32, Vec2) -> Rgba<u8>,
) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let share = Vec2::new((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
        paint(x, Vec2::new(share.x, (1.0 - 2.0 * share.y) * half_height))
    })
}

/// Turns, scales and if need be mirrors a picture, so that its nose and tail fall on the body's.
pub fn fit_picture(body: &Body, picture: &RgbaImage, nose: Vec2, tail: Vec2) -> RgbaImage {
    // Sampling a much finer picture directly would skip most of its pixels.
    let scale = (SKIN_PIXELS[0] as f32 / nose.distance(tail)).min(1.0);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| ((side as f32 * scale) as u32).max(1));
    let picture = imageops::resize(picture, width, height, imageops::FilterType::Triangle);
    let (nose, along) = (nose * scale, (tail - nose) * scale);
    let up = -along.perp() * along.x.signum();
    each_pixel([SKIN_PIXELS[0]; 2], body.half_height(), |_, at| {
        let source = nose + along * at.x + up * at.y - 0.5;
        imageops::interpolate_bilinear(&picture, source.x, source.y).unwrap_or(Rgba([0; 4]))
    })
}

/// Paints a body's skin from its colours, marks and build.
pub(super) fn paint(body: &Body, pixels: [u32; 2]) -> RgbaImage {
    let (outline, skin) = (Outline::of(body), &body.skin);
    let half_height = outline.half_height();
    let (shark, lips) = (body.is_shark(), body.lips());
    // Scales begin behind the head, which ends a little behind the eye.
    let (scale_shade, eye_along) = (0.13 * body.scales(), body.eye.unwrap_or_default().at[0]);
    // A shark has a sharp edge to its belly, and fins that grow out of its body.
    let (belly_edge, fin_root) = if shark { (0.11, 0.09) } else { (0.225, 0.025) };
    let pixel = (1.0 / pixels[0] as f32).max(2.0 * half_height / pixels[1] as f32);
    // A solid fin, like the trunk, is painted wide.
    let spare = if shark { 2.0 * pixel } else { 0.0 };
    let [back, flank, belly, fin_colour] =
        [body.colour, skin.flank, skin.belly, skin.fins].map(|colour| colour.to_vec3());
    let boxes: Vec<_> = (outline.fins.iter())
        .map(|fin| {
            fin.edge.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| {
                (low.min(at - pixel - spare), high.max(at + pixel + spare))
            })
        })
        .collect();

    let side_on = skin.brushwork.iter().filter(|work| work.from == Viewpoint::Side);
    let stencils: Vec<_> = side_on.flat_map(|work| work.stencils(pixel)).collect();
    let sections: Vec<_> =
        (0..pixels[0]).map(|x| outline.profile.at((x as f32 + 0.5) / pixels[0] as f32)).collect();

    each_pixel(pixels, half_height, |column, at| {
        let section = sections[column as usize];
        let up = (at.y - section.rise) / section.half_height.max(1e-4);
        // The mesh's edge must not pick up the clear space outside it, so the trunk is painted wide.
        let inside = (section.half_height - (at.y - section.rise).abs()).min(outline.profile.trunk - at.x);
        let trunk = ramp(-2.0 * pixel, -pixel, inside);

        let (mut fin_alpha, mut fin_shade, mut from_fin_edge) = (0.0_f32, 1.0, f32::INFINITY);
        for (fin, (low, high)) in outline.fins.iter().zip(&boxes) {
            if trunk < 1.0 && at.cmpge(*low).all() && at.cmple(*high).all() {
                let (depth, ray) = (fin.depth(at), ((at - fin.hub).to_angle() * 70.0).sin());
                let sheer = (1.0 - skin.fin_opacity) * (1.0 - 0.3 * ray) * ramp(0.0, 0.03, -inside);
                fin_alpha = fin_alpha.max(ramp(-pixel, pixel, depth + spare) * (1.0 - sheer).max(0.0));
                if depth > -pixel - spare {
                    // The rim fades out where it meets the trunk.
                    from_fin_edge = depth + 0.05 * ramp(-0.015, 0.0, inside);
                    fin_shade = (1.0 - 0.55 * (1.0 - skin.fin_opacity) * ray)
                        * (0.75 + 0.25 * ramp(0.0, 0.015, depth));
                }
            }
        }
        let alpha = fin_alpha + (1.0 - fin_alpha) * trunk;
        if alpha == 0.0 {
            return Rgba([0; 4]);
        }

        // No living skin is one even colour, and its shades meet along a ragged line.
        let mottle = 0.6 * smooth_noise(at * Vec2::new(14.0, 22.0)) + 0.4 * smooth_noise(at * 75.0);
        let shade = up + 0.16 * mottle;
        let belly_at = if shark { sharks_belly(body, at) } else { -0.475 };
        let pale = ramp(belly_at + belly_edge, belly_at - belly_edge, shade)
            * if shark { ramp(-0.012, 0.0, inside) } else { 1.0 };
        let mut colour = flank.lerp(belly, pale).lerp(back, ramp(0.05, 0.66, shade));
        colour = (fin_colour * fin_shade).lerp(colour, ramp(-fin_root, 0.0, inside));

        let point = SkinPoint { along: at.x, up, half_height: section.half_height, from_fin_edge, mottle };
        colour = skin.marks.iter().fold(colour, |colour, marks| marks.over(colour, &point));
        colour = stencils.iter().fold(colour, |colour, stencil| stencil.over(colour, at, mottle, 1.0));
        colour *= 1.0 + 0.13 * mottle * (1.0 - skin.shine);
        colour *= 1.0
            - scale_shade * scale_outline(at) * ramp(0.0, 0.02, inside) * ramp(0.1, 0.16, at.x - eye_along);
        if shark {
            colour *= sharks_hide(at, up);
        }
        match body.eye {
            Some(eye) if shark => colour = face::of_shark(colour, at, up, &eye),
            Some(eye) => {
                colour = face::of_bony_fish(colour, at, up, lips.map_or(2.0, |it| it.up(at.x, section)), &eye)
            }
            None => {}
        }
        Rgba(colour.extend(alpha).to_array().map(|share| (share * 255.0 + 0.5) as u8))
    })
}

/// How far up the trunk a shark's pale belly reaches. It dips under the pectoral fin, and runs out at the tail.
fn sharks_belly(body: &Body, at: Vec2) -> f32 {
    let dip =
        body.fins.pectoral.map_or(0.0, |fin| ramp(fin.base, 0.0, (at.x - fin.at - 0.3 * fin.base).abs()));
    let ragged = 0.1 * smooth_noise(at * Vec2::new(9.0, 3.0))
        + 0.07 * smooth_noise(at * 48.0)
        + 0.05 * smooth_noise(at * 150.0);
    -0.26 - 0.34 * dip - 1.3 * ramp(0.5, 1.05, at.x).powi(2) + ragged * ramp(0.05, 0.3, at.x)
}

/// How light a shark's hide is: its grain, the blocks of muscle under it, and the line along its side.
fn sharks_hide(at: Vec2, up: f32) -> f32 {
    let flank = ramp(0.27, 0.4, at.x) * ramp(0.95, 0.6, up.abs());
    let muscle = ((at.x + 0.035 * (up - 0.15).abs()) * 260.0).sin() * (0.6 + smooth_noise(at * 11.0));
    let line = up - 0.45 + 0.4 * ramp(0.3, 0.8, at.x);
    let groove = ramp(0.16, 0.0, (line + 0.08).abs()) - ramp(0.16, 0.0, (line - 0.1).abs());
    let grain = 0.06 * smooth_noise(at * Vec2::new(30.0, 70.0))
        + 0.05 * smooth_noise(at * 190.0)
        + 0.04 * smooth_noise(at * 420.0);
    1.0 + grain - flank * (0.018 * muscle + 0.05 * groove)
}

/// From 0 in the middle of a scale to 1 at its edge.
fn scale_outline(at: Vec2) -> f32 {
    let row = at.y * SCALES_PER_LENGTH.y;
    let within = Vec2::new(
        (at.x * SCALES_PER_LENGTH.x + 0.5 * row.floor()).rem_euclid(1.0),
        row.rem_euclid(1.0) - 0.5,
    );
    ramp(0.45, 0.95, within.length())
}
