//! One tiling texture of caustics, noise and ripples, baked at start so that no shader has to work them out.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use crate::stage::chance;

pub(crate) const SIDE: usize = 256;
const WAVES: u32 = 22;
/// Rays of light traced for each texel, along each axis.
const RAYS: usize = 3;
/// How far, in texels, the ripples bend a ray on its way down.
const BENDING: f32 = 5.2;

/// Red, green, blue and alpha, as `water.glsl` describes them.
pub(crate) fn bake() -> Vec<u8> {
    let slopes = slopes();
    let caustics = caustics(&slopes);
    let texel = |i: usize| {
        let at = Vec3::new((i % SIDE) as f32, (i / SIDE) as f32, 0.0) / SIDE as f32;
        let octaves = [(4, 0.38), (8, 0.26), (16, 0.17), (32, 0.11), (64, 0.08)];
        let noise: f32 = octaves.map(|(cells, share)| share * noise(at * cells as f32, cells)).iter().sum();
        [caustics[i], noise, 0.5 + 0.2 * slopes[i].x, 0.5 + 0.2 * slopes[i].y]
            .map(|share| (share * 255.0) as u8)
    };
    (0..SIDE * SIDE).flat_map(texel).collect()
}

/// Smooth noise from 0 to 1, which repeats every `period` along each axis.
pub(crate) fn noise(at: Vec3, period: i32) -> f32 {
    let (cell, t) = (at.floor().as_ivec3(), at - at.floor());
    let t = t * t * (3.0 - 2.0 * t);
    let corner = |x, y, z| {
        let [x, y, z] =
            [cell.x + x, cell.y + y, cell.z + z].map(|along: i32| along.rem_euclid(period) as u32);
        chance(x + 131 * y + 17_167 * z + 7919 * period as u32)
    };
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let layer =
        |z| mix(mix(corner(0, 0, z), corner(1, 0, z), t.x), mix(corner(0, 1, z), corner(1, 1, z), t.x), t.y);
    if t.z == 0.0 { layer(0) } else { mix(layer(0), layer(1), t.z) }
}

/// The slope of a sum of waves, each of which fits a whole number of times into the tile.
fn slopes() -> Vec<Vec2> {
    let sines: Vec<f32> = (0..SIDE).map(|i| (i as f32 / SIDE as f32 * TAU).sin()).collect();
    let mut slopes = vec![Vec2::ZERO; SIDE * SIDE];
    for wave in 0..WAVES {
        let way = Vec2::from_angle(wave as f32 * 2.4) * (3.0 + 7.0 * chance(wave));
        let (fits, offset, height) = (
            way.round().as_ivec2(),
            (chance(wave + 99) * SIDE as f32) as i32,
            way * 2.4 / way.length_squared(),
        );
        for (i, slope) in slopes.iter_mut().enumerate() {
            *slope += height
                * sines
                    [(fits.dot(IVec2::new((i % SIDE) as i32, (i / SIDE) as i32)) + offset) as usize % SIDE];
        }
    }
    slopes
}

/// Where light lands once those waves have bent it.
fn caustics(slopes: &[Vec2]) -> Vec<f32> {
    let around = |at: Vec2| {
        let (cell, t) = (at.floor().as_ivec2(), at - at.floor());
        let index = |x: i32, y: i32| (cell.x + x) as usize % SIDE + (cell.y + y) as usize % SIDE * SIDE;
        [
            (index(0, 0), (1.0 - t.x) * (1.0 - t.y)),
            (index(1, 0), t.x * (1.0 - t.y)),
            (index(0, 1), (1.0 - t.x) * t.y),
            (index(1, 1), t.x * t.y),
        ]
    };
    let mut light = vec![0.0; SIDE * SIDE];
    for ray in 0..(SIDE * RAYS).pow(2) {
        let from = Vec2::new((ray % (SIDE * RAYS)) as f32, (ray / (SIDE * RAYS)) as f32) / RAYS as f32;
        let slope: Vec2 = around(from).into_iter().map(|(i, share)| slopes[i] * share).sum();
        around(from + slope * BENDING).into_iter().for_each(|(i, share)| light[i] += share);
    }
    light.into_iter().map(|rays| (rays / (RAYS * RAYS) as f32 - 0.25) / 4.5).collect()
}
