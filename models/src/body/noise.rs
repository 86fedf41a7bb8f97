//! Fixed random patterns, for painting skins.

use glam::{IVec3, Vec2, Vec3};

use crate::ramp;

/// A fixed random number from -1 to 1 for each corner of a grid.
pub(super) fn lattice_noise(x: i32, y: i32) -> f32 {
    let mixed = (x.wrapping_mul(0x2c1b_3c6d) ^ y.wrapping_mul(0x297a_2d39)).wrapping_add(0x1656_67b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x5bd1_e995) as f32 / i32::MAX as f32
}

/// Smooth noise from -1 to 1.
pub(super) fn smooth_noise(at: Vec2) -> f32 {
    let at = at + 512.0;
    let (x, y) = (at.x as i32, at.y as i32);
    let (across, up) = (ramp(0.0, 1.0, at.x - x as f32), ramp(0.0, 1.0, at.y - y as f32));
    let row = |y| lattice_noise(x, y) * (1.0 - across) + lattice_noise(x + 1, y) * across;
    row(y) * (1.0 - up) + row(y + 1) * up
}

/// Three fixed random numbers from -1 to 1 for each corner of a grid in space.
pub(super) fn lattice_point(cell: IVec3) -> Vec3 {
    Vec3::from([0, 1, 2].map(|n| lattice_noise(cell.x + 977 * n, cell.y + 1619 * cell.z)))
}

/// Smooth noise in space, from -1 to 1.
pub(super) fn solid_noise(at: Vec3) -> f32 {
    let (level, flat) = (at.z.floor(), at.truncate());
    let [near, far] =
        [level, level + 1.0].map(|level| smooth_noise(flat + Vec2::new(37.0, 59.0) * level.rem_euclid(64.0)));
    near + (far - near) * ramp(0.0, 1.0, at.z - level)
}
