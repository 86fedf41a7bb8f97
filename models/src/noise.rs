//! Chance and smooth noise, the same on every PC.

use glam::Vec3;

use crate::ramp;

/// From 0 up to 1.
pub fn chance(seed: u32) -> f32 {
    let mixed = (seed ^ 0x9e37_79b9).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}

/// The seed of the `n`th of the things that a seed stands for.
pub fn branch(seed: u32, n: u32) -> u32 {
    let mixed = (seed ^ seed >> 16).wrapping_mul(0x7feb_352d) ^ n.wrapping_add(1).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x846c_a68b);
    mixed ^ mixed >> 16
}

/// Numbered chances, from 0 up to 1, that follow from one seed.
pub fn dice(seed: u32) -> impl Fn(u32) -> f32 + Copy {
    move |n| chance(branch(seed, n))
}

pub fn mix(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// From 0 to 1, with features about a unit across.
pub fn noise(at: Vec3) -> f32 {
    let (cell, t) = (at.floor().as_ivec3(), at - at.floor());
    let t = t.map(|share| ramp(0.0, 1.0, share));
    let corner = |x, y, z| {
        let [x, y, z] = [cell.x + x, cell.y + y, cell.z + z].map(|along: i32| along as u32 % 128);
        chance(x + 131 * y + 17_167 * z)
    };
    let row = |y, z| mix(corner(0, y, z), corner(1, y, z), t.x);
    mix(mix(row(0, 0), row(1, 0), t.y), mix(row(0, 1), row(1, 1), t.y), t.z)
}
