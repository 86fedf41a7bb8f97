//! The soft edge that skins and scenery are painted with.

/// Goes smoothly from 0 at `from` to 1 at `to`. Unlike in glam's `smoothstep`, `to` may be the lower.
#[inline]
pub fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
