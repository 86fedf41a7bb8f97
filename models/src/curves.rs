//! The smooth curves with which bodies and scenery are shaped and painted.

use std::ops::{Add, Mul, Sub};

/// Goes smoothly from 0 at `from` to 1 at `to`. Unlike in glam's `smoothstep`, `to` may be the lower.
#[inline]
pub fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A curve that leaves `from` toward `by`, and is at `to` when `t` is 1.
pub fn bezier<T: Mul<f32, Output = T> + Add<Output = T>>([from, by, to]: [T; 3], t: f32) -> T {
    from * ((1.0 - t) * (1.0 - t)) + by * (2.0 * t * (1.0 - t)) + to * (t * t)
}

/// The stretch from `b` to `c` of a Catmull-Rom curve through four values.
pub fn catmull_rom<T>([a, b, c, d]: [T; 4], t: f32) -> T
where
    T: Copy + Mul<f32, Output = T> + Add<Output = T> + Sub<Output = T>,
{
    b + (c - a + (a * 2.0 - b * 5.0 + c * 4.0 - d + ((b - c) * 3.0 + d - a) * t) * t) * (0.5 * t)
}
