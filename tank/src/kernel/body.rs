//! From what is wanted to movement, within the body's limits and the tank's walls.

use fearless_simd::prelude::*;

use super::Context;
use super::batch::Batch;
use super::decide::Want;
use super::lanes::{Floats, Mask, Vectors, at_least, clamp, roll, root, share, splat};
use crate::plan::Limits;
use crate::random::Dice;

/// A fish swims about this many of its own lengths for each beat of its tail.
const LENGTHS_PER_BEAT: f32 = 1.4;
const IDLE_BEATS_PER_S: f32 = 0.5;
const MAX_BEATS_PER_S: f32 = 7.0;
/// The time in which the body's bend follows a change of turn.
const BEND_S: f32 = 0.15;

#[inline(always)]
pub(super) fn swim<S: Simd>(simd: S, context: &Context, batch: &mut Batch<S>, want: Want<S>) {
    let limits = &context.mind.limits;
    let (old, right) = (batch.heading, batch.heading.right());
    let mut aim = want.direction.unit_or(old);
    if limits.noise > 0.0 {
        aim = (aim + gaussian(context.noise, batch) * splat(simd, limits.noise)).unit_or(old);
    }
    let turn = limits.turn;
    let within_reach = (aim - old).length2().simd_le(turn.chord2);
    let mut heading = Vectors::select(
        within_reach,
        aim,
        rotate(old, aim, right, splat(simd, turn.cos), splat(simd, turn.sin)),
    );
    if limits.pitch.is_some() {
        heading = limit_pitch(simd, limits, (old, right), aim, heading);
    }

    let change = splat(simd, limits.speed_change);
    let speed = clamp::<S>(want.speed, batch.speed - change, batch.speed + change);
    batch.speed = clamp::<S>(speed, splat(simd, limits.min_speed), splat(simd, limits.max_speed));
    animate(simd, limits, batch, heading.dot(right));

    let (tank, moved) = (&context.world.tank, batch.position + heading * (batch.speed * limits.tick_s));
    (batch.position.x, batch.heading.x) = reflect(simd, moved.x, heading.x, tank.min.x, tank.max.x);
    (batch.position.y, batch.heading.y) = reflect(simd, moved.y, heading.y, tank.min.y, tank.max.y);
    (batch.position.z, batch.heading.z) = reflect(simd, moved.z, heading.z, tank.min.z, tank.max.z);
}

/// Turns `from` along the great circle through `to`, by the angle given. If `to` is straight behind,
/// it turns toward `aside`.
#[inline(always)]
fn rotate<S: Simd>(
    from: Vectors<S>,
    to: Vectors<S>,
    aside: Vectors<S>,
    cos: Floats<S>,
    sin: Floats<S>,
) -> Vectors<S> {
    let across = to - from * from.dot(to);
    // Any shorter and what is left of `across` is mostly rounding.
    let clear = across.length2().simd_gt(1e-10);
    (from * cos + Vectors::select(clear, across.unit(), aside) * sin).unit()
}

/// Holds the pitch of `turned` within its limits. Where that takes something from the turn, the
/// rest goes into yaw: otherwise a fish that wants to turn back would stay stuck with its nose up.
#[inline(always)]
fn limit_pitch<S: Simd>(
    simd: S,
    limits: &Limits,
    (old, right): (Vectors<S>, Vectors<S>),
    aim: Vectors<S>,
    turned: Vectors<S>,
) -> Vectors<S> {
    let Some((step, max_rise)) = limits.pitch else { return turned };
    let one = splat(simd, 1.0);
    let old_level = old.level().length2().sqrt();
    let highest = old.y.simd_gt(step.cos).select(one, old.y * step.cos + old_level * step.sin);
    let lowest = old.y.simd_lt(-step.cos).select(-one, old.y * step.cos - old_level * step.sin);
    let rise =
        clamp::<S>(clamp::<S>(turned.y, splat(simd, -max_rise), splat(simd, max_rise)), lowest, highest);
    let limited: Mask<S> = rise.simd_ne(turned.y);
    if !limited.any_true() {
        return turned;
    }

    // Between two unit vectors, chord² = Δrise² + Δlevel² + level × old level × (chord of the yaw)².
    let level = root::<S>(one - rise * rise);
    let spare = splat(simd, limits.turn.chord2)
        - (rise - old.y) * (rise - old.y)
        - (level - old_level) * (level - old_level);
    let yaw_chord2 = clamp::<S>(
        spare / at_least::<S>(level * old_level, splat(simd, 1e-12)),
        splat(simd, 0.0),
        splat(simd, 4.0),
    );
    let forward = Vectors::<S> { x: right.z, y: right.y, z: -right.x };
    let toward = aim.level().unit_or(forward);
    let (cos, sin) = (one - yaw_chord2 * 0.5, root::<S>(yaw_chord2 * (one - yaw_chord2 * 0.25)));
    let yawed = forward * cos + right * sin.copysign(toward.dot(right));
    let course = Vectors::select((toward - forward).length2().simd_le(yaw_chord2), toward, yawed);
    Vectors::select(limited, Vectors { y: rise, ..course * level }, turned)
}

/// Close to normally distributed, with a standard deviation of 1 on each axis.
#[inline(always)]
fn gaussian<S: Simd>(dice: Dice, batch: &Batch<S>) -> Vectors<S> {
    #[inline(always)]
    fn axis<S: Simd>(dice: Dice, batch: &Batch<S>) -> Floats<S> {
        let bits = roll::<S>(dice, batch.id);
        (share::<S>(bits, 0, 10) + share::<S>(bits, 10, 10) + share::<S>(bits, 20, 10)
            - 1.5 * 1023.0 / 1024.0)
            * 2.0
    }
    Vectors { x: axis(dice.nth(0), batch), y: axis(dice.nth(1), batch), z: axis(dice.nth(2), batch) }
}

/// The tail beats with the speed, and the body bends with the turn.
#[inline(always)]
fn animate<S: Simd>(simd: S, limits: &Limits, batch: &mut Batch<S>, turned_right: Floats<S>) {
    let one = splat(simd, 1.0);
    let beats_per_s = batch.speed * (1.0 / (LENGTHS_PER_BEAT * limits.length_m)) + IDLE_BEATS_PER_S;
    let stroke = batch.stroke + beats_per_s.min(MAX_BEATS_PER_S) * limits.tick_s;
    batch.stroke = stroke - stroke.floor();
    let turn = clamp::<S>(turned_right * (1.0 / limits.turn.chord2.sqrt().max(1e-6)), -one, one);
    let bend = batch.turn + (turn - batch.turn) * (limits.tick_s / BEND_S).min(1.0);
    // Left to decay, it would become a subnormal number, which some CPUs handle very slowly.
    batch.turn = bend.abs().simd_lt(1e-6).select(splat(simd, 0.0), bend);
}

#[inline(always)]
fn reflect<S: Simd>(
    simd: S,
    at: Floats<S>,
    heading: Floats<S>,
    low: f32,
    high: f32,
) -> (Floats<S>, Floats<S>) {
    let (low, high) = (splat(simd, low), splat(simd, high));
    let wall = clamp::<S>(at, low, high);
    let outside = wall.simd_ne(at);
    (outside.select(clamp::<S>(wall + (wall - at), low, high), at), outside.select(-heading, heading))
}
