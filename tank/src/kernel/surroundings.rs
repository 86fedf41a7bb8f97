//! Rules that read the tank rather than other creatures.

use fearless_simd::prelude::*;
use glam::Vec3;

use models::{Medium, Trait, Water};

use super::batch::Batch;
use super::{StepContext, room};
use crate::lanes::{Floats, Mask, U32s, Vectors, clamp, clamp_below, fraction, roll, splat, wave};

/// Whether the sand and the surface count as walls. They do not to a creature that keeps to one of them.
fn treats_floor_as_wall(context: &StepContext) -> bool {
    context.world.species[context.mind.kind.species().index()].swim.medium == Medium::Water
}

#[inline(always)]
pub(super) fn near_wall<S: Simd>(simd: S, context: &StepContext, batch: &Batch<S>, metres: f32) -> Mask<S> {
    let tank = &context.world.tank;
    let low = batch.position - Vectors::splat(simd, tank.min);
    let high = Vectors::splat(simd, tank.max) - batch.position;
    let mut nearest = low.z.min(high.z);
    if !context.world.wraps {
        nearest = nearest.min(low.x).min(high.x);
    }
    if treats_floor_as_wall(context) {
        nearest = nearest.min(low.y).min(high.y);
    }
    if let Some(room) = context.world.room() {
        nearest = nearest.min(room::probe(simd, room, batch.position).distance_m);
    }
    nearest.simd_lt(batch.trait_value(Trait::WallDistance) * metres)
}

/// Grows smoothly from nothing at `range_m`, so that neighbours feel nearly the same push and their
/// school bends instead of tearing.
#[inline(always)]
pub(super) fn away_from_walls<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    range_m: f32,
) -> Vectors<S> {
    let (tank, p) = (&context.world.tank, batch.position);
    let range_m = clamp_below::<S>(batch.trait_value(Trait::WallDistance) * range_m, splat(simd, 1e-4));
    let mut push = Vectors::<S> {
        x: if context.world.wraps {
            splat(simd, 0.0)
        } else {
            between::<S>(p.x, tank.min.x, tank.max.x, range_m)
        },
        y: if treats_floor_as_wall(context) {
            between::<S>(p.y, tank.min.y, tank.max.y, range_m)
        } else {
            splat(simd, 0.0)
        },
        z: between::<S>(p.z, tank.min.z, tank.max.z, range_m),
    };
    if let Some(room) = context.world.room() {
        let from_room = room::probe(simd, room, p);
        let closeness = clamp_below::<S>(-from_room.distance_m / range_m + 1.0, splat(simd, 0.0));
        let out = if treats_floor_as_wall(context) { from_room.out } else { from_room.out.level() };
        push = push.plus(out, closeness * closeness);
    }
    // A push that only opposes the heading turns nobody. So that part of it is also applied
    // sideways, toward the side to which the creature already leans, which is its school's side too.
    let right = batch.heading.right();
    let opposed = clamp_below::<S>(-push.level().dot(batch.heading), splat(simd, 0.0));
    (push + right * opposed.copysign(push.dot(right))).capped()
}

/// From 1 at `low` through 0 to -1 at `high`. In a narrow tank two walls would cancel, so neither
/// is felt past the middle.
#[inline(always)]
fn between<S: Simd>(at: Floats<S>, low: f32, high: f32, range_m: Floats<S>) -> Floats<S> {
    let (zero, per_range) = (splat(at.token(), 0.0), range_m.min((high - low) / 2.0).recip());
    let up = clamp_below::<S>((-at + low) * per_range + 1.0, zero);
    let down = clamp_below::<S>((at - high) * per_range + 1.0, zero);
    up * up - down * down
}

/// In metres a second. The kelp's shader sways to the same surge.
#[inline(always)]
pub(super) fn current<S: Simd>(simd: S, context: &StepContext, at: Vectors<S>) -> Vectors<S> {
    let world = context.world;
    let period_ticks = Water::SURGE_PERIOD_S * u64::from(world.ticks_per_second);
    let turns = at.x * (-1.0 / Water::surge_length_m(world.period_m()))
        + (world.tick.0 % period_ticks) as f32 / period_ticks as f32;
    let surge = wave::<S>(turns) * at.y * (world.water.surge / world.tank.max.y);
    Vectors::splat(simd, world.water.current.into()).plus(Vectors::splat(simd, Water::SURGE_DIRECTION), surge)
}

/// Up or down, at full strength from a tenth of the tank's height outside the band.
#[inline(always)]
pub(super) fn keep_height<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    low_m: f32,
    high_m: f32,
) -> Vectors<S> {
    let y = batch.position.y;
    let back = clamp::<S>(y, splat(simd, low_m), splat(simd, high_m)) - y;
    let strength = clamp::<S>(back * (10.0 / context.world.tank.max.y), splat(simd, -1.0), splat(simd, 1.0));
    Vectors { y: strength, ..Vectors::splat(simd, Vec3::ZERO) }
}

/// A quadratic spline through random vectors. Each creature passes its knots at its own times.
#[inline(always)]
pub(super) fn wander<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    period_ticks: u64,
    stream: u32,
) -> Vectors<S> {
    let (tick, dice) = (context.world.tick.0, context.dice.per_creature.nth(stream));
    let own = roll::<S>(dice, batch.id);
    let along = fraction::<S>(own, 0, 16) + (tick % period_ticks) as f32 / period_ticks as f32;
    let past = along.simd_ge(1.0);
    let t = past.select(along - 1.0, along);
    let knot = own
        + (tick / period_ticks) as u32
        + past.select(U32s::<S>::splat(simd, 1), U32s::<S>::splat(simd, 0));

    let rest = -t + 1.0;
    let mut sum = Vectors::splat(simd, Vec3::splat(-0.5));
    for (k, weight) in [(0, rest * rest * 0.5), (1, t * rest + 0.5), (2, t * t * 0.5)] {
        let bits = roll::<S>(dice, knot + k);
        sum = sum
            + Vectors {
                x: fraction::<S>(bits, 0, 10),
                y: fraction::<S>(bits, 10, 10),
                z: fraction::<S>(bits, 20, 10),
            } * weight;
    }
    sum.unit()
}
