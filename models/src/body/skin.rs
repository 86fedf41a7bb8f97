//! The skin: one side-on picture with the nose at the left, which covers trunk and flat fins alike.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};

use super::outline::Outline;
use super::{Body, Marks, Pattern};

pub const SKIN_PIXELS: [u32; 2] = [512, 256];

fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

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

pub(super) fn paint(body: &Body, pixels: [u32; 2]) -> RgbaImage {
    let (outline, skin) = (Outline::of(body), &body.skin);
    let half_height = outline.half_height();
    // One that is large beside its eye is painted as a shark: no scales or gill cover, a mouth under its
    // snout, a sharp edge to its belly, and fins that grow out of its body.
    let bony = body.eye.map_or(1.0, |eye| ramp(0.01, 0.014, eye.radius));
    let scaliness = body.eye.map_or(0.0, |eye| 0.13 * ramp(0.01, 0.02, eye.radius));
    let (belly_edge, fin_root) = (0.05 + 0.175 * bony, 0.07 - 0.045 * bony);
    let pixel = (1.0 / pixels[0] as f32).max(2.0 * half_height / pixels[1] as f32);
    let [back, flank, belly, fin_colour] =
        [body.colour, skin.flank, skin.belly, skin.fins].map(|colour| colour.shares());
    let boxes: Vec<_> = (outline.fins.iter())
        .map(|fin| {
            fin.edge
                .iter()
                .fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at - pixel), high.max(at + pixel)))
        })
        .collect();

    let sections: Vec<_> =
        (0..pixels[0]).map(|x| outline.profile.at((x as f32 + 0.5) / pixels[0] as f32)).collect();

    each_pixel(pixels, half_height, |column, at| {
        let section = sections[column as usize];
        let up = (at.y - section.rise) / section.half_height.max(1e-4);
        // The mesh's edge must not pick up the clear space outside it, so the trunk is painted wide.
        let inside = (section.half_height - (at.y - section.rise).abs()).min(outline.profile.trunk - at.x);
        let trunk = ramp(-2.0 * pixel, -pixel, inside);

        let (mut fin_alpha, mut fin_shade) = (0.0_f32, 1.0);
        for (fin, (low, high)) in outline.fins.iter().zip(&boxes) {
            if trunk < 1.0 && at.cmpge(*low).all() && at.cmple(*high).all() {
                let (depth, ray) = (fin.depth(at), ((at - fin.hub).to_angle() * 70.0).sin());
                let sheer = (1.0 - skin.fin_opacity) * (1.0 - 0.3 * ray) * ramp(0.0, 0.03, -inside);
                fin_alpha = fin_alpha.max(ramp(-pixel, pixel, depth) * (1.0 - sheer).max(0.0));
                fin_shade =
                    (1.0 - 0.55 * (1.0 - skin.fin_opacity) * ray) * (0.75 + 0.25 * ramp(0.0, 0.015, depth));
            }
        }
        let alpha = fin_alpha + (1.0 - fin_alpha) * trunk;
        if alpha == 0.0 {
            return Rgba([0; 4]);
        }

        // No living skin is one even colour, and its shades meet along a ragged line.
        let mottle = 0.6 * clouds(at * Vec2::new(14.0, 22.0)) + 0.4 * clouds(at * 75.0);
        let shade = up + 0.16 * mottle;
        let belly_at = -0.475 + (1.0 - bony) * (0.2 - 1.6 * ramp(0.55, 1.0, at.x).powi(2));
        let pale =
            ramp(belly_at + belly_edge, belly_at - belly_edge, shade) * ramp(-0.025, 0.0, inside).max(bony);
        let mut colour = flank.lerp(belly, pale).lerp(back, ramp(0.05, 0.66, shade));
        colour = (fin_colour * fin_shade).lerp(colour, ramp(-fin_root, 0.0, inside));

        for marks in &skin.marks {
            colour = colour.lerp(marks.colour.shares(), cover(marks, at.x, up, section.half_height, mottle));
        }
        colour *= 1.0 + 0.13 * mottle * (1.0 - skin.shine);
        if let Some(eye) = body.eye {
            colour *= 1.0
                - scaliness * scale_edge(at) * ramp(0.0, 0.02, inside) * ramp(0.1, 0.16, at.x - eye.at[0]);
            colour *= 1.0 - jaws(at.x, up, eye.at[0], bony);
            colour = with_eye(colour, at, Vec2::from(eye.at), eye.radius, eye.colour.shares());
        }
        Rgba(colour.extend(alpha).to_array().map(|share| (share * 255.0 + 0.5) as u8))
    })
}

