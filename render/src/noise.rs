//! Pictures of noise, the same on every node.

use glam::Vec2;
use models::body::Picture;
use models::noise::{chance, mix};
use models::ramp;

/// A square of noise that tiles. Each octave is a number of cells to a side, and its share of the sum.
pub(crate) fn clouds(side: usize, octaves: &[(usize, f32)], seed: u32) -> Vec<f32> {
    let mut sum = vec![0.0; side * side];
    for &(cells, share) in octaves {
        let between = |texel: usize| {
            let cell = texel * cells / side;
            (cell, (cell + 1) % cells, ramp(0.0, 1.0, (texel * cells % side) as f32 / side as f32))
        };
        let knot =
            |x: usize, y: usize| share * chance((x + 521 * y + 7919 * cells) as u32 + seed * 1_000_003);
        let row = |y| (0..side).map(between).map(|(a, b, t)| mix(knot(a, y), knot(b, y), t)).collect();
        let rows: Vec<Vec<f32>> = (0..cells).map(row).collect();
        for (y, line) in sum.chunks_mut(side).enumerate() {
            let (a, b, t) = between(y);
            for (sum, (a, b)) in line.iter_mut().zip(rows[a].iter().zip(&rows[b])) {
                *sum += mix(*a, *b, t);
            }
        }
    }
    sum
}

/// The slope of a square of heights that tiles, at each texel, in height for each `run` texels.
pub(crate) fn slopes(heights: &[f32], side: usize, run: f32) -> impl Iterator<Item = Vec2> {
    let at = move |x: usize, y: usize| heights[y % side * side + x % side];
    (0..side * side).map(move |i| {
        let (x, y) = (i % side + side, i / side + side);
        Vec2::new(at(x - 1, y) - at(x + 1, y), at(x, y - 1) - at(x, y + 1)) * run / 2.0
    })
}

/// The shaders' `noise_map`. `shared/common.glsl` says what it holds.
pub(crate) fn noise_map() -> Picture {
    const SIDE: usize = 256;
    let broad = clouds(SIDE, &[(4, 0.3), (8, 0.3), (16, 0.22), (32, 0.12), (64, 0.06)], 0);
    let fine = clouds(SIDE, &[(6, 0.3), (13, 0.25), (29, 0.2), (59, 0.15), (113, 0.1)], 3);
    let wrinkles = clouds(SIDE, &[(11, 0.5), (23, 0.3), (51, 0.2)], 4);
    let texel = |((broad, fine), slope): ((&f32, &f32), Vec2)| {
        [*broad, *fine, 0.5 + slope.x, 0.5 + slope.y].map(|share| (share * 255.0) as u8)
    };
    let pixels = broad.iter().zip(&fine).zip(slopes(&wrinkles, SIDE, 7.0)).flat_map(texel).collect();
    Picture { size: [SIDE as u32; 2], pixels }
}
