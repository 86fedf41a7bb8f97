//! One tiling texture of caustics, noise and ripples, baked at start so that no shader has to work them out.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use models::body::Picture;

use crate::noise::{chance, clouds};

const SIDE: usize = 256;
const WAVES: u32 = 22;
/// Rays of light traced for each texel, along each axis.
const RAYS: usize = 2;
/// How far, in texels, the ripples bend a ray on its way down.
const BENDING: f32 = 5.2;

/// Red, green, blue and alpha, as `water.glsl` describes them.
pub(crate) fn bake() -> Picture {
    let slopes = slopes();
    let caustics = caustics(&slopes);
    let noise = clouds(SIDE, &[(4, 0.38), (8, 0.26), (16, 0.17), (32, 0.11), (64, 0.08)], 0);
    let texel = |i: usize| {
        [caustics[i], noise[i], 0.5 + 0.2 * slopes[i].x, 0.5 + 0.2 * slopes[i].y]
            .map(|share| (share * 255.0) as u8)
    };
    Picture { size: [SIDE as u32; 2], pixels: (0..SIDE * SIDE).flat_map(texel).collect() }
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
        // A whole tile further on it is positive, so that a cast rounds it down.
        let at = at + SIDE as f32;
        let (cell, t) = (at.as_ivec2(), at - at.as_ivec2().as_vec2());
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
