//! Seeing obstacles ahead, and running into them.
//!
//! Only the obstacles near a batch are tried. Each lane also ignores those that are not near itself,
//! so it does not matter who shares its vector.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::{Bounds, Shape};

use super::StepContext;
use super::batch::Batch;
use super::bodies::Bodies;
use super::near_obstacles::NearObstacles;
use crate::lanes::{Floats, Mask, Vectors, clamp, clamp_below, splat};

/// A course is bent if it would pass within this share of the look-ahead distance.
const PASSING_GAP: f32 = 0.3;

#[inline(always)]
fn inside<S: Simd>(bounds: &Bounds, at: Vectors<S>) -> Mask<S> {
    let above = at.x.simd_gt(bounds.min.x) & at.y.simd_gt(bounds.min.y) & at.z.simd_gt(bounds.min.z);
    above & at.x.simd_lt(bounds.max.x) & at.y.simd_lt(bounds.max.y) & at.z.simd_lt(bounds.max.z)
}

/// From the nearest point of a round shape's upright axis.
#[inline(always)]
fn from_axis<S: Simd>(simd: S, centre: Vec3, stretch: f32, at: Vectors<S>) -> Vectors<S> {
    let offset = at - Vectors::splat(simd, centre);
    Vectors { y: offset.y - clamp::<S>(offset.y, splat(simd, -stretch), splat(simd, stretch)), ..offset }
}

/// About how far a point is outside a shape grown by `clearance_m`, and which way is out. The sign is exact.
#[inline(always)]
pub(super) fn probe<S: Simd>(
    simd: S,
    shape: &Shape,
    clearance_m: f32,
    at: Vectors<S>,
) -> (Floats<S>, Vectors<S>) {
    match *shape {
        Shape::Plane { point, normal } => {
            let normal = Vectors::splat(simd, normal);
            ((at - Vectors::splat(simd, point)).dot(normal) - clearance_m, normal)
        }
        Shape::Round { centre, radii, stretch } => {
            let per_radius = Vectors::splat(simd, (radii + clearance_m).recip());
            let scaled =
                from_axis(simd, centre, stretch, at).times(per_radius) + Vectors::splat(simd, Vec3::X * 1e-6);
            let (radius, slope) = (scaled.length2().sqrt(), scaled.times(per_radius));
            let per_slope = clamp_below::<S>(slope.length2().sqrt(), splat(simd, 1e-12)).recip();
            (radius * (radius - 1.0) * per_slope, slope * per_slope)
        }
    }
}

/// The way to turn, with a length from 0 to 1 for how urgent that is, and the lanes whose course hits
/// something within `range_m`.
#[inline(always)]
pub(super) fn look_ahead<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    range_m: f32,
) -> (Vectors<S>, Mask<S>) {
    let (zero, one, clearance_m) = (splat(simd, 0.0), splat(simd, 1.0), context.mind.limits.clearance_m);
    let (position, heading) = (batch.position, batch.heading);
    let (mut turn, mut blocked) = (Vectors::splat(simd, Vec3::ZERO), Mask::<S>::splat(simd, false));
    for near in batch.run.columns.obstacles.around(position, batch.lanes, range_m + clearance_m) {
        let (obstacle, bounds) = &context.plan.obstacles[near];
        let close = inside(&bounds.grown(range_m + clearance_m), position);
        if !close.any_true() {
            continue;
        }
        let nearest_m = match obstacle.shape {
            Shape::Round { centre, stretch, .. } => -from_axis(simd, centre, stretch, position).dot(heading),
            Shape::Plane { normal, .. } => {
                heading.dot(Vectors::splat(simd, normal)).simd_lt(0.0).select(splat(simd, range_m), zero)
            }
        };
        let (gap_m, out) = probe(simd, &obstacle.shape, clearance_m, position);
        let ahead = position.plus(heading, clamp::<S>(nearest_m, zero, splat(simd, range_m)));
        let (miss_m, aside) = probe(simd, &obstacle.shape, clearance_m, ahead);
        let urgency = clamp::<S>(one - gap_m / range_m, zero, one)
            * clamp::<S>(one - miss_m / (PASSING_GAP * range_m), zero, one);
        // Head on, the reflection only opposes the heading, so the side to which the course already
        // leans is added. That is what parts a school around a pillar.
        let reflection = heading.plus(out, clamp_below::<S>(-heading.dot(out), zero) * 2.0);
        turn = Vectors::select(close, turn.plus((reflection + aside + aside).unit(), urgency), turn);
        blocked |= close & miss_m.simd_lt(0.0) & gap_m.simd_lt(range_m);
    }
    (turn.capped(), blocked)
}

/// A heading reflected off a surface. Level and upright parts are reflected apart, so that the pitch stays
/// within its limit.
#[inline(always)]
pub(super) fn bounce<S: Simd>(heading: Vectors<S>, out: Vectors<S>) -> Vectors<S> {
    let (level, zero) = (out.level().unit(), splat(out.x.token(), 0.0));
    let mut bounced = heading.plus(level, clamp_below::<S>(-heading.dot(level), zero) * 2.0);
    bounced.y = (heading.y * out.y).simd_lt(0.0).select(-heading.y, heading.y);
    bounced.unit()
}

/// Keeps a creature that would move into something solid where it was, and reflects its heading.
/// Returns the lanes in which that happened.
#[inline(always)]
pub(super) fn collide<S: Simd>(
    simd: S,
    context: &StepContext,
    obstacles: &NearObstacles,
    bodies: &mut Bodies<S>,
    from: Vectors<S>,
) -> Mask<S> {
    let clearance_m = context.mind.limits.clearance_m;
    let (to, mut any) = (bodies.position, Mask::<S>::splat(simd, false));
    for near in obstacles.around(to, bodies.lanes, clearance_m) {
        let (obstacle, bounds) = &context.plan.obstacles[near];
        let close = inside(&bounds.grown(clearance_m), to)
            & inside(&bounds.grown(context.mind.obstacle_range_m), from);
        if !(obstacle.is_solid() && close.any_true()) {
            continue;
        }
        // One that is somehow inside already may move, so long as that is outward.
        let ((before_m, _), (after_m, out)) =
            (probe(simd, &obstacle.shape, clearance_m, from), probe(simd, &obstacle.shape, clearance_m, to));
        let hit = close & after_m.simd_lt(0.0) & after_m.simd_lt(before_m);
        bodies.heading = Vectors::select(hit, bounce(bodies.heading, out), bodies.heading);
        any |= hit;
    }
    bodies.position = Vectors::select(any, from, to);
    any
}
