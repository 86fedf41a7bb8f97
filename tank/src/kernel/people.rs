//! What creatures sense of the people at the glass.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::PersonNear;

use super::batch::Batch;
use crate::World;
use crate::lanes::{Mask, Vectors, splat};

/// The lanes that have enough such people near them, and in those the way to the nearest, as long as that one's
/// presence.
#[inline(always)]
pub(super) fn nearest<S: Simd>(
    simd: S,
    world: &World,
    batch: &Batch<S>,
    wanted: &PersonNear,
) -> (Mask<S>, Vectors<S>) {
    let zero = splat(simd, 0.0);
    let (mut count, mut presence, mut least2) = (zero, zero, splat(simd, f32::MAX));
    let mut way = Vectors::splat(simd, Vec3::ZERO);
    for (_, person) in &world.people {
        if !wanted.allows(person.speed) {
            continue;
        }
        let mut offset = Vectors::splat(simd, person.at) - batch.position;
        if let Some(period_m) = world.period_m() {
            let round_the_back = offset.x - splat(simd, period_m).copysign(offset.x);
            offset.x = offset.x.abs().simd_gt(period_m / 2.0).select(round_the_back, offset.x);
        }
        let (distance2, range_m) = (offset.length2(), wanted.within * person.presence);
        let in_range = distance2.simd_lt(range_m * range_m);
        let is_nearest = in_range & distance2.simd_lt(least2);
        count = in_range.select(count + 1.0, count);
        least2 = is_nearest.select(distance2, least2);
        presence = is_nearest.select(splat(simd, person.presence), presence);
        way = Vectors::select(is_nearest, offset, way);
    }
    let is_enough = count.simd_ge(wanted.at_least as f32);
    (is_enough, way.unit() * is_enough.select(presence, zero))
}
