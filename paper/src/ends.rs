//! Finds the nose and the tail of an animal on a clear background.

use glam::Vec2;
use image::RgbaImage;

/// The animal is measured in this many slices along its length.
const SLICES: usize = 40;
/// The root of a tail is within this many slices of the end.
const TAIL_SLICES: usize = 15;
const MAX_SAMPLES_ACROSS: u32 = 400;

/// How far across the animal one slice reaches, and the mean of its points.
#[derive(Clone, Copy)]
struct Slice {
    span: f32,
    middle: f32,
}

/// The tip of the nose and the middle of the tail's far edge, in pixels. `None` if the picture is all clear.
///
/// The tail is the end that narrows and then spreads, or else the lighter end. In doubt, the nose is at the left.
pub fn nose_and_tail(picture: &RgbaImage) -> Option<[Vec2; 2]> {
    let step = picture.width().max(picture.height()).div_ceil(MAX_SAMPLES_ACROSS) as usize;
    let rows = (0..picture.height()).step_by(step);
    let pixels = rows.flat_map(|y| (0..picture.width()).step_by(step).map(move |x| (x, y)));
    let solid = pixels.filter(|&(x, y)| picture.get_pixel(x, y)[3] > 64);
    let points: Vec<Vec2> = solid.map(|(x, y)| Vec2::new(x as f32, y as f32) + 0.5).collect();
    let centre = points.iter().sum::<Vec2>() / points.len() as f32;
    let axis = long_axis(&points, centre);
    let points: Vec<Vec2> =
        points.iter().map(|&at| Vec2::new(axis.dot(at - centre), axis.perp_dot(at - centre))).collect();
    let [first, last] = [f32::min, f32::max].map(|pick| points.iter().map(|at| at.x).reduce(pick));
    let (first, last) = (first?, last?);

    let mut across = vec![Vec::new(); SLICES];
    for at in &points {
        across[(((at.x - first) / (last - first) * SLICES as f32) as usize).min(SLICES - 1)].push(at.y);
    }
    let slice = |across: &Vec<f32>| {
        let [low, high] = [f32::min, f32::max].map(|pick| across.iter().copied().reduce(pick).unwrap_or(0.0));
        Slice { span: high - low, middle: across.iter().sum::<f32>() / across.len().max(1) as f32 }
    };
    let from_left: Vec<Slice> = across.iter().map(slice).collect();
    let from_right: Vec<Slice> = from_left.iter().rev().copied().collect();
    let (left, right) = (waist(&from_left), waist(&from_right));
    let weight_to_right = -(first + last) / (2.0 * (last - first));
    let [nose, tail] = if left.0 - right.0 + 3.0 * weight_to_right > 0.15 {
        [Vec2::new(last, from_right[0].middle), Vec2::new(first, left.1)]
    } else {
        [Vec2::new(first, from_left[0].middle), Vec2::new(last, right.1)]
    };
    Some([nose, tail].map(|end| centre + axis.rotate(end)))
}

/// The direction in which the animal is longest. One that is not clearly long is taken to lie level, since many
/// fish are as tall as they are long.
fn long_axis(points: &[Vec2], centre: Vec2) -> Vec2 {
    let offsets = || points.iter().map(|&at| at - centre);
    // Doubling each offset's angle makes opposite offsets add up.
    let doubled: Vec2 = offsets().map(|offset| offset.rotate(offset)).sum();
    let (lopsidedness, angle) =
        (doubled.length() / offsets().map(Vec2::length_squared).sum::<f32>(), doubled.to_angle() / 2.0);
    let is_long = lopsidedness > if angle.abs() < 0.7 { 0.25 } else { 0.6 };
    if is_long { Vec2::from_angle(angle) } else { Vec2::X }
}

/// How much the body narrows near the first of these slices, from 0 to 1, and where its middle is there.
fn waist(slices: &[Slice]) -> (f32, f32) {
    let widest = |slices: &[Slice]| slices.iter().fold(0.0_f32, |most, slice| most.max(slice.span));
    let narrowing =
        |n: usize| 1.0 - slices[n].span / widest(&slices[..n]).min(widest(&slices[n..])).max(slices[n].span);
    let solid = (2..TAIL_SLICES).filter(|&n| slices[n].span > 0.0);
    let narrowest = solid.map(|n| (narrowing(n), slices[n].middle)).max_by(|a, b| a.0.total_cmp(&b.0));
    narrowest.filter(|&(narrowing, _)| narrowing > 0.1).unwrap_or((0.0, slices[1].middle))
}
