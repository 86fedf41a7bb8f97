//! From an intent to movement, within the body's limits and the tank's walls.

use fearless_simd::prelude::*;

use super::bodies::{Bodies, Gaits};
use super::near_obstacles::NearObstacles;
use super::{StepContext, posture, room, scenery, surroundings};
use crate::lanes::{Floats, Lanes, Mask, Vectors, clamp, clamp_below, fraction, roll, root, splat, wave};
use crate::plan::SwimLimits;

/// A creature that wants to swim faster than this many times its cruising speed does not glide.
const HURRYING: f32 = 1.25;
/// Between two headings whose squared distance is less than this, the way from one to the other is mostly
/// rounding.
const TOO_CLOSE2: f32 = 1e-10;

/// What some bodies may run into, besides the walls.
#[derive(Clone, Copy)]
pub(super) struct InTheWay<'a, S: Simd> {
    pub obstacles: &'a NearObstacles,
    /// If they are solid, how far other solid bodies move each.
    pub shoves: Option<Vectors<S>>,
}

/// Turns, and speeds up or slows down.
#[inline(always)]
pub(super) fn steer<S: Simd>(simd: S, context: &StepContext, bodies: &mut Bodies<S>, gaits: &mut Gaits<S>) {
    let limits = &context.mind.limits;
    let (old, right) = (bodies.heading, bodies.heading.right());
    let aim = Vectors::select(gaits.intent.aim.has_direction(), gaits.intent.aim, old);
    let mut wanted_speed = gaits.intent.haste + limits.cruise;
    let (mut chord2, mut cos, mut sin) =
        (splat(simd, limits.turn.chord2), splat(simd, limits.turn.cos), splat(simd, limits.turn.sin));
    if let Some(sculling) = limits.sculling {
        let slowness = clamp_below::<S>(bodies.speed * (-1.0 / sculling.below) + 1.0, splat(simd, 0.0));
        chord2 += slowness * (sculling.turn.chord2 - limits.turn.chord2);
        (cos, sin) = of_chord::<S>(chord2);
        let pausing = cycle(context, bodies, sculling.period_ticks).simd_lt(sculling.pause_share)
            & wanted_speed.simd_le(limits.cruise);
        wanted_speed = pausing.select(splat(simd, 0.0), wanted_speed);
    }
    let mut gliding = Mask::<S>::splat(simd, false);
    if let Some(coasting) = limits.coasting {
        let (along, at_ease) =
            (cycle(context, bodies, coasting.period_ticks), wanted_speed.simd_le(HURRYING * limits.cruise));
        gliding = at_ease & along.simd_lt(coasting.glide_share);
        let slowed =
            gliding.select(along / coasting.glide_share, (-along + 1.0) / (1.0 - coasting.glide_share));
        wanted_speed =
            at_ease.select(wanted_speed * ((slowed * -2.0 + 1.0) * coasting.swing + 1.0), wanted_speed);
    }
    let left2 = (aim - old).length2();
    if limits.reaction_ticks > 2 {
        // A small turn is spread over the time until the next decision, or the fish would twitch at each.
        let share = splat(simd, 2.0 / limits.reaction_ticks as f32);
        let share = bodies.piloted.mask(simd).select(splat(simd, 1.0), share);
        chord2 = clamp::<S>(left2 * (share * share), splat(simd, 0.0), chord2);
        (cos, sin) = of_chord::<S>(chord2);
    }
    let arrives = left2.simd_le(chord2) | left2.simd_lt(TOO_CLOSE2);
    let turned = Vectors::select(arrives, aim, rotate(old, aim, right, cos, sin));
    bodies.heading = limit_pitch(simd, limits, (old, right), chord2, aim, turned);

    let change = splat(simd, limits.speed_change);
    let speed = clamp::<S>(wanted_speed, bodies.speed - change, bodies.speed + change);
    bodies.speed = clamp::<S>(speed, splat(simd, limits.min_speed), splat(simd, limits.max_speed));
    posture::follow(simd, context.mind, bodies, gaits, bodies.heading.dot(right), gliding);
}

/// How far each creature is through a cycle of its own, from 0 up to 1.
#[inline(always)]
fn cycle<S: Simd>(context: &StepContext, bodies: &Bodies<S>, period_ticks: u64) -> Floats<S> {
    let turns = fraction::<S>(roll::<S>(context.dice.per_creature, bodies.id), 0, 16)
        + (context.world.tick.0 % period_ticks) as f32 / period_ticks as f32;
    turns - turns.floor()
}