/// From -1 to 1, for each corner of a grid.
fn dice(x: i32, y: i32) -> f32 {
    let mixed = (x.wrapping_mul(0x2c1b_3c6d) ^ y.wrapping_mul(0x297a_2d39)).wrapping_add(0x1656_67b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x5bd1_e995) as f32 / i32::MAX as f32
}

/// Smooth noise from -1 to 1.
fn clouds(at: Vec2) -> f32 {
    let at = at + 512.0;
    let (x, y) = (at.x as i32, at.y as i32);
    let (across, up) = (ramp(0.0, 1.0, at.x - x as f32), ramp(0.0, 1.0, at.y - y as f32));
    let row = |y| dice(x, y) * (1.0 - across) + dice(x + 1, y) * across;
    row(y) * (1.0 - up) + row(y + 1) * up
}

/// How much of a point the marks cover.
fn cover(marks: &Marks, along: f32, up: f32, half_height: f32, mottle: f32) -> f32 {
    let share = |at: f32, [from, to]: [f32; 2]| (at - from) / (to - from);
    let (x, y, count) = (share(along, marks.along), share(up, marks.up), f32::from(marks.count));
    if !((0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)) {
        return 0.0;
    }
    let from_middle = |cells: f32| (cells.rem_euclid(1.0) - 0.5).abs() * 2.0;
    // A slight waver keeps them from looking printed.
    let distance = match marks.pattern {
        Pattern::Stripes => from_middle(y * count + 0.13 * mottle) + (x * 2.0 - 1.0).powi(8),
        Pattern::Bars => from_middle(x * count + 0.07 * (up * 2.2).cos() - 0.04) + (y * 2.0 - 1.0).powi(8),
        Pattern::Spots => {
            let cell = (marks.along[1] - marks.along[0]).abs() / count;
            let height = (marks.up[1] - marks.up[0]).abs() * half_height;
            let rows = (height / cell).round().max(1.0);
            let column = x * count + 0.5 * (y * rows).floor();
            let size = 0.8 + 0.2 * (column.floor() * 12.9 + (y * rows).floor() * 7.3).sin();
            Vec2::new(from_middle(column), from_middle(y * rows) * height / rows / cell).length() / size
        }
        Pattern::Blotches => {
            let rows = ((marks.up[1] - marks.up[0]).abs() * count * 0.1).round().max(1.0);
            let at = Vec2::new(x * count + 0.5 * (y * rows).floor(), y * rows);
            let dice = |n: i32| dice(at.x as i32 + 64 * n, at.y as i32);
            let off_centre = at.fract() * 2.0 - 1.0 + Vec2::new(dice(1), dice(2)) * (1.0 - marks.width) * 0.6;
            off_centre.length() * (1.25 + 0.4 * dice(3)) + 0.22 * mottle
        }
    };
    ramp(marks.width + 0.1, marks.width - 0.1, distance)
}

/// From 0 in the middle of a scale to 1 at its edge.
fn scale_edge(at: Vec2) -> f32 {
    let row = at.y * 52.0;
    let within = Vec2::new((at.x * 42.0 + 0.5 * row.floor()).rem_euclid(1.0), row.rem_euclid(1.0) - 0.5);
    ramp(0.45, 0.95, within.length())
}

/// How much the mouth and the edge of the gill cover darken a point. `eye` is how far along that is.
fn jaws(along: f32, up: f32, eye: f32, bony: f32) -> f32 {
    let gill =
        0.3 * ramp(0.007, 0.0, (along - (eye + 0.11 - 0.045 * up * up)).abs()) * ramp(0.9, 0.5, up.abs());
    let at_tip = 0.6 * ramp(0.16, 0.04, (up + 0.1 + 6.0 * along).abs()) * ramp(0.62, 0.5, along / eye);
    // A shark's rises from under the eye to its corner.
    let back = (along / eye - 0.75) / 1.25;
    let arch = -0.92 + 0.85 * back - 0.5 * back * back;
    let slung =
        0.55 * ramp(0.11 - 0.06 * back, 0.01, (up - arch).abs()) * ramp(0.54, 0.46, (back - 0.5).abs());
    bony * (gill + at_tip) + (1.0 - bony) * slung
}

fn with_eye(skin: Vec3, at: Vec2, eye: Vec2, radius: f32, iris: Vec3) -> Vec3 {
    let distance = at.distance(eye) / radius;
    let glint = ramp(0.22, 0.1, at.distance(eye + Vec2::new(-0.2, 0.25) * radius) / radius);
    let eyed = (skin * 0.55)
        .lerp(iris * 0.72, ramp(0.98, 0.85, distance))
        .lerp(Vec3::splat(0.02), ramp(0.72, 0.62, distance));
    skin.lerp(eyed.lerp(Vec3::ONE, glint * 0.8), ramp(1.2, 1.05, distance))
}
