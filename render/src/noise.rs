//! Chance and smooth noise, the same on every node.

use glam::Vec3;
use models::ramp;

/// From 0 up to 1.
pub(crate) fn chance(seed: u32) -> f32 {
    let mixed = (seed ^ 0x9e37_79b9).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}

fn mix(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// From 0 to 1, with features about a unit across.
pub(crate) fn noise(at: Vec3) -> f32 {
    let (cell, t) = (at.floor().as_ivec3(), at - at.floor());
    let t = t * t * (3.0 - 2.0 * t);
    let corner = |x, y, z| {
        let [x, y, z] = [cell.x + x, cell.y + y, cell.z + z].map(|along: i32| along as u32 % 128);
        chance(x + 131 * y + 17_167 * z)
    };
    let row = |y, z| mix(corner(0, y, z), corner(1, y, z), t.x);
    mix(mix(row(0, 0), row(1, 0), t.y), mix(row(0, 1), row(1, 1), t.y), t.z)
}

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