/// Moves by one tick's swimming, drifting and sinking. Returns the lanes that hit something.
#[inline(always)]
pub(super) fn travel<S: Simd>(
    simd: S,
    context: &StepContext,
    bodies: &mut Bodies<S>,
    gaits: &mut Gaits<S>,
    in_the_way: InTheWay<S>,
) -> Lanes {
    let (limits, tank, from) = (&context.mind.limits, &context.world.tank, bodies.position);
    let thrust = if limits.pulse > 0.0 {
        bodies.speed * (wave::<S>(gaits.stroke) * limits.pulse + 1.0)
    } else {
        bodies.speed
    };
    let mut to = from + bodies.heading * (thrust * limits.tick_s);
    if limits.drift > 0.0 && !context.world.water.is_still() {
        to = to.plus(surroundings::current(simd, context, from), splat(simd, limits.drift * limits.tick_s));
    }
    if let Some(shoves) = in_the_way.shoves {
        to = to + shoves;
    }
    if let Some(height_m) = limits.height_m {
        to.y = splat(simd, height_m);
    } else if limits.sink != 0.0 {
        to.y = clamp_below::<S>(to.y - limits.sink * limits.tick_s, splat(simd, limits.lowest_m));
    }
    bodies.position.x = to.x;
    if !context.world.wraps {
        (bodies.position.x, bodies.heading.x) = reflect(simd, to.x, bodies.heading.x, tank.min.x, tank.max.x);
    }
    (bodies.position.y, bodies.heading.y) = reflect(simd, to.y, bodies.heading.y, tank.min.y, tank.max.y);
    (bodies.position.z, bodies.heading.z) = reflect(simd, to.z, bodies.heading.z, tank.min.z, tank.max.z);
    let hit_wall =
        bodies.position.x.simd_ne(to.x) | bodies.position.y.simd_ne(to.y) | bodies.position.z.simd_ne(to.z);
    let mut hit = hit_wall | scenery::collide(simd, context, in_the_way.obstacles, bodies, from);
    if let Some(room) = context.world.room() {
        hit |= room::collide(simd, room, bodies, from);
    }
    if let Some(period_m) = context.world.period_m() {
        let (x, [left, right]) = (bodies.position.x, [tank.min.x, tank.max.x].map(|end| splat(simd, end)));
        let wrapped = x.simd_gt(right).select(x - period_m, x.simd_lt(left).select(x + period_m, x));
        bodies.position.x = clamp::<S>(wrapped, left, right);
    }
    // One that has bounced off something does not turn back into it.
    gaits.intent.aim = Vectors::select(hit, bodies.heading, gaits.intent.aim);
    Lanes::of::<S>(hit)
}

/// The cosine and sine of the angle with this squared chord.
#[inline(always)]
fn of_chord<S: Simd>(chord2: Floats<S>) -> (Floats<S>, Floats<S>) {
    (chord2 * -0.5 + 1.0, root::<S>(chord2 * (chord2 * -0.25 + 1.0)))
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
    let clear = across.length2().simd_gt(TOO_CLOSE2);
    (from * cos + Vectors::select(clear, across.unit(), aside) * sin).unit()
}

/// Holds the pitch of `turned` within its limits. Where that takes something from the turn, the
/// rest goes into yaw: otherwise a fish that wants to turn back would stay stuck with its nose up.
#[inline(always)]
fn limit_pitch<S: Simd>(
    simd: S,
    limits: &SwimLimits,
    (old, right): (Vectors<S>, Vectors<S>),
    chord2: Floats<S>,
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
    let spare = chord2 - (rise - old.y) * (rise - old.y) - (level - old_level) * (level - old_level);
    let yaw_chord2 = clamp::<S>(
        spare / clamp_below::<S>(level * old_level, splat(simd, 1e-12)),
        splat(simd, 0.0),
        splat(simd, 4.0),
    );
    let forward = Vectors::<S> { x: right.z, y: right.y, z: -right.x };
    let toward = aim.level().unit_or(forward);
    let (cos, sin) = of_chord::<S>(yaw_chord2);
    let yawed = forward * cos + right * sin.copysign(toward.dot(right));
    let mode = Vectors::select((toward - forward).length2().simd_le(yaw_chord2), toward, yawed);
    Vectors::select(limited, Vectors { y: rise, ..mode * level }, turned)
}

/// Bounces a position and a heading off the two walls of one axis.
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
