//! How a body holds itself as it swims: the beat of its tail, its bend, its roll and its mouth.

use fearless_simd::prelude::*;

use super::bodies::{Bodies, Gaits};
use crate::lanes::{Floats, Mask, clamp, clamp_below, splat};
use crate::plan::CompiledMind;

/// A fish swims about this many of its own lengths for each beat of its tail.
const LENGTHS_PER_BEAT: f32 = 1.4;
const IDLE_BEATS_PER_S: f32 = 0.5;
const MAX_BEATS_PER_S: f32 = 7.0;
/// The time in which the body's bend follows a change of turn.
const BEND_S: f32 = 0.15;
/// The time in which its roll follows its bend. Being this slow, it cannot rock several times a second.
const BANK_S: f32 = 0.25;
/// The time in which it rolls over for a goal.
const ROLL_OVER_S: f32 = 0.06;
/// The time for which the mouth is open at a bite.
const GAPE_S: f32 = 0.45;

/// The tail beats with the speed, and the body bends and leans into the turn.
#[inline(always)]
pub(super) fn follow<S: Simd>(
    simd: S,
    mind: &CompiledMind,
    bodies: &Bodies<S>,
    gaits: &mut Gaits<S>,
    turned_right: Floats<S>,
    gliding: Mask<S>,
) {
    let (limits, zero, one) = (&mind.limits, splat(simd, 0.0), splat(simd, 1.0));
    let beats_per_s = bodies.speed * (1.0 / (LENGTHS_PER_BEAT * limits.length_m)) + IDLE_BEATS_PER_S;
    let beats_per_s = limits.beat.map_or(beats_per_s.min(MAX_BEATS_PER_S), |fixed| splat(simd, fixed));
    let stroke = gaits.stroke + gliding.select(zero, beats_per_s) * limits.tick_s;
    gaits.stroke = stroke - stroke.floor();
    gaits.gape = clamp_below::<S>(gaits.gape - limits.tick_s / GAPE_S, zero);

    let share = |seconds: f32| (limits.tick_s / seconds).min(1.0);
    let turn = clamp::<S>(turned_right * (1.0 / limits.turn.chord2.sqrt().max(1e-6)), -one, one);
    gaits.turn = eased::<S>(gaits.turn, turn, share(BEND_S));

    // It stays upright when it turns on the spot.
    let leaning_speed = limits.cruise.max(limits.sculling.map_or(1e-6, |sculling| sculling.below));
    let lean = gaits.turn * (bodies.speed * (1.0 / leaning_speed)).min(1.0) * limits.bank;
    let mut roll = eased::<S>(gaits.roll, lean, share(BANK_S));
    for &(goal, angle) in &mind.rolls {
        let rolling = bodies.goal.simd_eq(u32::from(goal));
        if rolling.any_true() {
            // It goes over on the side to which it already leans.
            let over = eased::<S>(gaits.roll, splat(simd, angle).copysign(roll), share(ROLL_OVER_S));
            roll = rolling.select(over, roll);
        }
    }
    gaits.roll = roll;
}

/// `value` moved by a share of the way to `target`.
#[inline(always)]
fn eased<S: Simd>(value: Floats<S>, target: Floats<S>, share: f32) -> Floats<S> {
    let moved = value + (target - value) * share;
    // Left to decay, it would become a subnormal number, which some CPUs handle very slowly.
    moved.abs().simd_lt(1e-6).select(splat(value.token(), 0.0), moved)
}
